"""One player, several accounts."""

from engine.commands.core.context import Command, CommandContext
from engine.commands.core.link_codes import hand_out, is_redeeming, redeem
from engine.league.linking.accounts import add_accounts
from engine.league.members.membership import display_name
from engine.text.messages import Message, UserText, line, message
from engine.text.refusals import Illegal, NotFound


def link(ctx: CommandContext) -> Message:
    return _add_this_account(ctx) if is_redeeming(ctx) else _give_code(ctx)


def _give_code(ctx: CommandContext) -> Message:
    return hand_out(
        ctx,
        "account",
        line("From your other account, send `link <code>` to me privately, or in a community of this league."),
        line("That account must have no fighter, result or penalty in this league. It cannot be unlinked."),
        line("*Give the code to nobody:* whoever uses it can play as you."),
    )


def _add_this_account(ctx: CommandContext) -> Message:
    league, sender = ctx.league, ctx.request.sender
    code, spare = redeem(ctx, "account"), ctx.player
    if code.league != league.id:
        raise Illegal("That code is from another league. A mod must first link the two communities, with `mod link`.")
    player = league.player(code.issuer)
    if player is spare:
        raise Illegal("This account is yours already. Send the code from the account that you want to add.")
    if not player.people:
        raise NotFound("The player who asked for that code has since been linked or erased. `link` gives a new one.")
    add_accounts(league, player, spare)
    added = line(
        "The {platform} account {name} now plays as you. If that is not yours, tell the mods with `report`.",
        platform=sender.platform.capitalize(),
        name=UserText(display_name(spare.people[0])),
    )
    league.send(player.direct, message(added))
    return message(
        line("This account now plays as {player}, with the same fighters and record.", player=player.shown),
        line("You are told of a duel where you issued or accepted it. `fighters` and `status` show what you have."),
    )


COMMANDS = {"link": Command(link, "[code]", "Play as the same player from another account or platform")}
