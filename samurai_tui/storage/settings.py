"""The player's preferences. They are read before the first frame, which must not wait for pydantic's import."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Final, Literal, get_args

from samurai_tui.faults import Fault
from samurai_tui.storage.own_files import OwnFile


@dataclass(frozen=True)
class Settings:
    language: Literal["auto", "en", "pt-BR"] = "auto"
    theme: Literal["auto", "dark", "light"] = "auto"
    pace: Literal["slow", "normal", "fast", "instant"] = "normal"
    reduced_motion: bool = False
    ascii: bool = False
    confirm_turns: bool = True
    lessons_done: tuple[str, ...] = ()


def _from_json(document: dict[str, Any]) -> Settings:
    kinds = {field.name: field.type for field in fields(Settings)}
    for key, value in document.items():
        if key not in kinds or not _is_of_kind(value, kinds[key]):
            raise Fault("{key} is not a setting, or has a wrong value.", key=key[:40])
    return replace(Settings(**document), lessons_done=tuple(document.get("lessons_done", ())))


def _is_of_kind(value: object, kind: object) -> bool:
    if kind is bool:
        return isinstance(value, bool)
    if kind == tuple[str, ...]:
        return isinstance(value, list) and all(isinstance(item, str) for item in value)
    return value in get_args(kind)


_FILE: Final = OwnFile("settings", 1, _from_json, asdict)


def load_settings() -> tuple[Settings, Fault | None]:
    """Never raises. With a Fault, which the player should see, the settings are the defaults."""
    return _FILE.load()


def peek_settings() -> Settings:
    """For the commands: a damaged file gives the defaults, and stays for the screens to report."""
    return _FILE.peek() or Settings()


def save_settings(settings: Settings) -> None:
    _FILE.update(lambda _: settings)
