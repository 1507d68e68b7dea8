"""The language of this context. English is the source text; the others are gettext catalogues in `assets/locales`."""

import gettext as _gettext
import io
import locale
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.resources import asset
from samurai_tui.user_text import printable

LANGUAGES: Final = {"en": "English", "pt-BR": "Português (Brasil)"}
# Windows spells a language out.
_LOCALE_NAMES: Final = {"en": "en", "english": "en", "c": "en", "posix": "en", "pt": "pt-BR", "portuguese": "pt-BR"}


@dataclass
class _Choice:
    """Mutable, so that a change reaches the tasks and threads that have already copied the context."""

    code: str


_choice: ContextVar[_Choice | None] = ContextVar("language", default=None)


@cache
def _catalogue(code: str) -> _gettext.NullTranslations:
    if code == "en":
        return _gettext.NullTranslations()
    import polib  # here, so that English starts without it

    compiled = polib.pofile(str(asset("locales", f"{code}.po")), encoding="utf-8").to_binary()
    return _gettext.GNUTranslations(io.BytesIO(compiled))


@contextmanager
def language_scope(code: str = "en") -> Iterator[None]:
    """Gives the code within, and the tasks that it starts, a language of their own."""
    token = _choice.set(_Choice(code))
    try:
        yield
    finally:
        _choice.reset(token)


def set_language(code: str) -> None:
    """Changes the language of the present scope, and starts one if there is none."""
    if choice := _choice.get():
        choice.code = code
    else:
        _choice.set(_Choice(code))


def language() -> str:
    choice = _choice.get()
    return choice.code if choice else "en"


def locale_language() -> str:
    """The language that the user's locale asks for, if the game has it, and otherwise English."""
    asked = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), None)
    if asked is None and os.name == "nt":
        asked = locale.getlocale()[0]
    # As in gettext, it is a list in order of preference.
    return next(filter(None, map(language_named, (asked or "").split(":"))), "en")


def language_named(name: str) -> str | None:
    """The game's language for a name that may be followed by a country or an encoding, such as pt_BR.UTF-8."""
    return _LOCALE_NAMES.get(re.split(r"[-_.@ ]", name.strip().lower())[0])


def _(message: str) -> str:
    return _catalogue(language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _catalogue(language()).pgettext(context, message)


def N_(message: str) -> str:
    """Marks a message for the catalogue where it is too early to translate it; pass it to `_` when it is shown."""
    return message


def explain(fault: Fault) -> str:
    """A Fault in the language in force. Its values may come from a file, so they lose their control characters."""
    values = {
        name: explain(value) if isinstance(value, Fault) else printable(str(value))
        for name, value in fault.values.items()
    }
    return _(fault.template).format(**values)
