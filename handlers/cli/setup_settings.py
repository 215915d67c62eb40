"""The settings as `setup`, `doctor` and `serve` see them: perhaps unfinished, with what a platform can fill in."""

import os
import shlex
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from adapters.chat import PLATFORMS, platform_named
from adapters.chat.installing import Finding, Installer, Values, failed, ok, warning
from adapters.settings import PREFIX, PUBLIC_URL, SECRETS_PATH, STORE, BadSetting
from engine.ports.chat import TryLater, Undeliverable
from engine.text.words import nearest
from handlers import wiring
from handlers.cli.env_file import ENV_FILE, EnvFile
from handlers.settings import Settings, platforms_in, read_group, read_public_url, read_settings

LAPTOP_STORE = "duelbot.db"
BLANK, BLANK_URL = "...", "https://..."
"""What `setup` leaves for the operator to fill in. Pasted as it is, it counts as not set."""

_SCHEDULE = f"{PREFIX}SCHEDULE_"


class Given(Struct, frozen=True):
    variables: Mapping[str, str]

    @classmethod
    def among(cls, environment: Mapping[str, str]) -> "Given":
        ours = {name: value.strip() for name, value in environment.items() if name.upper().startswith(PREFIX)}
        ours.pop(ENV_FILE, None)
        return cls({name: value for name, value in ours.items() if value not in ("", BLANK, BLANK_URL)})

    @classmethod
    def read(cls) -> "Given":
        """From the environment, over SSM if `DUELBOT_SECRETS_PATH` is set."""
        return cls.among(wiring.environment())

    def plus(self, variables: Mapping[str, str]) -> "Given":
        return Given({**self.variables, **variables})

    @property
    def platforms(self) -> list[str]:
        return platforms_in(self.variables)

    @property
    def public_url(self) -> str:
        url = read_public_url(self.variables)
        if url.endswith(("/webhooks", *(f"/webhooks/{name}" for name in PLATFORMS))):
            raise BadSetting(f"{PUBLIC_URL} must stop before /webhooks, which duelbot adds for each platform.")
        return url

    @property
    def store(self) -> str:
        """A machine that polls is taken for someone's laptop, and has a default."""
        polls = (installer_of(name).polls(self.values(name), self.public_url) for name in self.platforms)
        return self.variables.get(STORE) or (LAPTOP_STORE if any(polls) else "")

    def values(self, platform: str) -> Values:
        return {field: self.variables[name] for name, field in _fields(platform).items() if name in self.variables}

    def learned(self, platform: str) -> dict[str, str]:
        """The missing variables that the platform can tell us. It may be called for them."""
        installer = installer_of(platform)
        try:
            found = installer.learn(self.values(platform))
        except ValueError as fault:
            raise BadSetting(str(fault)) from None
        except (TryLater, Undeliverable) as fault:
            finding = installer.explain(fault)
            raise BadSetting(f"{finding.text} {finding.mend}") from None
        return {installer.variable(field): value for field, value in found.items()}

    def installer(self, platform: str) -> Installer[Any]:
        own = read_group(self.plus(self.learned(platform)).variables, platform, platform_named(platform).settings_type)
        return installer_of(platform)(own, self.public_url, wiring.now)

    def completed(self) -> "Given":
        return self.plus({name: it for platform in self.platforms for name, it in self.learned(platform).items()})

    def settings(self) -> Settings:
        return read_settings({**self.variables, STORE: self.store, PUBLIC_URL: self.public_url})

    def service_settings(self) -> Settings:
        """Without the platforms, so that one platform's mistake hides nothing else."""
        own = {name: self.variables.get(name, "") for name in _service_names()}
        return read_settings(own | {STORE: LAPTOP_STORE, PUBLIC_URL: self.public_url})

    def misspelt(self) -> Iterator[Finding]:
        known = known_names()
        for name in sorted(name for name in self.variables if name not in known and not name.startswith(_SCHEDULE)):
            if meant := nearest(name.upper().removeprefix(PREFIX), [each.removeprefix(PREFIX) for each in known]):
                yield failed(f"{name} is not a setting.", f"Did you mean {PREFIX}{meant}?")
            else:
                yield warning(f"{name} is not a setting, and is ignored.", "docs/deploying.md lists them all.")


def check_file(file: EnvFile) -> Iterator[Finding]:
    if not file.path.is_file():
        return
    if file.is_open_to_others:
        yield warning(f"Other users can read or change {file.path}.", f"Run `chmod 600 {shlex.quote(str(file.path))}`.")
    else:
        yield ok(f"The settings are in {file.path}, which no other user can read.")
    if names := file.overridden():
        yield warning(f"This shell overrides the file's {', '.join(names)}.", "If that is not meant, use `unset`.")


def installer_of(platform: str) -> type[Installer[Any]]:
    return platform_named(platform).installer()


def known_names() -> list[str]:
    return [*_service_names(), *(name for platform in PLATFORMS for name in _fields(platform))]


def forbid_instance_metadata() -> None:
    """Without credentials, the AWS SDK would ask a link-local address for some, and use whatever answered."""
    os.environ["AWS_EC2_METADATA_DISABLED"] = "true"


def _service_names() -> list[str]:
    return [*(PREFIX + field.upper() for field in Settings.__struct_fields__ if field != "platforms"), SECRETS_PATH]


def _fields(platform: str) -> dict[str, str]:
    fields = msgspec.structs.fields(platform_named(platform).settings_type)
    return {f"{PREFIX}{platform}_{field.name}".upper(): field.name for field in fields}
