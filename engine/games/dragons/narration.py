"""A duel of dragons, told blow by blow."""

from collections.abc import Sequence

from engine.games.dragons import events
from engine.games.dragons.fighters import Dragon
from engine.games.dragons.rules import DragonsRules
from engine.games.dragons.state import Condition, DragonsState
from engine.games.dragons.wording import effect_text, faces_from, faces_up_to, move_name, poison_text
from engine.text.messages import Line, UserText, Value, joined, line
from engine.text.words import counted

ENDINGS = {
    "knockout": "{loser} crashes to the sand and stays down. {winner} wins by knockout.",
    "checkpoint": "{winner} outlasts {loser} and wins the Armageddon.",
    "checkpoint draw": "Both dragons fold their wings. The duel is a draw.",
}

CHECKPOINT_NOTICE = 4
"""How many moves ahead a checkpoint is announced: two for each dragon."""

_FLOURISHES = {
    "punch": "darts in",
    "tail_club": "whips round",
    "tackle": "charges",
    "bite": "lunges",
    "wing_buffet": "rears up",
    "mud_sling": "digs in",
    "tail_barb": "coils and strikes",
    "tail_smash": "surges forward",
    "ambush": "drops from above",
    "neurotoxic_venom": "finds bare scales",
    "carrion_bite": "slips out of the shadows",
    "leafspeak": "wakes the roots",
    "silk_wrap": "spins close",
    "firebreath": "lights up the arena",
    "frostbreath": "chills the air",
    "venom_spit": "bares both fangs",
}


