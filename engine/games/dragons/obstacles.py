"""Why a dragon cannot make a move."""

from engine.games.dragons.fighters import Dragon
from engine.games.dragons.rules import Attack, DragonsRules
from engine.games.dragons.state import DragonsState
from engine.games.dragons.wording import move_name, tribe_name, tribe_names
from engine.text.messages import Line, UserText, line


def obstacle(state: DragonsState, dragon: Dragon, verb: str, rules: DragonsRules) -> Line | None:
    """What keeps the awaited dragon from this move, or None if it is legal."""
    attack = rules.moves.named(verb)
    if not isinstance(attack, Attack):
        return None
    own, other = state.dragons[state.to_move], state.dragons[1 - state.to_move]
    if dragon.tribe not in attack.tribes:
        template = "it belongs to {tribes}, not to {tribe}"
        reason = line(template, tribes=tribe_names(attack.tribes), tribe=tribe_name(dragon.tribe))
    elif verb in own.spent:
        reason = line("it works once a duel, and is spent")
    elif verb == "firebreath" and own.pending.no_firebreath:
        reason = line("the fire is knocked out of them for this turn")
    elif attack.needs_armor_gone and other.armor:
        reason = line("the opponent's armor must be 0, and is {armor}", armor=other.armor)
    elif own.stamina < attack.stamina:
        reason = line("it takes {cost} stamina, and they have {stamina}", cost=attack.stamina, stamina=own.stamina)
    else:
        return None
    move = UserText(move_name(verb, rules))
    return line("{dragon} cannot use {move}: {reason}.", dragon=UserText(dragon.name), move=move, reason=reason)
