"""Runs a command line. Letter case, stray spaces and the place of an option do not matter."""

import re
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Final

import click

from samurai_tui.commands.declarations import COMMANDS, menu
from samurai_tui.commands.process import streams
from samurai_tui.commands.process.streams import tidy
from samurai_tui.commands.screens import ScreenOptions
from samurai_tui.commands.translated import explain_usage_error
from samurai_tui.commands.values import language_code
from samurai_tui.storage.settings import read_settings
from samurai_tui.text.language import _, explain, set_language

# A dash alone, a negative number and a phrase are values, though they start with a dash.
_OPTION: Final = re.compile(r"-(?!-$|\d*\.?\d+$)[^ =]+( ?=.*)?")
_ANSWERED_FIRST: Final = {"-h", "--help", "--version"}
_ON_SCREEN: Final = ("samurai", "play", "load", "replay", "join")
_TAKE_A_VALUE: Final = {
    name
    for command in COMMANDS.values()
    for option in command.params
    if isinstance(option, click.Option) and not option.is_flag
    for name in option.opts
}


class CommandLine:
    """The words as typed, sorted into the command, its options (each `--name` or `--name=value`) and its arguments."""

    def __init__(self, words: Sequence[str]) -> None:
        self.command: str | None = None
        self.options: list[str] = []
        self.arguments: list[str] = []
        awaits_value = False
        for position, word in enumerate(words):
            if word == "--":
                self.arguments += words[position + 1 :]
                break
            if is_option := _OPTION.fullmatch(tidy(word)):
                name, equals, value = word.partition("=")
                self.options.append(tidy(name).lower() + equals + value)
            elif awaits_value:
                self.options[-1] += f"={word}"
            elif tidy(word) not in ("", "--"):
                self._add_word(word)
            awaits_value = bool(is_option) and self.options[-1] in _TAKE_A_VALUE

    def _add_word(self, word: str) -> None:
        if self.command or tidy(word).startswith("-"):
            self.arguments.append(word)
        elif tidy(word).lower() == "help":
            self.options.insert(0, "--help")
        else:
            self.command = tidy(word).lower()

    @property
    def language(self) -> str | None:
        """The last `--lang` that names a language."""
        for option in reversed(self.options):
            if option.startswith("--lang="):
                with suppress(click.BadParameter):
                    return language_code(option.partition("=")[2])
        return None


def run_command_line(words: Sequence[str]) -> int:
    # Help and refusals are worded while Click parses, so the language and the encoding are settled first.
    line, (settings, wrong_setting) = CommandLine(words), read_settings()
    if line.language or settings.language != "auto":
        set_language(line.language or settings.language)
    screen_options = ScreenOptions(line.language, ascii_only="--ascii" in line.options or not streams.is_utf8())
    streams.set_encoding(ascii_only="--ascii" in line.options or settings.ascii)
    command = COMMANDS.get(line.command or "", menu)
    name = "samurai" if command is menu else f"samurai {line.command}"
    try:
        _check_words(line, command)
        arguments, asks_for_help = [*line.options, "--", *line.arguments], bool(_ANSWERED_FIRST & {*line.options})
        with command.make_context(name, arguments, obj=screen_options, ignore_unknown_options=asks_for_help) as context:
            # The screens tell of it themselves.
            if wrong_setting and (command.name not in _ON_SCREEN or {"--plain", "--json"} & {*line.options}):
                streams.complain(explain(wrong_setting))
            return int(command.invoke(context))
    except click.exceptions.Exit as stop:  # after help or the version
        return stop.exit_code
    except click.UsageError as error:
        streams.complain(explain_usage_error(name, error))
        return error.exit_code


def _check_words(line: CommandLine, command: click.Command) -> None:
    """Click alone would take the next option for a missing value, and check only the last of a repeated option."""
    if line.command and line.command not in COMMANDS:
        raise click.UsageError(_no_such_command(line.command[:40]))
    options = {name: option for option in command.params for name in option.opts if name in _TAKE_A_VALUE}
    for name, equals, value in (typed.partition("=") for typed in line.options):
        if name in options and not equals:
            raise click.UsageError(_("{option} needs a value.").format(option=name))
        if name in options:
            try:
                options[name].type(value)
            except click.BadParameter as error:
                raise click.BadParameter(error.message, param=options[name]) from None


def _no_such_command(typed: str) -> str:
    if close := get_close_matches(typed, COMMANDS, n=1):
        return _('There is no command "{typed}". Did you mean "{command}"?').format(typed=typed, command=close[0])
    return _('There is no command "{typed}". Choose from: {commands}.').format(
        typed=typed, commands=", ".join(COMMANDS)
    )
