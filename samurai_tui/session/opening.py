"""The ways in which a session starts: a new game, or a saved one."""

import secrets
from pathlib import Path

from samurai_tui.game.formats.saved_game import Challenge
from samurai_tui.game.formats.snapshot import Snapshot
from samurai_tui.game.game import Game
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.setup import Setup
from samurai_tui.session.session import Session
from samurai_tui.storage.links import refuse_if_held
from samurai_tui.storage.records import note_deal
from samurai_tui.storage.saves import SaveFile


def fresh_seed() -> int:
    """As wide as the generator, so that nobody can try every seed against what is public."""
    return secrets.randbits(64)


def new_session(
    rules: Rules,
    setup: Setup,
    file: SaveFile | None = None,
    *,
    records: bool = True,
    challenge: Challenge | None = None,
    origin: Snapshot | None = None,
    known_deal: bool = False,
) -> Session:
    """A deal that the player has seen before counts as assisted.

    With a `file`, the game is run on to a human's decision and written now, or a Fault is raised. Without one, it gets
    a new file in the saves folder when it is first saved.
    """
    game = Game(rules, setup, origin)
    game.challenge, game.known_deal = challenge, known_deal
    session = Session(game, file or SaveFile.fresh(), records=records)
    if file:
        session.run_on()
        session.save()  # first, since only a game that was written has shown its deal
    if records and setup.humans and note_deal(game):
        game.assisted = True
        if file:
            session.save()
    return session


def open_session(path: Path, *, records: bool = True) -> Session:
    """A saved game, to be played. Raises a Fault that names the file: Hosted, if a host is its writer."""
    file, game = SaveFile.open(path)
    refuse_if_held(game.record(), path)
    return Session(game, file, saved=True, records=records)


def read_session(path: Path) -> Session:
    """A saved game, even a hosted one, in a session that writes nothing. Raises a Fault that names the file."""
    return Session(SaveFile.open(path)[1], records=False)
