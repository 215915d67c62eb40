"""Putting dice, sums and changes into words, so that a game is told in full even where its file says nothing."""

from collections.abc import Iterable

from engine.game_files.evaluating.scope import Scope
from engine.game_files.evaluating.wording import pick_text, so_much, spaced
from engine.game_files.reading.formulas import (
    Call,
    Equality,
    Formula,
    Logic,
    Name,
    Node,
    Number,
    Operation,
    Ordering,
    Roll,
    Sum,
)
from engine.game_files.reading.rulebook import Pick
from engine.rules.parts import Rules
from engine.text.messages import per_text
from engine.text.words import counted

LONGEST = 3000
"""The characters that one step can be told in."""

_WITHDRAWALS = {"yield": "yields, and is out", "timeout": "ran out of time, and is out"}
_SIGNS = {"*": "×", "-": "−", "<=": "≤", ">=": "≥", "!=": "≠"}


class Narrator:
    """It is told of each thing just after it is worked out, while the scope can still retrace the sum."""

    def __init__(self, scope: Scope, rules: Rules) -> None:
        self._scope, self._rules = scope, rules
        self._paragraphs: list[list[str]] = [[]]
        self._room, self._lead = LONGEST, ""
        self._last_roll = ""
        """The local whose roll is the latest sentence."""

    @property
    def told(self) -> list[str]:
        return [" ".join(sentences) for sentences in self._paragraphs if sentences]

    def who(self, seat: int) -> str:
        return self._scope.lineup.name(seat)

    def new_paragraph(self) -> None:
        self._paragraphs.append([])
        self._lead = ""

    def lead_with(self, words: str) -> None:
        """They go before the next sentence, unless that starts with a name itself."""
        self._lead = words

    def say(self, sentence: str) -> None:
        if self._lead and not sentence.startswith(tuple(map(self.who, range(len(self._scope.sides))))):
            sentence = f"{self._lead} {sentence}"
        self._lead = self._last_roll = ""
        if self._room > 0:
            self._paragraphs[-1].append(sentence if len(sentence) <= self._room else sentence[: self._room] + "…")
        self._room -= len(sentence) + 1

    def moved(self, seat: int, pick: Pick, targets: list[int]) -> None:
        who, move = self.who(seat), pick_text(pick, self._rules)
        if not targets:
            self.say(f"{who}'s {move} is not made and costs nothing, since its target is already out.")
        elif len(targets) > 1 or (pick.at is None and (targets == [seat] or len(self._scope.sides) == 2)):
            self.say(f"{who} uses {move}.")
        else:
            self.say(f"{who} uses {move} on {self.who(targets[0])}.")

    def went_out(self, seats: Iterable[int], reason: str) -> None:
        self._lead = ""
        for who in map(self.who, seats):
            self.say(f"{who} {_WITHDRAWALS.get(reason, f'is out: {spaced(reason)}')}.")

    def chose(self, seat: int, answer: str) -> None:
        self.say(f"{self.who(seat)} chooses {spaced(self._rules.called(answer))}.")

    def working(self, formula: Formula) -> str:
        """Such as `d20 (14) + 4 = 18`, or nothing where there was no die and no sum."""
        if self._room <= 0:
            return ""
        self._scope.terms += 4 * formula.terms
        return self._worked(formula.tree)

    def noted(self, name: str, working: str) -> None:
        if working:
            self.say(f"{spaced(name).capitalize()}: {working}.")
            self._last_roll = name if self._scope.thrown else ""

    def changed(self, seat: int, key: str, change: int, working: str, *, is_gain: bool) -> None:
        bar = self._scope.book.bars.get(key)
        amount = per_text(abs(change), bar.per if bar else 1)
        verb = "gains" if change > 0 or (is_gain and not change) else "loses"
        how = f": {working.removesuffix(f' = {amount}')}" if working else ""
        self.say(f"{self.who(seat)} {verb} {so_much(amount, key)}{how}.")

    def tested(self, test: Formula, passed: bool) -> None:
        """A test with dice is told whole. One of the latest roll adds what it was up against."""
        tree = test.tree
        if self._room <= 0:
            return
        if self._scope.thrown:
            self._scope.terms += 4 * test.terms
            self.say(f"Roll: {self._shown(tree)}, {'yes' if passed else 'no'}.")
        elif isinstance(tree, Ordering):
            for own, other in (tree.children, tree.children[::-1]):
                if isinstance(own, Name) and str(own) == self._last_roll and not self._is_rolled(other):
                    sentence = self._paragraphs[-1].pop()
                    self.say(f"{sentence[:-1]}, against {self._worked(other) or other.value(self._scope)}.")

    def gave(self, seat: int, effect: str, turns: int | None) -> None:
        lasting = f" for {counted(turns, 'turn')}" if turns else ""
        self.say(f"{self.who(seat)} is {spaced(effect)}{lasting}.")

    def lifted(self, seat: int, effect: str) -> None:
        self.say(f"{self.who(seat)} is no longer {spaced(effect)}.")

    def _is_rolled(self, node: Node) -> bool:
        return isinstance(node, Name) and str(node) in self._scope.frame.faces

    def _worked(self, tree: Node) -> str:
        shown, total = self._shown(tree), tree.value(self._scope)
        if isinstance(tree, Operation) and not isinstance(tree, Sum):
            return f"{shown}, {'yes' if total else 'no'}" if self._scope.thrown else ""
        if shown == str(total):
            return ""
        if isinstance(tree, Call) and tree.name == "count":
            return shown
        return shown if shown.endswith(f"({total})") and shown.count("(") == 1 else f"{shown} = {total}"

    def _shown(self, node: Node) -> str:
        """With its names as their values, its dice as they fell, and without what made no difference."""
        match node:
            case Roll():
                return self._dice(node)
            case Logic() if bool(node.left.value(self._scope)) == (node.sign == "or"):
                return self._shown(node.left)
            case Operation():
                return self._operation(node)
            case Call(name="if", arguments=[test, yes, no]):
                shown = self._shown(yes if test.value(self._scope) else no)
                return f"{shown} [{self._worked(test)}]" if self._has_dice(test) else shown
            case Call(name="min" | "max"):
                return self._extreme(node)
            case Call() if self._has_dice(node) or node.name == "count":
                return self._call(node)
        return str(node.value(self._scope))

    def _operation(self, node: Operation) -> str:
        left, right = (self._inner(node, child) for child in node.children)
        if (node.sign, right) in (("+", "0"), ("-", "0"), ("*", "1"), ("/", "1")):
            return left
        if (left, node.sign) in (("0", "+"), ("1", "*")):
            return right
        return f"{left} {_SIGNS.get(node.sign, node.sign)} {right}"

    def _inner(self, parent: Operation, child: Node) -> str:
        if isinstance(parent, Sum) and isinstance(child, Equality | Ordering | Logic) and not self._has_dice(child):
            return str(child.value(self._scope))
        shown = self._shown(child)
        is_compound = any(f" {sign} " in shown for sign in "+−×/%<>≤≥=≠")
        reads_on = parent.sign == "+" or (child is parent.left and isinstance(child, Sum) and child.sign in "*/")
        is_plain = not isinstance(parent, Sum) or reads_on or (child is parent.left and parent.sign == "-")
        return f"({shown})" if is_compound and not is_plain else shown

    def _extreme(self, call: Call) -> str:
        """A floor or a cap that did not bite is left out."""
        total = call.value(self._scope)
        weighed = [each for each in call.arguments if not isinstance(each, Number) or each.amount == total]
        if len(weighed) == 1:
            return self._shown(weighed[0])
        if not self._has_dice(call):
            return self._shown(next(each for each in weighed if each.value(self._scope) == total))
        return f"{'higher' if call.name == 'max' else 'lower'} of [{', '.join(map(self._shown, weighed))}]"

    def _call(self, call: Call) -> str:
        if call.name == "count":
            return f"{call.value(self._scope)} at {call.arguments[1].value(self._scope)}+"
        return f"{spaced(call.name)} of [{', '.join(map(self._shown, call.arguments))}]"

    def _dice(self, roll: Roll) -> str:
        thrown, dice = self._scope.thrown[roll], roll.dice.number(self._scope)
        name = f"{'' if dice == 1 else max(dice, 0)}d{thrown.sides}{'!' * roll.explodes}"
        if roll.lowest:
            name = f"{thrown.lowest} to {thrown.lowest + thrown.sides - 1}"
        keeping = f" keeping {roll.kept} {'high' if roll.keep == 'kh' else 'low'}" if roll.keep else ""
        inner = "".join(f" [{self._shown(child)}]" for child in roll.children if self._has_dice(child))
        return f"{name}{inner}{keeping} ({', '.join(map(str, thrown.faces))})"

    def _has_dice(self, node: Node) -> bool:
        return bool(self._scope.thrown) and any(each in self._scope.thrown for each in node.walk())
