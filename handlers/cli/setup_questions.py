"""Asking for one platform's settings, until the platform accepts them all."""

import re
from collections.abc import Iterable
from typing import Any

import click
import msgspec

from adapters.chat import platform_named
from adapters.chat.installing import Finding, Installer, Need, Step, Values, failed, ok
from adapters.settings import PUBLIC_URL, BadSetting
from engine.ports.chat import TryLater, Undeliverable
from handlers.cli.env_file import QUOTES, EnvFile
from handlers.cli.setup_output import explained, heading, say, show, show_steps
from handlers.cli.setup_settings import Given

UNFINISHED = "UNFINISHED_"
"""An answer waits in the file behind this prefix, because half of a platform's settings would stop `serve`."""

_SECRET_ENDINGS = ("token", "secret", "key")


class Questions:
    def __init__(self, kind: type[Installer[Any]], given: Given, file: EnvFile, public_url: str) -> None:
        self.public_url = public_url
        self._kind, self._file = kind, file
        fields = msgspec.structs.fields(platform_named(kind.name).settings_type)
        learnable = {field.name for field in fields if field.required} - {need.field for need in kind.needs}
        saved = file.read()
        self._answers = {need.field: it for need in kind.needs if (it := saved.get(self._unfinished(need)))}
        self._earlier = {field: it for field, it in given.values(kind.name).items() if field not in learnable}
        """What the platform can tell us is asked of it again, since a new token may be another bot's."""
        self._learned: Values = {}
        self._refused: dict[Need, str] = {}

    def connect(self) -> list[Step]:
        """Returns what is left for the operator."""
        if self._missing():
            show_steps(f"To connect {self._kind.title}", self._kind.first_steps(self.public_url))
        while True:
            if self._refused:
                self._ask(next(iter(self._refused)))
            elif failures := self._check_so_far():
                self._mend(failures)
            elif missing := self._missing():
                self._ask(missing[0])
            elif failures := _failures(outcomes := self._set_up()):
                self._mend(failures)
            else:
                return [outcome for outcome in outcomes if isinstance(outcome, Step)]

    def changes(self) -> dict[str, str | None]:
        """For the file, once it is connected. What the shell overrides there stays, unless it was just answered."""
        saved = Given.among(self._file.read()).values(self._kind.name)
        values = {**self._earlier, **saved, **self._answers}
        if self._values.items() <= values.items():
            values |= self._learned
        new = {self._kind.variable(field): value for field, value in values.items() if saved.get(field) != value}
        return dict.fromkeys(map(self._unfinished, self._kind.needs)) | new

    @property
    def _values(self) -> Values:
        return self._earlier | self._answers

    def _unfinished(self, need: Need) -> str:
        return UNFINISHED + self._kind.variable(need.field)

    def _missing(self) -> list[Need]:
        return self._kind.missing(self._values, polls=self._kind.polls(self._values, self.public_url))

    def _ask(self, need: Need) -> None:
        refused = self._refused.pop(need, None)
        if need.fresh:
            self._answers[need.field] = need.fresh()
            show(ok(f"A fresh {self._kind.variable(need.field)} goes into {self._file.path}."))
            return
        say(need.where)
        label, is_secret = _label(need.field), need.field.endswith(_SECRET_ENDINGS)
        while True:
            if is_secret:
                typed = click.prompt(f"{label} (it stays unseen as you paste it)", hide_input=True)
            else:
                typed = click.prompt(label, refused)
            if (answer := typed.strip().strip(QUOTES)) and answer.isprintable():
                self._answers[need.field] = answer
                return
            click.echo("That is empty, or has an unseen character in it. Copy it again.")

    def _check_so_far(self) -> list[Finding]:
        """It saves the answers that pass."""
        try:
            self._learned = self._kind.learn(self._values)
            findings = list(self._kind.check_early(self._values)) if self._missing() else []
        except ValueError as fault:
            findings = [failed(str(fault), "")]
        except (TryLater, Undeliverable) as fault:
            findings = [self._kind.explain(fault)]
        if self._answers and not _failures(findings):
            self._save_answers()
        for finding in findings:
            if finding.verdict != "failed":
                show(finding)
        return _failures(findings)

    def _save_answers(self) -> None:
        self._file.save({self._unfinished(need): self._answers.get(need.field) for need in self._kind.needs})

    def _installer(self) -> Installer[Any]:
        variables = {self._kind.variable(field): value for field, value in {**self._values, **self._learned}.items()}
        return Given({**variables, PUBLIC_URL: self.public_url}).installer(self._kind.name)

    def _set_up(self) -> list[Finding | Step]:
        heading(f"Connecting {self._kind.title}")
        try:
            installer = self._installer()
        except BadSetting as fault:
            return [failed(str(fault), "")]
        outcomes = list(explained(installer, installer.set_up()))
        for outcome in outcomes:
            if isinstance(outcome, Finding) and outcome.verdict != "failed":
                show(outcome)
        return outcomes

    def _mend(self, failures: list[Finding]) -> None:
        """A failure names the settings that may be at fault, and those are asked for again."""
        told = " ".join(f"{failure.text} {failure.mend}" for failure in failures)
        needs = [need for need in self._kind.needs if need.field in self._values and not need.fresh]
        named = [need for need in needs if self._kind.variable(need.field) in told]
        is_in_the_way = "--remove-webhook" in told
        for failure in failures:
            repeats = is_in_the_way or any(need.where in failure.mend for need in named)
            show(failed(failure.text, "" if repeats else failure.mend))
        for need in named:
            self._refused[need] = self._values[need.field]
            self._answers.pop(need.field, None)
            self._earlier.pop(need.field, None)
        if named:
            self._forget(named)
        elif is_in_the_way:
            click.confirm("Remove that, so that commands come here and no longer go there?", abort=True)
            installer = self._installer()
            for finding in explained(installer, installer.remove_webhook()):
                show(finding)
        else:
            click.confirm("Try again?", default=True, abort=True)

    def _forget(self, needs: list[Need]) -> None:
        if saved := set(map(self._unfinished, needs)) & self._file.read().keys():
            self._file.save(dict.fromkeys(saved))


def _label(field: str) -> str:
    return re.sub(r"(?i)\b(api|url)\b", lambda found: found[0].upper(), field.replace("_", " ").capitalize())


def _failures(outcomes: Iterable[Finding | Step]) -> list[Finding]:
    return [outcome for outcome in outcomes if isinstance(outcome, Finding) and outcome.verdict == "failed"]
