"""Click's help and refusals in the game's language. Click's own sentences, which are English, are never shown."""

from collections.abc import Sequence
from typing import Any

import click

from samurai_tui import __version__
from samurai_tui.commands.process.streams import say
from samurai_tui.commands.values import language_code
from samurai_tui.text.language import LANGUAGES, N_, _, printable


class Argument(click.Argument):
    """An argument with a line of help."""

    def __init__(self, declarations: Sequence[str], description: str, **settings: Any) -> None:
        super().__init__(declarations, **settings)
        self.description = description


class Command(click.Command):
    """A command with the options that all share. Its help, usage and metavars are translated as they are shown."""

    allow_extra_args = True  # so that `parse_args` can word the refusal

    def __init__(self, usage: str, **settings: Any) -> None:
        super().__init__(add_help_option=False, **settings)
        self.usage = usage
        self.params += _shared_options()

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if extra := super().parse_args(ctx, args):
            raise click.UsageError(_("This is more than it takes: {words}").format(words=" ".join(extra)))
        return extra

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write(f"{_('usage: ')}{_(self.usage)}\n")

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_usage(ctx, formatter)
        formatter.write_paragraph()
        formatter.write_text(_(self.help or ""))
        for title, rows in self.help_sections().items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows, col_max=20)
        if self.epilog:
            formatter.write_paragraph()
            formatter.write_text(_(self.epilog))

    def help_sections(self) -> dict[str, list[tuple[str, str]]]:
        arguments = [(_name(each), _(each.description)) for each in self.params if isinstance(each, Argument)]
        options = [(_synopsis(each), _(each.help or "")) for each in self.params if isinstance(each, click.Option)]
        return {_("arguments"): arguments, _("options"): options}


class MainCommand(Command):
    """`samurai` alone, whose help lists the other commands."""

    def __init__(self, commands: dict[str, Command], **settings: Any) -> None:
        super().__init__(**settings)
        self.commands = commands

    def help_sections(self) -> dict[str, list[tuple[str, str]]]:
        rows = [(name, _(command.help or "")) for name, command in self.commands.items()]
        return {_("commands"): rows} | super().help_sections()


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
            return f"{_name(wrong)}: {error.message}"
    return error.message


def _name(parameter: click.Parameter) -> str:
    return _(parameter.metavar or "") if isinstance(parameter, click.Argument) else parameter.opts[-1]


def _synopsis(option: click.Option) -> str:
    return ", ".join(option.opts) + (f" {_(option.metavar)}" if option.metavar else "")


def _shared_options() -> list[click.Option]:
    """`--lang` and `--ascii` have acted before Click parses: here they are only checked and listed."""
    flag: dict[str, Any] = {"is_flag": True, "expose_value": False}
    languages = "|".join(LANGUAGES)
    return [
        click.Option(["--lang"], type=language_code, metavar=languages, expose_value=False, help=N_("the language")),
        click.Option(["--ascii"], **flag, help=N_("use ASCII characters only")),
        click.Option(["--version"], **flag, is_eager=True, callback=_show_version, help=N_("show the version")),
        click.Option(["-h", "--help"], **flag, is_eager=True, callback=_show_help, help=N_("show this help")),
    ]


def _show_version(context: click.Context, option: click.Parameter, asked: bool) -> None:
    if asked:
        say(f"samurai {__version__}")
        context.exit()


def _show_help(context: click.Context, option: click.Parameter, asked: bool) -> None:
    if asked:
        say(context.get_help())
        context.exit()
