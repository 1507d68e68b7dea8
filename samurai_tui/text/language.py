"""The language in force. English is the source text; the others are gettext catalogues in `assets/locales`."""

import gettext as _gettext
import io
import locale
import os
from functools import cache
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.resources import asset

LANGUAGES: Final = {"en": "English", "pt-BR": "Português (Brasil)"}


class _InForce:
    code = "en"
    catalogue = _gettext.NullTranslations()


@cache
def _catalogue(code: str) -> _gettext.NullTranslations:
    if code == "en":
        return _gettext.NullTranslations()
    import polib  # here, so that English starts without it

    compiled = polib.pofile(str(asset("locales", f"{code}.po")), encoding="utf-8").to_binary()
    return _gettext.GNUTranslations(io.BytesIO(compiled))


def set_language(code: str) -> None:
    _InForce.code, _InForce.catalogue = code, _catalogue(code)


def language() -> str:
    return _InForce.code


def locale_language() -> str:
    """The language that the user's locale asks for, if the game has it, and otherwise English."""
    asked = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), None)
    if asked is None and os.name == "nt":
        asked = locale.getlocale()[0]
    return "pt-BR" if (asked or "").lower().startswith(("pt", "portug")) else "en"


def _(message: str) -> str:
    return _InForce.catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _InForce.catalogue.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _InForce.catalogue.pgettext(context, message)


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


def printable(text: str) -> str:
    """Users' text without the characters that would steer a terminal."""
    return "".join(character if character.isprintable() else " " * character.isspace() for character in text)
