"""What each kind of duel puts at stake, and what its result then does."""

from engine.games.dragons.league.kinds import DEATH, MUTE, REWARD, THRONE, rules_for
from engine.games.dragons.league.thrones import (
    Throne,
    can_sit_on,
    hand_over,
    leader_on,
    throne_at_stake,
    throne_held_by,
    throne_of_player,
)
from engine.games.dragons.rules import Stakes
from engine.league.members.roster import remove_fighter
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.players import Fighter
from engine.league.moderation.mutes import mute
from engine.text.messages import Line, Time, UserText, line
from engine.text.words import duration_text

REWARDS_SHOWN = 3


def stated(league: LeagueContext, duel: Duel) -> list[Line]:
    muted = f"muted for {duration_text(_mute_length(duel, rules_for(league).stakes))}"
    if league.settings.mutes == "platform":
        muted += ", from posting too where the platform allows"
    if duel.kind == THRONE:
        template = "*Stakes:* the winner has {throne}, and the loser is {muted}. It cannot be declined or drawn."
        return [line(template, throne=throne_at_stake(league, duel).title, muted=muted)]
    templates = {
        REWARD: "*Stakes:* the terms above. To accept the duel is to accept them, and they are kept with the result.",
        MUTE: "*Stakes:* the loser is {muted}. It cannot be declined.",
        DEATH: "*Stakes:* the loser's dragon dies for good, and its player is {muted}. You are free to decline.",
    }
    return [line(templates[duel.kind], muted=muted)] if duel.kind in templates else []


def settle(league: LeagueContext, duel: Duel) -> list[Line]:
    winner = duel.require_ending().winner
    if duel.kind not in (THRONE, REWARD, MUTE, DEATH):
        return []
    if winner is None:
        return [line("Nobody has won, so nothing that was at stake is won or lost.")]
    if duel.kind == REWARD:
        return [_reward(league.fighter_in(duel, winner), duel)]
    if duel.kind == THRONE and not _is_still_at_stake(league, duel):
        template = (
            "Events have overtaken this duel, so it leaves {throne} as it is, and nobody is muted for it. "
            "`mod crown @player` moves a throne."
        )
        return [line(template, throne=throne_at_stake(league, duel).title)]
    stakes = rules_for(league, duel).stakes
    told = [_succession(league, duel, winner, stakes)] if duel.kind == THRONE else []
    if duel.kind == DEATH:
        told += _death(league, league.fighter_in(duel, 1 - winner))
    if duel.has_started:  # a throne that is forfeited by staying away costs nothing more
        loser = duel.seats[1 - winner]
        reason = f"Lost {duel.kind} duel {duel.id}"
        told += mute(league, league.player(loser.player), league.now + _mute_length(duel, stakes), reason, loser.place)
    return told


def returned(league: LeagueContext, throne: Throne) -> list[Line]:
    leader = leader_on(league, throne)
    if leader is None:
        return [line("That leaves {throne} empty, until a mod sends `mod crown @player`.", throne=throne.title)]
    told = [line("{dragon} is back on {throne}.", dragon=leader.shown, throne=throne.title)]
    if other := throne_of_player(league, league.player(leader.owner), besides=throne):
        template = "Its player has won {other} since. `mod crown @player` gives one of the two to someone else."
        told.append(line(template, other=other.title))
    return told


def passed_on(throne: Throne) -> Line:
    template = "Since this duel, {throne} has passed on, and it stays where it is. `mod crown @player` moves it."
    return line(template, throne=throne.title)


def rewards_won(league: LeagueContext, dragon: Fighter) -> list[Line]:
    """The terms stay with their duels, so that redacting them there redacts them here."""
    return [
        line("Won the reward of {id}: “{terms}”", id=duel.id, terms=UserText(duel.terms))
        for duel in league.duels(dragon.life.get("rewards", []))
        if dragon.id in (duel.seats[seat].fighter for seat in duel.winners)
    ]


def _mute_length(duel: Duel, stakes: Stakes) -> int:
    """Never more than the challenge stated, whatever house rule came while it waited."""
    return min(stakes.mute, int(duel.stakes.get("mute", stakes.mute)))


def _reward(winner: Fighter, duel: Duel) -> Line:
    winner.life["rewards"] = [*winner.life.get("rewards", []), duel.id][-REWARDS_SHOWN:]
    return line("{winner} wins the reward, on these terms: “{terms}”", winner=winner.shown, terms=UserText(duel.terms))


def _is_still_at_stake(league: LeagueContext, duel: Duel) -> bool:
    throne = throne_at_stake(league, duel)
    if throne_of_player(league, league.player(duel.challenger.player), besides=throne):
        return False
    return leader_on(league, throne) is league.fighter_in(duel, 1) and can_sit_on(league.fighter_in(duel, 0), throne)


def _succession(league: LeagueContext, duel: Duel, winner: int, stakes: Stakes) -> Line:
    throne, dragon = throne_at_stake(league, duel), league.fighter_in(duel, winner)
    if winner == 1:
        return line("{dragon} keeps {throne}.", dragon=dragon.shown, throne=throne.title)
    hand_over(league, throne, dragon, safe_until=league.now + stakes.protection)
    safe = line(", which is safe from challenge until {at}", at=Time(throne.safe_until)) if stakes.protection else ""
    return line("{dragon} takes {throne}{safe}.", dragon=dragon.shown, throne=throne.title, safe=safe)


def _death(league: LeagueContext, dragon: Fighter) -> list[Line]:
    player = league.player(dragon.owner)
    template = "{dragon} is dead. {player} can make a new dragon with `create dragons <name> tribe=<tribe>`."
    told = [line(template, dragon=dragon.shown, player=player.shown)]
    if throne := throne_held_by(league, dragon):
        hand_over(league, throne, None)
        told.append(line("That leaves {throne} empty, until a mod sends `mod crown @player`.", throne=throne.title))
    dragon.standing = "dead"
    if dragon.id in player.fighters:  # a reversed result can reach a dragon that has since retired
        remove_fighter(league, dragon)
    return told
