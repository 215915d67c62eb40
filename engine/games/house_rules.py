"""House rules: the few numbers in which a league differs from a game, each under a dotted path."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

import msgspec

from engine.convert import convert
from engine.games.parts import Rules
from engine.words import choose

R = TypeVar("R", bound=Rules)

HouseRules = dict[str, Any]
"""Such as `{"moves.punch.damage": 25, "names.punch": "jab"}`."""


def with_house_rules(rules_type: type[R], house_rules: Mapping[str, object]) -> R:
    """The game's defaults with the house rules laid over them. A bad path or value is refused."""
    if not house_rules:
        return rules_type()
    tree = msgspec.to_builtins(rules_type())
    for path, value in house_rules.items():
        *branches, leaf = path.split(".")
        node = tree
        for branch in branches:
            node = node[choose(branch, [key for key in node if isinstance(node[key], dict)], "group of rules")]
        node[leaf if node is tree["names"] else choose(leaf, node, "rule")] = value
    return convert(tree, rules_type)


def rule_values(rules: Rules) -> dict[str, object]:
    """Every rule by its path."""
    return dict(_leaves(msgspec.to_builtins(rules), ""))


def _leaves(node: Mapping[str, object], prefix: str) -> Iterator[tuple[str, object]]:
    for key, value in node.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
