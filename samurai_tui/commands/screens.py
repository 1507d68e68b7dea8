"""The commands that open the screens: the menu, `play`, `load` and `replay`."""

import os
from argparse import Namespace
from pathlib import Path

from samurai_tui.commands import streams
from samurai_tui.commands.setups import chosen_setup
from samurai_tui.faults import Fault
from samurai_tui.game.game import Game
from samurai_tui.storage.folders import saves_folder
from samurai_tui.storage.library import latest_save
from samurai_tui.storage.saves import SaveFile
from samurai_tui.text.language import explain


def open_screens(options: Namespace) -> int:
    try:
        save, game = _chosen_game(options)
    except Fault as fault:
        if streams.is_terminal():
            raise
        streams.complain(explain(fault))
    if not streams.is_terminal():
        raise Fault(
            "The screens need a terminal, and input or output is not one. "
            "To play in plain text, run `samurai new FILE`, then `samurai do FILE -`."
        )

    from samurai_tui.ui.launch import run

    return run(game, save, replay=options.command == "replay", ascii_only=options.ascii, language=options.lang)


def _chosen_game(options: Namespace) -> tuple[SaveFile | None, Game | None]:
    if options.command is None:
        return None, None
    if options.command == "play":
        return None, Game(*chosen_setup(options))
    path = _found(options.file) if options.file else latest_save()
    if path is None:
        raise Fault(
            "There is no saved game of yours in {folder}. Start one with `samurai play`.", folder=saves_folder()
        )
    return SaveFile.open(path)


def _found(path: Path) -> Path:
    """A bare name that is not in the working folder may be one in the saves folder."""
    places = [path, saves_folder() / path, saves_folder() / f"{path}.json"] if len(path.parts) == 1 else []
    return next(filter(os.path.lexists, places), path)
