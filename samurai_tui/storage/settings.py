"""The player's preferences."""

from typing import Final, Literal

from samurai_tui.faults import Fault
from samurai_tui.game.schema import Flag, Model
from samurai_tui.storage.own_files import OwnFile


class Settings(Model):
    """Frozen: change one with `model_copy(update=...)`."""

    language: Literal["auto", "en", "pt-BR"] = "auto"
    theme: Literal["auto", "dark", "light"] = "auto"
    pace: Literal["slow", "normal", "fast", "instant"] = "normal"
    reduced_motion: Flag = False
    ascii: Flag = False
    confirm_turns: Flag = True
    lessons_done: tuple[str, ...] = ()


_FILE: Final = OwnFile("settings", Settings, version=1)


def load_settings() -> tuple[Settings, Fault | None]:
    """Never raises. With a Fault, which the player should see, the settings are the defaults."""
    return _FILE.load()


def peek_settings() -> Settings:
    """For the commands: a damaged file gives the defaults, and stays for the screens to report."""
    return _FILE.peek() or Settings()


def save_settings(settings: Settings) -> None:
    _FILE.update(lambda _: settings)
