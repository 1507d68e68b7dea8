"""Click's help and refusals in the game's language.

Click's own sentences are never shown: they change between its versions, and its gettext has one language a process.
"""

from difflib import get_close_matches
from typing import Any

import click

from samurai_tui.storage.files.parsing import MOST_DIGITS
from samurai_tui.text.language import _
from samurai_tui.user_text import printable


class Command(click.Command):
    """Its help, usage and metavars are marked with `N_`, and translated as they are shown."""

    allow_extra_args = True  # so that `parse_args` can word the refusal

    def __init__(self, name: str, usage: str, **settings: Any) -> None:
        super().__init__(name, add_help_option=False, **settings)
        self.usage = usage

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if extra := super().parse_args(ctx, args):
            raise click.UsageError(_("This is more than it takes: {words}").format(words=" ".join(extra)))
        return extra

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write(f"{_('usage: ')}{_(self.usage)}\n\n")
        formatter.write_text(_(self.help or ""))
        commands = self.commands.items() if isinstance(self, click.Group) else ()
        options = (each for each in self.params if isinstance(each, click.Option))
        sections = {
            _("commands"): [(name, _(command.help or "")) for name, command in commands],
            _("options"): [(_synopsis(each), _(each.help or "")) for each in options],
        }
        for title, rows in sections.items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows, col_max=20)
        if self.epilog:
            formatter.write_paragraph()
            formatter.write_text(_(self.epilog))


class Group(Command, click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if command := self.commands.get(cmd_name):
            return command
        if close := get_close_matches(cmd_name[:40], self.commands, n=1):
            sentence = _('There is no command "{typed}". Did you mean "{command}"?')
            raise click.UsageError(sentence.format(typed=cmd_name[:40], command=close[0]))
        sentence = _('There is no command "{typed}". Choose from: {commands}.')
        raise click.UsageError(sentence.format(typed=cmd_name[:40], commands=", ".join(self.commands)))


def explain_usage_error(command: str, error: click.UsageError) -> str:
    remedy = _("To see what it takes, run: {command} --help").format(command=command)
    return f"{command}: {printable(_cause(error))[:400]}\n{remedy}"


def _cause(error: click.UsageError) -> str:
    match error:
        case click.NoSuchOption(possibilities=[close, *_others]):
            sentence = _("There is no option {option}. Did you mean {close}?")
            return sentence.format(option=error.option_name, close=close)
        case click.NoSuchOption():
            return _("There is no option {option}.").format(option=error.option_name)
        case click.BadOptionUsage():
            return _("{option} takes no value.").format(option=error.option_name)
        case click.MissingParameter(param=click.Parameter() as missing):
            return _("{name} is missing.").format(name=_name(missing))
        case click.BadParameter(param=click.Parameter() as wrong):
            return _expected(_name(wrong), wrong.type)
    return error.message


def _expected(name: str, kind: object) -> str:
    match kind:
        case click.Choice(choices=choices):
            return _("{name} should be one of: {choices}.").format(name=name, choices=", ".join(choices))
        case click.IntRange(min=first, max=None):
            return _("{name} should be a whole number, {first} or more.").format(name=name, first=first)
        case click.IntRange(min=first, max=last, max_open=False):
            return _("{name} should be a whole number from {first} to {last}.").format(
                name=name, first=first, last=last
            )
    return _("{name} should be a whole number, of at most {limit} digits.").format(name=name, limit=MOST_DIGITS)


def _name(parameter: click.Parameter) -> str:
    return _(parameter.metavar or "") if isinstance(parameter, click.Argument) else parameter.opts[-1]


def _synopsis(option: click.Option) -> str:
    return ", ".join(option.opts) + (f" {_(option.metavar)}" if option.metavar else "")
