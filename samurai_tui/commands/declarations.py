"""Each command with its arguments, options and help. A command imports its code only when it runs."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

import click
from click import Option

from samurai_tui.commands import screens
from samurai_tui.commands.parameters import JSON, PLAIN, RULES, flag, save_file, setup_options
from samurai_tui.commands.process.streams import path_of, tidy
from samurai_tui.commands.screens import ScreenOptions
from samurai_tui.commands.translated import Argument, Command, MainCommand
from samurai_tui.commands.values import count, port_number
from samurai_tui.text.language import N_, _

COMMANDS: Final[dict[str, Command]] = {}


def _command(usage: str, summary: str, *parameters: click.Parameter) -> Callable[[Callable[..., int]], Command]:
    """Declares the decorated function as the command of its name."""

    def declare(run: Callable[..., int]) -> Command:
        COMMANDS[run.__name__] = Command(usage, name=run.__name__, callback=run, params=[*parameters], help=summary)
        return COMMANDS[run.__name__]

    return declare


menu: Final = MainCommand(
    COMMANDS,
    name="samurai",
    callback=click.pass_obj(screens.open_menu),
    usage=N_("samurai [COMMAND] [OPTIONS]"),
    help=N_("Small Samurai Empires: Rise of Tokugawa. With no command, opens the main menu."),
    epilog=N_("Each command has its own --help. SAMURAI_HOME names one folder for saves and settings."),
)


@_command(
    N_("samurai play [OPTIONS]"),
    N_("Go straight into a new game."),
    *setup_options(),
    flag("--daily", help=N_("today's game, the same for everyone; it takes no set-up")),
    Option(["--scenario"], type=count, metavar="N", help=N_("a scenario of the campaign; it takes no set-up")),
    PLAIN,
)
@click.pass_obj
def play(screen_options: ScreenOptions, /, daily: bool, scenario: int | None, plain: bool, **setup: Any) -> int:
    from samurai_tui.commands.play import run_daily, run_play, run_scenario
    from samurai_tui.commands.setups import SetupOptions

    options = SetupOptions(**setup)
    if daily + bool(scenario) + options.given > 1:
        raise click.UsageError(_("Give only one of --daily, --scenario and a set-up of your own."))
    if scenario:
        return run_scenario(screen_options, scenario, plain=plain)
    return run_daily(screen_options, plain=plain) if daily else run_play(screen_options, options, plain=plain)


@_command(
    N_("samurai load [FILE] [OPTIONS]"),
    N_("Go straight into a saved game; with no FILE, the latest."),
    save_file(required=False),
    PLAIN,
)
@click.pass_obj
def load(screen_options: ScreenOptions, /, file: Path | None, plain: bool) -> int:
    from samurai_tui.commands.play import run_load

    return run_load(screen_options, file, plain=plain)


@_command(N_("samurai replay FILE [OPTIONS]"), N_("Open a saved game in the replay viewer."), save_file())
@click.pass_obj
def replay(screen_options: ScreenOptions, /, file: Path) -> int:
    from samurai_tui.commands.play import run_replay

    return run_replay(screen_options, file)


@_command(
    N_("samurai new FILE [OPTIONS]"),
    N_("Write a new game to a file."),
    save_file(),
    *setup_options(),
    flag("--force", help=N_("replace the file if it exists")),
    JSON,
)
def new(file: Path, force: bool, as_json: bool, **setup: Any) -> int:
    from samurai_tui.commands.files import run_new
    from samurai_tui.commands.setups import SetupOptions

    return run_new(file, SetupOptions(**setup), force=force, as_json=as_json)


@_command(
    N_("samurai show FILE [OPTIONS]"),
    N_("Print a saved game's position."),
    save_file(),
    Option(["--as", "house"], metavar=N_("HOUSE"), help=N_("show this house's secrets too")),
    JSON,
)
def show(file: Path, house: str | None, as_json: bool) -> int:
    from samurai_tui.commands.files import run_show

    return run_show(file, house, as_json=as_json)


@_command(
    N_("samurai do FILE MOVE... [OPTIONS]"),
    N_("Play moves in a saved game, in plain text."),
    save_file(),
    Argument(
        ["moves"],
        N_('a move in quotes, such as "place attack kinai-1"; or - to play line by line, also by screen reader'),
        metavar=N_("MOVE"),
        nargs=-1,
        required=True,
    ),
    JSON,
)
def do(file: Path, moves: tuple[str, ...], as_json: bool) -> int:
    from samurai_tui.commands.files import run_do

    return run_do(file, moves, as_json=as_json)


@_command(
    N_("samurai lessons [N] [OPTIONS]"),
    N_("Learn the game in plain text."),
    Argument(["number"], N_("the lesson to start at"), type=count, metavar="N", required=False),
)
def lessons(number: int | None) -> int:
    from samurai_tui.commands.plain.lessons import run_lessons

    return run_lessons(number)


@_command(
    N_("samurai host FILE [OPTIONS]"),
    N_("Serve a game to friends, and print a link for each seat."),
    Argument(["file"], N_("the save; a new game if there is no such file"), type=path_of, metavar=N_("FILE")),
    *setup_options(),
    Option(
        ["--listen"],
        type=tidy,
        default="127.0.0.1",
        metavar=N_("ADDRESS"),
        help=N_("where to listen: 127.0.0.1 (the default) is this computer only, 0.0.0.0 your network"),
    ),
    Option(["--port"], type=port_number, metavar="N", help=N_("the port to listen on")),
    Option(["--public-url"], type=tidy, metavar="URL", help=N_("how links begin, behind a tunnel or a proxy")),
    Option(["--cert"], type=path_of, metavar=N_("FILE"), help=N_("a TLS certificate, to serve HTTPS")),
    Option(["--key"], type=path_of, metavar=N_("FILE"), help=N_("the certificate's private key")),
    flag("--hints", help=N_("allow hints; everyone is told of each one")),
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
    JSON,
)
def host(file: Path, **options: Any) -> int:
    if (options["cert"] is None) != (options["key"] is None):
        raise click.UsageError(_("Give both --cert and --key, or neither."))
    from samurai_tui.commands.host import run_host
    from samurai_tui.commands.setups import SetupOptions

    setup = SetupOptions(*(options.pop(name) for name in SetupOptions._fields))
    return run_host(file, setup, **options)


@_command(
    N_("samurai join LINK [OPTIONS]"),
    N_("Take a seat in a friend's game."),
    Argument(["link"], N_("the link that the host sent you"), type=tidy, metavar="LINK"),
    PLAIN,
    JSON,
)
@click.pass_obj
def join(screen_options: ScreenOptions, /, link: str, plain: bool, as_json: bool) -> int:
    if plain and as_json:
        raise click.UsageError(_("Give --plain or --json, not both."))
    from samurai_tui.commands.join import run_join

    return run_join(link, screen_options, plain=plain, as_json=as_json)


@_command(
    N_("samurai simulate --games N [OPTIONS]"),
    N_("Play games between computer players."),
    Option(["--games"], type=count, metavar="N", required=True, help=N_("how many games to play")),
    Option(["--jobs"], type=count, metavar="N", default="1", help=N_("how many processes play them")),
    *setup_options(
        N_("houses in seat order, such as oda:master,mori. WHO is random (the default), novice, veteran or master")
    ),
    JSON,
)
def simulate(games: int, jobs: int, as_json: bool, **setup: Any) -> int:
    from samurai_tui.commands.setups import SetupOptions, chosen_setup
    from samurai_tui.commands.simulate import run_simulate

    return run_simulate(*chosen_setup(SetupOptions(**setup), default="random"), games, jobs, as_json)


@_command(
    N_("samurai rules [show] [TOPIC] [--rules FILE]\n  or: samurai rules copy [FILE]\n  or: samurai rules check FILE"),
    N_("Read the rules, or make and check a board of your own."),
    Argument(
        ["words"],
        N_(
            "show prints the rules, or those on a topic. copy writes a commented rules file to edit, "
            "by default in your rules folder. check finds the mistakes in an edited one"
        ),
        metavar="show|copy|check",
        nargs=-1,
    ),
    RULES,
)
def rules(words: tuple[str, ...], rules: Path | None) -> int:
    from samurai_tui.commands.rules import run_rules

    return run_rules(words, rules)
