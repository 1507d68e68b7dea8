"""The command line's commands and options, with their help. Letter case and stray spaces do not matter."""

import argparse
from collections.abc import Callable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Final, NoReturn

from samurai_tui import __version__
from samurai_tui.commands.streams import tidy
from samurai_tui.game.terms import DIFFICULTIES
from samurai_tui.storage.parsing import MOST_DIGITS
from samurai_tui.text.language import LANGUAGES, N_, _, printable

_TAKE_A_VALUE: Final = ("--lang", "--seats", "--solo", "--seed", "--rules", "--as", "--games", "--jobs")
# argparse words these itself, through its own `_`, which `_Parser` points at the game's catalogue.
_ARGPARSE_MESSAGES: Final = (
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
    N_("expected one argument"),
    N_("ignored explicit argument %r"),
)


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, usage: str | None = None) -> None:
        vars(argparse)["_"] = _
        super().__init__(prog, usage, description, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        remedy = _("To see what it takes, run: {command} --help").format(command=self.prog)
        self.exit(2, f"{self.prog}: {printable(message)[:400]}\n{remedy}\n")


def _one_of(choices: Sequence[str]) -> Callable[[str], str]:
    def choose(typed: str) -> str:
        for choice in choices:
            if choice.lower() == tidy(typed).lower():
                return choice
        raise argparse.ArgumentTypeError(
            _('"{typed}" is not one of: {choices}.').format(typed=typed[:40], choices=", ".join(choices))
        )

    return choose


def _language(typed: str) -> str:
    """Also as a locale spells it: pt, pt_BR.UTF-8, en-GB."""
    tongue = tidy(typed).lower().replace("_", "-").partition("-")[0]
    return next((code for code in LANGUAGES if code.partition("-")[0] == tongue), None) or _one_of([*LANGUAGES])(typed)


def _whole_number(typed: str) -> int:
    try:
        if abs(number := int(tidy(typed))) < 10**MOST_DIGITS:
            return number
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(
        _('"{typed}" should be a whole number, of at most {limit} digits.').format(typed=typed[:40], limit=MOST_DIGITS)
    )


def _count(typed: str) -> int:
    if tidy(typed).isdecimal() and (number := _whole_number(typed)) > 0:
        return number
    raise argparse.ArgumentTypeError(_('"{typed}" should be a whole number, 1 or more.').format(typed=typed[:40]))


def path_of(typed: str) -> Path:
    """A script with Windows line ends leaves a CR on its last word, and not every shell expands `~`."""
    path = Path(typed.strip("\r\n\ufeff"))
    return Path.home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else path


def _add_file(parser: _Parser, optional: bool = False) -> None:
    parser.add_argument("file", metavar=_("FILE"), type=path_of, nargs="?" if optional else None, help=_("the save"))


def _add_json(parser: _Parser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print JSON, for scripts"))


def _add_rules(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--rules", metavar=_("FILE"), type=path_of, help=_("another board and numbers"))


def _add_setup(parser: _Parser, seats_help: str | None = None) -> None:
    group = parser.add_argument_group(_("set-up"))
    group.add_argument(
        "--seats",
        metavar=_("HOUSE[:WHO],..."),
        help=seats_help
        or _(
            "houses in seat order, such as oda,mori:veteran,takeda. "
            "WHO is human (the default), random, novice, veteran or master"
        ),
    )
    group.add_argument(
        "--solo",
        metavar="|".join(DIFFICULTIES),
        type=_one_of(DIFFICULTIES),
        help=_("the solo game, against the rivals. One seat, or none, means --solo normal"),
    )
    group.add_argument("--new-region", action="store_true", help=_("add the northern region; five houses always do"))
    group.add_argument("--no-dojo", action="store_true", help=_("play without training"))
    group.add_argument("--seed", metavar="N", type=_whole_number, help=_("the same seed gives the same deal"))
    _add_rules(group)


def _load(parser: _Parser) -> None:
    _add_file(parser, optional=True)


def _new(parser: _Parser) -> None:
    _add_file(parser)
    _add_setup(parser)
    parser.add_argument("--force", action="store_true", help=_("replace the file if it exists"))
    _add_json(parser)


def _show(parser: _Parser) -> None:
    _add_file(parser)
    parser.add_argument("--as", dest="house", metavar=_("HOUSE"), help=_("show this house's secrets too"))
    _add_json(parser)


def _do(parser: _Parser) -> None:
    _add_file(parser)
    parser.add_argument(
        "moves",
        metavar=_("MOVE"),
        nargs="+",
        help=_('a move in quotes, such as "place attack kinai-1"; or - to play line by line, also by screen reader'),
    )
    _add_json(parser)


def _simulate(parser: _Parser) -> None:
    _add_setup(
        parser,
        _("houses in seat order, such as oda:master,mori. WHO is random (the default), novice, veteran or master"),
    )
    parser.add_argument("--games", metavar="N", type=_count, required=True, help=_("how many games to play"))
    parser.add_argument("--jobs", metavar="N", type=_count, default=1, help=_("how many processes play them"))
    _add_json(parser)


def _rules(parser: _Parser) -> None:
    parser.usage = _(
        "samurai rules [show] [TOPIC] [--rules FILE]\n  or: samurai rules copy [FILE]\n  or: samurai rules check FILE"
    )
    parser.add_argument(
        "words",
        metavar="show|copy|check",
        nargs="*",
        help=_(
            "show prints the rules, or those on a topic. copy writes a commented rules file to edit, "
            "by default in your rules folder. check finds the mistakes in an edited one"
        ),
    )
    _add_rules(parser)


_COMMANDS: Final[dict[str, tuple[str, Callable[[_Parser], None]]]] = {
    "play": (N_("Go straight into a new game."), _add_setup),
    "load": (N_("Go straight into a saved game; with no FILE, the latest."), _load),
    "replay": (N_("Open a saved game in the replay viewer."), _add_file),
    "new": (N_("Write a new game to a file."), _new),
    "show": (N_("Print a saved game's position."), _show),
    "do": (N_("Play moves in a saved game, in plain text."), _do),
    "simulate": (N_("Play games between computer players."), _simulate),
    "rules": (N_("Read the rules, or make and check a board of your own."), _rules),
}


class CommandLine:
    """The words as typed. `language` and `ascii` are known before `parse`, which may print."""

    def __init__(self, words: Sequence[str]) -> None:
        self.command: str | None = None
        self.language: str | None = None
        self._words: list[str] = []
        for position, word in enumerate(words):
            if word == "--":
                # argparse loses `--` when options and arguments may mix, so a file named like an option gets a path.
                self._words += [f"./{rest}" if rest[:1] == "-" != rest else rest for rest in words[position + 1 :]]
                break
            self._add(word)
        self.ascii = "--ascii" in self._words

    def _add(self, word: str) -> None:
        follows_option = bool(self._words) and self._words[-1] in _TAKE_A_VALUE
        if tidy(word).startswith("-"):
            option, equals, value = word.partition("=")
            self._words.append(tidy(option).lower() + equals + value)
        elif follows_option or (self.command and tidy(word)):
            self._words.append(word)
        elif tidy(word):
            self.command = tidy(word).lower()
        option, equals, value = "=".join(self._words[-2:] if follows_option else self._words[-1:]).partition("=")
        if option == "--lang" and equals:
            with suppress(argparse.ArgumentTypeError):
                self.language = _language(value)

    def parse(self) -> argparse.Namespace:
        """Raises SystemExit after printing help, the version or a refusal."""
        if self.command == "help":
            return CommandLine([*self._words, "--help"]).parse()
        if self.command in _COMMANDS:
            description, add_arguments = _COMMANDS[self.command]
            parser = _Parser(f"samurai {self.command}", _(description))
            add_arguments(parser)
        else:
            parser = _main_parser()
        parser.add_argument("--lang", metavar="|".join(LANGUAGES), type=_language, help=_("the language"))
        parser.add_argument("--ascii", action="store_true", help=_("use ASCII characters only"))
        parser.add_argument("--version", action="version", version=f"samurai {__version__}", help=_("show the version"))
        if self.command and self.command not in _COMMANDS:
            parser.error(_no_such_command(self.command))
        # Left to itself, argparse cuts seven letters off here, whatever the length of "usage: " in translation.
        parser.usage = parser.usage or parser.format_usage().partition(_("usage: "))[2]
        return parser.parse_intermixed_args(self._words, argparse.Namespace(command=self.command))


def _main_parser() -> _Parser:
    lines = [
        _("Small Samurai Empires: Rise of Tokugawa. With no command, opens the main menu."),
        "",
        _("commands:"),
        *(f"  {name:10}{_(description)}" for name, (description, _add) in _COMMANDS.items()),
    ]
    parser = _Parser("samurai", "\n".join(lines), _("samurai [COMMAND] [OPTIONS]"))
    parser.epilog = _(
        "Each command has its own --help.\nSAMURAI_HOME names one folder for saves and settings, in place of the usual."
    )
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    return parser


def _no_such_command(typed: str) -> str:
    if close := get_close_matches(typed[:40], _COMMANDS, n=1):
        return _('There is no command "{typed}". Did you mean "{command}"?').format(typed=typed[:40], command=close[0])
    return _('There is no command "{typed}". Choose from: {commands}.').format(
        typed=typed[:40], commands=", ".join(_COMMANDS)
    )