class Narrator:
    def __init__(self, dragons: Sequence[Dragon], rules: DragonsRules) -> None:
        self._names = [UserText(dragon.name) for dragon in dragons]
        self._rules = rules

    def tell(self, event: events.Event) -> Line:
        match event:
            case events.Attacked() | events.BlockTried() | events.Wounded() | events.Affected() | events.Poisoned():
                return self._blow(event)
            case events.Rested():
                return self._rest(event)
            case events.RepairTried():
                return self._repair(event)
            case _:
                return self._between_moves(event)

    def situation(self, state: DragonsState, *, tiebreak: bool) -> list[Line]:
        stage = "Armageddon, move" if state.in_armageddon else "Move"
        told = [line("{stage} {move}.", stage=stage, move=state.moves_made + 1), *self._checkpoint(state, tiebreak)]
        affected = [
            self._of(seat, "{dragon} ({effects})", effects=UserText(effects))
            for seat, dragon in enumerate(state.dragons)
            if (effects := self._lasting(dragon))
        ]
        return [*told, line("In effect: {all}.", all=joined(affected))] if affected else told

    def _checkpoint(self, state: DragonsState, tiebreak: bool) -> list[Line]:
        checkpoint = self._rules.checkpoint
        left = checkpoint.every - state.moves_made % checkpoint.every
        if left > CHECKPOINT_NOTICE:
            return []
        undecided = "both start afresh in an Armageddon" if tiebreak else "the duel is a draw"
        told = line(
            "Checkpoint after move {move}: unless a dragon is then at {low} health or less, {outcome}.",
            move=state.moves_made + left,
            low=checkpoint.low_health,
            outcome="the one with more health wins" if state.in_armageddon else undecided,
        )
        return [told]

    def _lasting(self, dragon: Condition) -> str:
        poison = f"poison for {counted(dragon.poisoned_turns, 'more turn')}" if dragon.poisoned_turns else ""
        return ", ".join(filter(None, (effect_text(dragon.pending, self._rules), poison)))

    def _blow(self, event: events.Blow) -> Line:
        match event:
            case events.Attacked(seat, verb, attack, die, hit):
                return self._of(
                    seat,
                    "{dragon} {flourish} with {move}{cost} and rolls *{die}* (hits on {faces}): {outcome}.",
                    flourish=_FLOURISHES[verb],
                    move=self._move(verb),
                    cost=f" for {attack.stamina} stamina" if attack.stamina else "",
                    die=die,
                    faces=faces_from(attack.hits_from),
                    outcome="a hit" if hit else "a miss",
                )
            case events.BlockTried(seat, attack, die, blocked):
                return self._of(
                    seat,
                    "{dragon} braces and rolls *{die}* (blocks on {faces}): {outcome}.",
                    die=die,
                    faces=faces_up_to(attack.blocked_up_to),
                    outcome="blocked" if blocked else "too slow",
                )
            case events.Wounded():
                return _wound(event)
            case events.Affected(seat, effect):
                effects = UserText(effect_text(effect, self._rules))
                return self._of(seat, "{dragon}'s next turn: {effects}.", effects=effects)
            case events.Poisoned(seat):
                return self._of(
                    seat, "The wound festers, and {dragon} is poisoned: {toll}.", toll=poison_text(self._rules)
                )

    def _rest(self, rested: events.Rested) -> Line:
        return self._of(
            rested.seat,
            "{dragon} circles out of reach ({move}): stamina +{stamina}, health +{health}.",
            move=self._move("rest"),
            stamina=rested.stamina,
            health=rested.health,
        )

    def _repair(self, tried: events.RepairTried) -> Line:
        return self._of(
            tried.seat,
            "{dragon} sees to the dents ({move}) and rolls *{die}* (works on {faces}): {outcome}.",
            move=self._move("repair"),
            die=tried.die,
            faces=faces_from(self._rules.moves.repair.works_from),
            outcome=f"shield +{tried.shield}, armor +{tried.armor}" if tried.worked else "nothing holds",
        )

    def _between_moves(self, event: events.Interlude) -> Line:
        match event:
            case events.CoinTossed(coin, seat):
                return self._of(seat, "The coin shows *{coin}*: {dragon} takes wing first.", coin=coin)
            case events.PoisonActed(seat, health, stamina, turns_left):
                return self._of(
                    seat,
                    "Poison burns in {dragon}: health -{health}, stamina -{stamina}.{end}",
                    health=health,
                    stamina=stamina,
                    end="" if turns_left else " It has run its course.",
                )
            case events.TurnLost(seat):
                return self._of(seat, "{dragon} cannot move a claw, and loses the turn.")
            case events.CheckpointReached(moves_made, fight_goes_on):
                return line(
                    "Checkpoint after move {moves}: {who} dragon is at {low} health or less, so the fight {outcome}.",
                    moves=moves_made,
                    who="a" if fight_goes_on else "neither",
                    low=self._rules.checkpoint.low_health,
                    outcome="goes on" if fight_goes_on else "stops",
                )
            case events.ArmageddonBegan():
                return line(
                    "This duel needs a winner. *Armageddon!* Both dragons start afresh, and {rest} restores no health.",
                    rest=self._move("rest"),
                )
            case events.ArmageddonJudged(seat, health, other_health):
                level = "Health is level at {health}, and {dragon} did not open the Armageddon."
                ahead = "{dragon} has more health: {health} to {other}."
                return self._of(seat, level if health == other_health else ahead, health=health, other=other_health)

    def _of(self, seat: int, template: str, /, **values: Value) -> Line:
        return line(template, dragon=self._names[seat], **values)

    def _move(self, verb: str) -> UserText:
        return UserText(move_name(verb, self._rules))


def _wound(wound: events.Wounded) -> Line:
    parts = {
        "to the shield": wound.to_shield,
        "to armor": wound.to_armor,
        "straight to health": wound.pierced,
        "past the broken armor to health": wound.past_armor,
    }
    return line(
        "*{damage} damage*{damage_sum} at {penetration}% penetration{penetration_sum}: {shares}.",
        damage=wound.damage,
        damage_sum=_sum(wound.attack.damage, wound.modifiers.damage),
        penetration=wound.penetration,
        penetration_sum=_sum(wound.attack.penetration, wound.modifiers.penetration),
        shares=joined([f"{amount} {where}" for where, amount in parts.items() if amount] or ["not a scratch"]),
    )


def _sum(base: int, modifier: int) -> str:
    return f" ({base} {'+' if modifier > 0 else '-'} {abs(modifier)})" if modifier else ""
