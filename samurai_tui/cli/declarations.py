"""Each command with its arguments, options and help. A command imports its code only when it runs."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

import click
from click import Argument, Choice, IntRange, Option

from samurai_tui.cli.translated import Command, Group
from samurai_tui.commands.process.screens import ScreenOptions, open_menu
from samurai_tui.commands.process.streams import path_of, tidy
from samurai_tui.game.model.terms import DIFFICULTIES, MOST_RANKS
from samurai_tui.storage.files.parsing import MOST_DIGITS
from samurai_tui.text.language import LANGUAGES, N_, _, language_named


class _Language(Choice[str]):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert(language_named(value) or value, param, ctx)


def _flag(*names: str, help: str) -> Option:
    return Option(names, is_flag=True, help=help)


def _file(required: bool = True) -> Argument:
    return Argument(["file"], type=path_of, metavar=N_("FILE"), required=required)


SHARED: Final[list[click.Parameter]] = [
    Option(["--lang"], type=_Language([*LANGUAGES]), metavar="|".join(LANGUAGES), help=N_("the language")),
    _flag("--ascii", help=N_("use ASCII characters only")),
    _flag("--version", help=N_("show the version")),
    _flag("-h", "--help", help=N_("show this help")),
]
_ANY_CASE: Final = {"token_normalize_func": lambda word: tidy(word).lower()}
_JSON: Final = _flag("--json", "as_json", help=N_("print JSON, for scripts"))
_PLAIN: Final = _flag("--plain", help=N_("play in plain text, also by screen reader"))
_RULES: Final = Option(
    ["--rules"],
    type=path_of,
    metavar=N_("NAME|FILE"),
    help=N_("the board: classic (the default), sengoku, kyushu, or a rules file"),
)
_SEATS_HELP: Final = N_(
    "houses in seat order, such as oda,mori:veteran,takeda. "
    "WHO is human (the default), random, novice, veteran or master"
)


def _setup(seats_help: str = _SEATS_HELP) -> list[Option]:
    """The fields of `SetupOptions`."""
    solo_help = N_("the solo game, against the rivals. One seat, or none, means --solo normal")
    rank_help = N_("the solo game on hard, with the handicaps of ranks 1 to N")
    seeds = IntRange(-(10**MOST_DIGITS), 10**MOST_DIGITS, min_open=True, max_open=True)
    return [
        Option(["--seats"], metavar=N_("HOUSE[:WHO],..."), help=seats_help),
        Option(["--solo"], type=Choice(DIFFICULTIES), metavar="|".join(DIFFICULTIES), help=solo_help),
        Option(["--rank"], type=IntRange(1, MOST_RANKS), metavar="N", help=rank_help),
        _flag("--new-region", help=N_("add the northern region; five houses always do")),
        _flag("--no-dojo", help=N_("play without training")),
        Option(["--seed"], type=seeds, metavar="N", help=N_("the same seed gives the same deal")),
        _RULES,
    ]


samurai: Final = Group(
    name="samurai",
    callback=click.pass_obj(open_menu),
    invoke_without_command=True,
    params=SHARED,
    usage=N_("samurai [COMMAND] [OPTIONS]"),
    help=N_("Small Samurai Empires: Rise of Tokugawa. With no command, opens the main menu."),
    epilog=N_("Each command has its own --help. SAMURAI_HOME names one folder for saves and settings."),
)


def _command(usage: str, summary: str, *parameters: click.Parameter) -> Callable[[Callable[..., int]], click.Command]:
    """Declares the decorated function as the command of its name."""
    return samurai.command(
        cls=Command, usage=usage, help=summary, params=[*parameters, *SHARED], context_settings=_ANY_CASE
    )


@_command(
    N_("samurai play [OPTIONS]"),
    N_("Go straight into a new game."),
    *_setup(),
    _flag("--daily", help=N_("today's game, the same for everyone; it takes no set-up")),
    Option(["--scenario"], type=IntRange(1), metavar="N", help=N_("a scenario of the campaign; it takes no set-up")),
    _flag("--restart", help=N_("start the scenario again, in place of your try in progress")),
    _PLAIN,
)
@click.pass_obj
def play(
    screen_options: ScreenOptions, /, daily: bool, scenario: int | None, restart: bool, plain: bool, **setup: Any
) -> int:
    from samurai_tui.commands.play import run_daily, run_play, run_scenario
    from samurai_tui.commands.shared.setups import SetupOptions

    options = SetupOptions(**setup)
    if daily + bool(scenario) + options.given > 1:
        raise click.UsageError(_("Give only one of --daily, --scenario and a set-up of your own."))
    if restart and not scenario:
        raise click.UsageError(_("--restart goes with --scenario."))
    if scenario:
        return run_scenario(screen_options, scenario, restart=restart, plain=plain)
    return run_daily(screen_options, plain=plain) if daily else run_play(screen_options, options, plain=plain)


@_command(
    N_("samurai load [FILE] [OPTIONS]"),
    N_("Go straight into a saved game; with no FILE, the latest."),
    _file(required=False),
    _PLAIN,
)
@click.pass_obj
def load(screen_options: ScreenOptions, /, file: Path | None, plain: bool) -> int:
    from samurai_tui.commands.load import run_load

    return run_load(screen_options, file, plain=plain)


@_command(N_("samurai replay FILE [OPTIONS]"), N_("Open a saved game in the replay viewer."), _file())
@click.pass_obj
def replay(screen_options: ScreenOptions, /, file: Path) -> int:
    from samurai_tui.commands.replay import run_replay

    return run_replay(screen_options, file)


@_command(
    N_("samurai new FILE [OPTIONS]"),
    N_("Write a new game to a file."),
    _file(),
    *_setup(),
    _flag("--force", help=N_("replace the file if it exists")),
    _JSON,
)
def new(file: Path, force: bool, as_json: bool, **setup: Any) -> int:
    from samurai_tui.commands.new import run_new
    from samurai_tui.commands.shared.setups import SetupOptions

    return run_new(file, SetupOptions(**setup), force=force, as_json=as_json)


@_command(
    N_("samurai show FILE [OPTIONS]"),
    N_("Print a saved game's position."),
    _file(),
    Option(["--as", "house"], metavar=N_("HOUSE"), help=N_("show this house's secrets too")),
    _JSON,
)
def show(file: Path, house: str | None, as_json: bool) -> int:
    from samurai_tui.commands.show import run_show

    return run_show(file, house, as_json=as_json)


@_command(
    N_("samurai forecast FILE --as HOUSE [MOVE] [OPTIONS]"),
    N_("Print what the tokens on the board are likely to do; with MOVE, as if it were played."),
    _file(),
    Argument(["move"], metavar=N_("MOVE"), nargs=-1),
    Option(["--as", "house"], metavar=N_("HOUSE"), required=True, help=N_("work from all that this house may know")),
    _JSON,
)
def forecast(file: Path, move: tuple[str, ...], house: str, as_json: bool) -> int:
    from samurai_tui.commands.forecast import run_forecast

    return run_forecast(file, house, tidy(" ".join(move)), as_json=as_json)


@_command(
    N_("samurai do FILE MOVE... [OPTIONS]"),
    N_(
        'Play moves in a saved game, in plain text. Quote each move, as in "place attack kinai-1"; '
        "or give - to play line by line, also by screen reader."
    ),
    _file(),
    Argument(["moves"], metavar=N_("MOVE"), nargs=-1, required=True),
    _JSON,
)
def do(file: Path, moves: tuple[str, ...], as_json: bool) -> int:
    from samurai_tui.commands.do import run_do

    return run_do(file, moves, as_json=as_json)


@_command(
    N_("samurai lessons [N] [OPTIONS]"),
    N_("Learn the game in plain text, from lesson N on."),
    Argument(["number"], type=IntRange(1), metavar="N", required=False),
)
def lessons(number: int | None) -> int:
    from samurai_tui.commands.plain.lessons import run_lessons

    return run_lessons(number)


@_command(
    N_("samurai host FILE [OPTIONS]"),
    N_("Serve a saved game to friends, or a new one if there is no such FILE, and print a link for each seat."),
    _file(),
    *_setup(),
    Option(
        ["--listen"],
        type=tidy,
        default="127.0.0.1",
        metavar=N_("ADDRESS"),
        help=N_("where to listen: 127.0.0.1 (the default) is this computer only, 0.0.0.0 your network"),
    ),
    Option(["--port"], type=IntRange(0, 65535), metavar="N", help=N_("the port to listen on")),
    Option(["--public-url"], type=tidy, metavar="URL", help=N_("how links begin, behind a tunnel or a proxy")),
    Option(["--cert"], type=path_of, metavar=N_("FILE"), help=N_("a TLS certificate, to serve HTTPS")),
    Option(["--key"], type=path_of, metavar=N_("FILE"), help=N_("the certificate's private key")),
    _flag("--hints", help=N_("allow hints; everyone is told of each one")),
    _flag("--no-forecast", help=N_("show the forecast to nobody")),
    _flag("--anyway", help=N_("host this copy, though the game has a newer one")),
    _flag("--fork", help=N_("host a copy as a game of its own, with new links")),
    Option(
        ["--new-link", "new_links"],
        type=tidy,
        multiple=True,
        metavar=N_("HOUSE|watch"),
        help=N_("replace this link, so that the old one stops working"),
    ),
    Option(
        ["--stand-in", "stand_ins"],
        type=tidy,
        multiple=True,
        metavar=N_("HOUSE[:WHO]"),
        help=N_("let a computer play for someone who has gone: a novice, a veteran (the default) or a master"),
    ),
    _JSON,
)
def host(file: Path, **options: Any) -> int:
    if (options["cert"] is None) != (options["key"] is None):
        raise click.UsageError(_("Give both --cert and --key, or neither."))
    from samurai_tui.commands.host import run_host
    from samurai_tui.commands.shared.setups import SetupOptions

    setup = SetupOptions(*(options.pop(name) for name in SetupOptions._fields))
    return run_host(file, setup, **options)


@_command(
    N_("samurai join LINK [OPTIONS]"),
    N_("Take a seat in a friend's game, with the link that the host sent you."),
    Argument(["link"], type=tidy, metavar="LINK"),
    Option(["--name"], type=tidy, metavar=N_("NAME"), help=N_("your name, for the others at the table")),
    _PLAIN,
    _JSON,
)
@click.pass_obj
def join(screen_options: ScreenOptions, /, link: str, name: str | None, plain: bool, as_json: bool) -> int:
    if plain and as_json:
        raise click.UsageError(_("Give --plain or --json, not both."))
    from samurai_tui.commands.join import run_join

    return run_join(link, screen_options, name=name, plain=plain, as_json=as_json)


@_command(
    N_("samurai simulate --games N [OPTIONS]"),
    N_("Play games between computer players."),
    Option(["--games"], type=IntRange(1), metavar="N", required=True, help=N_("how many games to play")),
    Option(["--jobs"], type=IntRange(1), metavar="N", default="1", help=N_("how many processes play them")),
    *_setup(
        N_("houses in seat order, such as oda:master,mori. WHO is random (the default), novice, veteran or master")
    ),
    _JSON,
)
def simulate(games: int, jobs: int, as_json: bool, **setup: Any) -> int:
    from samurai_tui.commands.shared.setups import SetupOptions, chosen_setup
    from samurai_tui.commands.simulate import run_simulate

    return run_simulate(*chosen_setup(SetupOptions(**setup), default="random"), games, jobs, as_json)


@_command(
    N_("samurai rules [show] [TOPIC] [--rules FILE]\n  or: samurai rules copy [FILE]\n  or: samurai rules check FILE"),
    N_("Read the rules; copy them to a file, to make a board of your own; or check that file."),
    Argument(["words"], nargs=-1),
    _RULES,
)
def rules(words: tuple[str, ...], rules: Path | None) -> int:
    from samurai_tui.commands.rules import run_rules

    return run_rules(words, rules)
