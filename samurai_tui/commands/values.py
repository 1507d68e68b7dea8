"""The values of options, from their words. Each function serves Click as a type."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Final

import click

from samurai_tui.commands.process.streams import tidy
from samurai_tui.storage.files.parsing import MOST_DIGITS
from samurai_tui.text.language import LANGUAGES, _

_LAST_PORT: Final = 65535


def one_of(choices: Iterable[str]) -> Callable[[str], str]:
    by_lower_case = {choice.lower(): choice for choice in choices}

    def choose(typed: str) -> str:
        if choice := by_lower_case.get(tidy(typed).lower()):
            return choice
        refusal = _('"{typed}" is not one of: {choices}.')
        raise click.BadParameter(refusal.format(typed=typed[:40], choices=", ".join(by_lower_case.values())))

    return choose


def language_code(typed: str) -> str:
    """Also as a locale spells it: pt, pt_BR.UTF-8, en-GB."""
    spoken = tidy(typed).lower().replace("_", "-").partition("-")[0]
    return next((code for code in LANGUAGES if code.partition("-")[0] == spoken), None) or one_of(LANGUAGES)(typed)


def whole_number(typed: str) -> int:
    with suppress(ValueError):
        if abs(number := int(tidy(typed))) < 10**MOST_DIGITS:
            return number
    refusal = _('"{typed}" should be a whole number, of at most {limit} digits.')
    raise click.BadParameter(refusal.format(typed=typed[:40], limit=MOST_DIGITS))


def count(typed: str) -> int:
    if tidy(typed).isdecimal() and (number := whole_number(typed)) > 0:
        return number
    raise click.BadParameter(_('"{typed}" should be a whole number, 1 or more.').format(typed=typed[:40]))


def port_number(typed: str) -> int:
    if tidy(typed).isdecimal() and (number := whole_number(typed)) <= _LAST_PORT:
        return number
    refusal = _('"{typed}" should be a whole number from 0 to {last}.')
    raise click.BadParameter(refusal.format(typed=typed[:40], last=_LAST_PORT))
