"""Wins and best scores, and the deals that the player has seen."""

import hashlib
import json
from contextlib import suppress
from functools import partial
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.game.game import Game
from samurai_tui.game.schema import Count, Flag, Model, Name, validated
from samurai_tui.game.terms import DIFFICULTIES, WHOS, Difficulty, Who
from samurai_tui.storage.own_files import OwnFile

_REMEMBERED: Final = 10_000  # deals, and finished games


class Standing(Model):
    """How humans have done with one house in one kind of game. `houses` counts the rivals too.

    `opponents` is the strongest computer at a table. A shared win counts as a win.
    """

    house: Name
    solo: Difficulty | None
    houses: Count
    opponents: Who | None
    assisted: Flag
    games: Count
    wins: Count
    best: Count


class Records(Model):
    """`deals` and `finished` hold fingerprints, oldest first."""

    standings: tuple[Standing, ...] = ()
    deals: tuple[str, ...] = ()
    finished: tuple[str, ...] = ()


_FILE: Final = OwnFile("records", 1, partial(validated, Records), Records.model_dump)


def note_deal(game: Game) -> bool:
    """Remembers a new game's deal, and says whether it was seen before. Never raises."""
    deal, records = _deal(game), _FILE.peek()
    if records is None:  # left for `note_result` or `load_standings`, which can tell the player
        return False
    if deal in records.deals:
        return True
    with suppress(Fault):
        _FILE.update(lambda now: now.model_copy(update={"deals": (*now.deals, deal)[-_REMEMBERED:]}))
    return False


def note_result(game: Game) -> Fault | None:
    """Counts a finished game once for each human in it. Returns what the player should be told, if anything."""
    if not game.over or not game.setup.humans:
        return None
    try:
        return _FILE.update(lambda records: _with_result(records, game))
    except Fault as fault:
        return fault


def load_standings() -> tuple[list[Standing], Fault | None]:
    """Solo from easy to hard, then tables from small to large; by house within each."""
    records, fault = _FILE.load()
    return sorted(records.standings, key=_kind), fault


def _kind(standing: Standing) -> tuple[int, int, int, str, bool]:
    return (
        DIFFICULTIES.index(standing.solo) if standing.solo else len(DIFFICULTIES),
        standing.houses,
        WHOS.index(standing.opponents or "human"),
        standing.house,
        standing.assisted,
    )


def _fingerprint(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def _deal(game: Game) -> str:
    """All that the shuffles depend on. Leading another house does not make a deal new."""
    setup = game.setup
    return _fingerprint([setup.seed, bool(setup.solo), len(game.board.houses), list(game.board.province_index)])


def _with_result(records: Records, game: Game) -> Records:
    # By the final position, which is the same whether or not the save's history still replays.
    mark = _fingerprint([_deal(game), game.record().snapshot.model_dump()])
    if mark in records.finished:
        return records
    standings = {_kind(standing): standing for standing in records.standings}
    for result in _results(game):
        before = standings.get(_kind(result))
        standings[_kind(result)] = _added(before, result) if before else result
    return records.model_copy(
        update={"standings": tuple(standings.values()), "finished": (*records.finished, mark)[-_REMEMBERED:]}
    )


def _results(game: Game) -> list[Standing]:
    view, setup = game.view(None), game.setup
    strongest = max((seat.who for seat in setup.seats), key=WHOS.index)
    return [
        Standing(
            house=game.board.house(house).name,
            solo=setup.solo,
            houses=len(view.houses),
            opponents=None if strongest == "human" else strongest,
            assisted=game.assisted,
            games=1,
            wins=int(house in view.winners),
            best=view.houses[house].points,
        )
        for house in setup.humans
    ]


def _added(one: Standing, other: Standing) -> Standing:
    return one.model_copy(
        update={"games": one.games + other.games, "wins": one.wins + other.wins, "best": max(one.best, other.best)}
    )
