"""Runs a command line. Letter case, stray spaces and the place of an option do not matter."""

import re
from collections.abc import Sequence
from typing import Final

import click

from samurai_tui import __version__
from samurai_tui.cli.declarations import SHARED, samurai
from samurai_tui.cli.translated import explain_usage_error
from samurai_tui.commands.process import streams
from samurai_tui.commands.process.screens import ScreenOptions
from samurai_tui.storage.settings import read_settings
from samurai_tui.text.language import _, explain, set_language

_ON_SCREEN: Final = ("samurai", "play", "load", "replay", "join")  # the screens tell of a wrong setting themselves
_TAKE_A_VALUE: Final = {
    option.opts[0]
    for command in samurai.commands.values()
    for option in command.params
    if isinstance(option, click.Option) and not option.is_flag
}


def run_command_line(typed: Sequence[str]) -> int:
    words = _tidied(typed)
    # Help and refusals are worded while Click parses, so the language and the encoding are settled first.
    shared = click.Command("", params=SHARED, add_help_option=False)
    given = shared.make_context("", [*words], resilient_parsing=True, ignore_unknown_options=True).params
    settings, wrong_setting = read_settings()
    if given["lang"] or settings.language != "auto":
        set_language(given["lang"] or settings.language)
    screen_options = ScreenOptions(given["lang"], ascii_only=given["ascii"] or not streams.is_utf8())
    streams.set_encoding(ascii_only=given["ascii"] or settings.ascii)
    name = "samurai"
    try:
        if (word := _take_command(words)) == "help":
            word, given["help"] = _take_command(words), True
        command = samurai.get_command(click.Context(samurai), word) if word else samurai
        name = f"samurai {word}".strip()
        if given["help"] or given["version"]:
            streams.say(command.get_help(click.Context(command)) if given["help"] else f"samurai {__version__}")
            return 0
        _check_values(words)
        with command.make_context(name, words, obj=screen_options) as context:
            if wrong_setting and (command.name not in _ON_SCREEN or {"--plain", "--json"} & {*typed}):
                streams.complain(explain(wrong_setting))
            context.params = {key: value for key, value in context.params.items() if key not in given}
            return int(command.invoke(context))
    except click.UsageError as error:
        streams.complain(explain_usage_error(name, error))
        return error.exit_code


def _tidied(typed: Sequence[str]) -> list[str]:
    """The options' names in lower case, and no empty word but a value. What follows `--` stays as it is."""
    words: list[str] = []
    for position, word in enumerate(typed):
        name, equals, value = word.partition("=")
        if word == "--":
            return [*words, *typed[position:]]
        if re.match(r"-[-a-z]", name := streams.tidy(name).lower()):
            words.append(name + equals + value)
        elif name or equals or (words and words[-1] in _TAKE_A_VALUE):
            words.append(word)
    return words


def _take_command(words: list[str]) -> str:
    """Removes the first word that is neither an option nor its value. Click would take only its own options first."""
    for position, (before, word) in enumerate(zip(["", *words], words, strict=False)):
        if not word.startswith("-") and before not in _TAKE_A_VALUE:
            return streams.tidy(words.pop(position)).lower()
    return ""


def _check_values(words: list[str]) -> None:
    """Click would take the next option for a missing value."""
    for word, following in zip(words, [*words[1:], "--"], strict=False):
        if word in _TAKE_A_VALUE and following.startswith("--"):
            raise click.UsageError(_("{option} needs a value.").format(option=word))
