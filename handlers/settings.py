"""Settings, read from the environment and checked once, at start-up."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec
from msgspec import Struct

from adapters.chat import PLATFORMS, platform_named
from adapters.settings import PREFIX, BadSetting
from engine.text.words import nearest

S = TypeVar("S", bound=Struct)


class Settings(Struct, frozen=True):
    store: str
    admins: frozenset[str] = frozenset()
    communities: frozenset[str] = frozenset()
    public_url: str = ""
    platforms: Mapping[str, Struct] = {}
    """Each configured platform's own settings."""
    health_url: str = ""
    """Our own `/health` route, by the way that webhooks take."""


def read_settings(environment: Mapping[str, str]) -> Settings:
    given = {name: value.strip() for name, value in environment.items() if name.startswith(PREFIX) and value.strip()}
    store, public_url = read_store(given), read_public_url(given)
    return Settings(
        store=store,
        admins=_ids(given, "ADMINS"),
        communities=_ids(given, "COMMUNITIES"),
        public_url=public_url,
        health_url=_url(given, "HEALTH_URL"),
        platforms={name: read_group(given, name, platform_named(name).settings_type) for name in platforms_in(given)},
    )


def read_store(environment: Mapping[str, str]) -> str:
    if store := environment.get(f"{PREFIX}STORE", "").strip():
        return store
    raise BadSetting(f"{PREFIX}STORE is not set. Set it to a SQLite file, such as duelbot.db, or dynamodb://TABLE.")


def platforms_in(environment: Mapping[str, str]) -> list[str]:
    """Those that have any setting at all."""
    return [each for each in PLATFORMS if any(name.startswith(f"{PREFIX}{each.upper()}_") for name in environment)]


def read_public_url(environment: Mapping[str, str]) -> str:
    return _url(environment, "PUBLIC_URL")


def _url(environment: Mapping[str, str], name: str) -> str:
    url = environment.get(PREFIX + name, "").strip().rstrip("/")
    if url and not url.startswith(("https://", "http://")):
        raise BadSetting(f"{PREFIX}{name} must start with https://.")
    return url


def read_group(environment: Mapping[str, str], group: str, kind: type[S]) -> S:
    """The settings that start with `DUELBOT_<GROUP>_`."""
    prefix = f"{PREFIX}{group.upper()}_"
    fields = {prefix + field.name.upper(): field for field in msgspec.structs.fields(kind)}
    try:
        if missing := [name for name, field in fields.items() if field.required and not environment.get(name)]:
            raise ValueError(f"{' and '.join(missing)} {'is' if len(missing) == 1 else 'are'} not set.")
        return kind(**{field.name: environment[name] for name, field in fields.items() if environment.get(name)})
    except ValueError as fault:
        named = str(fault).partition(" ")[0]
        strays = [name for name in environment if name.startswith(prefix) and name not in fields]
        slip = None if environment.get(named) else nearest(named, strays)
        raise BadSetting(f"{fault} Is {slip} a slip for it?" if slip else str(fault)) from None


def _ids(given: Mapping[str, str], name: str) -> frozenset[str]:
    ids = set()
    for number, entry in enumerate(given.get(PREFIX + name, "").replace(",", " ").split(), start=1):
        platform, _, own_id = entry.partition(":")
        if platform.lower() not in PLATFORMS or not own_id:
            raise BadSetting(
                f"Entry {number} of {PREFIX}{name} is not platform:id, as in slack:U1,telegram:42. "
                f"The platforms are {', '.join(PLATFORMS)}."
            )
        ids.add(f"{platform.lower()}:{own_id}")
    return frozenset(ids)
