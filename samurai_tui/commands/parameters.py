"""The arguments and options that several commands share."""

from typing import Final

from click import Option

from samurai_tui.commands.process.streams import path_of
from samurai_tui.commands.translated import Argument
from samurai_tui.commands.values import one_of, whole_number
from samurai_tui.game.model.terms import DIFFICULTIES
from samurai_tui.text.language import N_


def flag(*names: str, help: str) -> Option:
    return Option(names, is_flag=True, help=help)


def save_file(required: bool = True) -> Argument:
    return Argument(["file"], N_("the save"), type=path_of, metavar=N_("FILE"), required=required)


JSON: Final = flag("--json", "as_json", help=N_("print JSON, for scripts"))
PLAIN: Final = flag("--plain", help=N_("play in plain text, also by screen reader"))
RULES: Final = Option(
    ["--rules"],
    type=path_of,
    metavar=N_("NAME|FILE"),
    help=N_("the board: classic (the default), sengoku, kyushu, or a rules file"),
)
_SEATS_HELP: Final = N_(
    "houses in seat order, such as oda,mori:veteran,takeda. "
    "WHO is human (the default), random, novice, veteran or master"
)


def setup_options(seats_help: str = _SEATS_HELP) -> list[Option]:
    """The fields of `SetupOptions`."""
    solo_help = N_("the solo game, against the rivals. One seat, or none, means --solo normal")
    return [
        Option(["--seats"], metavar=N_("HOUSE[:WHO],..."), help=seats_help),
        Option(["--solo"], type=one_of(DIFFICULTIES), metavar="|".join(DIFFICULTIES), help=solo_help),
        flag("--new-region", help=N_("add the northern region; five houses always do")),
        flag("--no-dojo", help=N_("play without training")),
        Option(["--seed"], type=whole_number, metavar="N", help=N_("the same seed gives the same deal")),
        RULES,
    ]
