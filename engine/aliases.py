"""The first release's names for writing a game, a stake or a platform, which keep working. Nothing here uses them."""

from importlib import import_module, util
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from operator import attrgetter
from types import ModuleType

from engine.commands.core import arguments, authority, mentions, prose
from engine.commands.core.context import CommandContext
from engine.commands.core.hooks import CommandHooks
from engine.league.duels.hooks import DuelHooks
from engine.league.members.hooks import FighterHooks
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.hooks import LeagueHooks
from engine.league.model.live_duels import LiveDuel, pairing_of
from engine.league.results.hooks import PageHooks
from engine.rules.house_rules import rules_under
from engine.rules.registry import game_named
from engine.spreadsheets.hooks import SpreadsheetHooks
from engine.storage.transaction import Transaction

MODULES = {
    **{name: f"text.{name}" for name in ("convert", "messages", "people", "plain", "refusals", "words")},
    **{f"games.{name}": f"rules.{name}" for name in ("game", "house_rules", "odds", "opening", "parts")},
    "books": "storage.unit_of_work",
    "catalogue": "storage.record_types",
    "commands.authority": "commands.core.authority",
    "commands.call": "commands.core.context",
    "dice": "rules.dice",
    "games.repertoire": "rules.named_moves",
    "league.customs": "league.duels.hooks",
    "league.duelling": "league.duels",
    "league.duelling.duels": "league.model.duels league.model.duel_log",
    "league.members.players": "league.model.players",
    "league.privacy.names": "league.model.names",
    "league.scene": "league.model.context",
    "moving_in": "spreadsheets",
    "moving_in.columns": "spreadsheets.columns",
    "records": "storage.records",
}
NAMES = {
    "Books": "UnitOfWork",
    "Call": "CommandContext",
    "Command": "CommandText",
    "Scene": "LeagueContext",
    "Step": "LoggedStep",
    "Typed": "TypedOptions",
    "decree": "announce_action",
}


def _renamed(**names: str) -> dict[str, object]:
    return {old: property(attrgetter(new)) for old, new in names.items()}


ATTRIBUTES: dict[type, dict[str, object]] = {
    LeagueHooks: _renamed(scene="league"),
    LeagueContext: _renamed(books="records", league="settings"),
    Transaction: _renamed(books="records"),
    CommandContext: {
        **_renamed(scene="league", said="args", bound="binding", confide="answer_privately"),
        **{name: getattr(arguments, name) for name in ("finish", "offered", "take_game", "take_person", "take_player")},
        "flourish": lambda ctx: prose.retold(ctx, prose.take_role_play(ctx)),
        "is_mod": authority.is_mod,
        "look_up": mentions.look_up,
        "verbatim": arguments.verbatim,
    },
    Duel: {
        "pairing": lambda duel: pairing_of(game_named(duel.game), duel),
        "position": lambda duel: LiveDuel.of(game_named(duel.game), duel).state,
        "rules": property(lambda duel: rules_under(game_named(duel.game).rules_type, duel.house_rules)),
    },
}


class Customs(FighterHooks, DuelHooks, CommandHooks, SpreadsheetHooks, PageHooks):
    """Every hook in one class, which a game exports as `CUSTOMS` from a module called `customs`."""


class _Alias(Loader):
    def __init__(self, *targets: str) -> None:
        self._targets = targets

    def exec_module(self, module: ModuleType) -> None:
        sources = map(import_module, self._targets)
        offered = {name: value for source in sources for name, value in vars(source).items() if name[0] != "_"}
        vars(module).update({old: offered[new] for old, new in NAMES.items() if new in offered}, **offered)
        if "DuelHooks" in offered:
            vars(module)["Customs"] = Customs
        if "CUSTOMS" in offered:
            vars(module)["HOOKS"] = (offered["CUSTOMS"],)
        for owner, attributes in ATTRIBUTES.items():
            for name, value in attributes.items():
                setattr(owner, name, value)


def find_spec(name: str) -> ModuleSpec | None:
    if targets := MODULES.get(name.removeprefix("engine.")):
        return ModuleSpec(name, _Alias(*(f"engine.{target}" for target in targets.split())), is_package=True)
    customs = name.removesuffix(".league") + ".customs"
    return ModuleSpec(name, _Alias(customs)) if name.endswith(".league") and util.find_spec(customs) else None
