"""The player's preferences. They are read before the first frame, so they import none of the rules."""

from typing import Annotated, Final, Literal

from pydantic import BeforeValidator, Field

from samurai_tui.faults import Fault
from samurai_tui.game.model.terms import MOST_HOUSES, MOST_RANKS, Difficulty, Who
from samurai_tui.storage.files.json_store import JsonStore, LenientModel
from samurai_tui.user_text import folded

_LANGUAGES: Final = {"en": "en", "english": "en", "pt": "pt-BR", "portuguese": "pt-BR", "portugues": "pt-BR"}


def _language(value: object) -> object:
    """A locale's name serves too, such as "en_US.UTF-8"."""
    return _LANGUAGES.get(folded(value).partition(" ")[0], value) if isinstance(value, str) else value


class SeatChoice(LenientModel):
    house: str
    who: Who = "human"
    name: Annotated[str, Field(max_length=60)] = ""


class SetupChoices(LenientModel):
    """What the set-up screen last started a game with. `board` is a shipped board's name, or a file's path."""

    board: str
    seats: Annotated[tuple[SeatChoice, ...], Field(max_length=MOST_HOUSES)] = ()
    difficulty: Difficulty = "normal"
    rank: Annotated[int, Field(ge=0, le=MOST_RANKS)] = 0
    new_region: bool = False
    dojo: bool = True


class Settings(LenientModel):
    language: Annotated[Literal["auto", "en", "pt-BR"], BeforeValidator(_language)] = "auto"
    theme: Literal["auto", "dark", "light"] = "auto"
    pace: Literal["slow", "normal", "fast", "instant"] = "normal"
    reduced_motion: bool = False
    ascii: bool = False
    confirm_turns: bool = True
    forecast: bool = True
    lessons_done: tuple[str, ...] = ()
    solo_setup: SetupChoices | None = None
    table_setup: SetupChoices | None = None


_FILE: Final = JsonStore("settings", Settings)


def load_settings() -> tuple[Settings, Fault | None]:
    """For the screens. Never raises. The player should see the Fault, which comes only once."""
    return _FILE.load()


def read_settings() -> tuple[Settings, Fault | None]:
    """For the commands: the same, but the file stays as it is."""
    return _FILE.read()


def change_settings(**changes: object) -> Fault | None:
    """Writes only these keys, so another window's changes stay. Raises a Fault if it cannot; returns a notice."""
    return _FILE.update(lambda settings: settings.model_copy(update=changes))
