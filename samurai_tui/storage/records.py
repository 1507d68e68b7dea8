"""The records. A game enters them with its deal when it starts, and with its result when it ends."""

import hashlib
import json
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.game.game import Game
from samurai_tui.game.model.terms import WHOS
from samurai_tui.storage.files.json_store import JsonStore
from samurai_tui.storage.records_format import Attempt, PastGame, PlayerStats, Score, Standing
from samurai_tui.storage.saves import SaveFile
from samurai_tui.storage.scenarios import scenario_of

_MOST_FINGERPRINTS: Final = 10_000  # of deals, and of finished games
MOST_PAST_GAMES: Final = 300

_FILE: Final = JsonStore("records", PlayerStats)


def load_records() -> tuple[PlayerStats, Fault | None]:
    """Never raises. The player should see the Fault, which comes only once."""
    return _FILE.load()


def load_standings() -> tuple[list[Standing], Fault | None]:
    records, fault = load_records()
    return sorted(records.standings, key=lambda standing: standing.kind), fault


def note_deal(game: Game) -> bool:
    """Remembers a new game's deal, and says whether it was seen before. Never raises."""
    if game.challenge and game.challenge.kind == "scenario":  # it is meant to be tried again
        return False
    deal, (records, fault) = _deal(game), _FILE.read()
    if not fault:  # a damaged file is left for whatever can tell the player
        with suppress(Fault):
            _FILE.update(lambda now: _with_deal(now, deal, _day(game)))
    return deal in records.deals


def note_result(game: Game) -> Fault | None:
    """Counts a finished game, once. Returns what the player should be told, if anything."""
    if not game.over or not game.setup.humans:
        return None
    past, before = _past_game(game), _FILE.read()[0]
    if _with_result(before, past, _day(game)) == before:
        return None
    try:
        notice = _FILE.update(lambda records: _with_result(records, past, _day(game)))
    except Fault as fault:
        return fault
    with suppress(Fault, OSError):  # the result matters more than its replay
        past.replay.parent.mkdir(parents=True, exist_ok=True)
        SaveFile.at(past.replay).write(game.record())  # refused if this game was counted before
        for dropped in before.games[: 1 - MOST_PAST_GAMES]:
            dropped.replay.unlink(missing_ok=True)
    return notice


def _fingerprint(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def _deal(game: Game) -> str:
    """All that the shuffles depend on. Leading another house does not make a deal new."""
    setup = game.setup
    return _fingerprint([setup.seed, bool(setup.solo), len(game.board.houses), list(game.board.province_index)])


def _day(game: Game) -> date | None:
    with suppress(ValueError):
        if game.challenge and game.challenge.kind == "daily":
            return date.fromisoformat(game.challenge.id)
    return None


def _with_deal(records: PlayerStats, deal: str, day: date | None) -> PlayerStats:
    deals = records.deals if deal in records.deals else (*records.deals, deal)[-_MOST_FINGERPRINTS:]
    return records.model_copy(update={"deals": deals, "daily": ({day: Attempt()} if day else {}) | records.daily})


def _past_game(game: Game) -> PastGame:
    view, setup = game.view(None), game.setup
    scenario = scenario_of(game.challenge, view)
    strongest = max((seat.who for seat in setup.seats), key=WHOS.index)
    scores = (
        Score(house=game.board.house(id_).name, points=house.points, human=id_ in setup.humans, won=id_ in view.winners)
        for id_, house in view.houses.items()
    )
    return PastGame(
        # By the final position, which is the same whether or not the save's history still replays.
        id=_fingerprint([_deal(game), game.record().snapshot.model_dump()]),
        finished_at=datetime.now(UTC).replace(microsecond=0),
        kind=game.challenge.kind if game.challenge else "game",
        challenge=game.challenge.id if game.challenge else "",
        board=game.board.rules.name,
        solo=setup.solo,
        opponents=None if strongest == "human" else strongest,
        scores=tuple(sorted(scores, key=lambda score: (score.won, score.points), reverse=True)),
        stars=scenario.stars(view, game.assisted) if scenario else 0,
        assisted=game.assisted,
    )


def _with_result(records: PlayerStats, past: PastGame, day: date | None) -> PlayerStats:
    changes: dict[str, object] = {}
    if past.id not in records.finished:
        changes["finished"] = (*records.finished, past.id)[-_MOST_FINGERPRINTS:]
        changes["games"] = (*records.games, past)[-MOST_PAST_GAMES:]
        if past.kind != "scenario":
            changes["standings"] = _with_standings(records.standings, past)
    if past.kind == "scenario" and past.stars > records.campaign.get(past.challenge, 0):
        changes["campaign"] = records.campaign | {past.challenge: past.stars}
    if day and not records.daily.get(day, Attempt()).scores:
        changes["daily"] = records.daily | {day: Attempt(scores=past.scores, assisted=past.assisted)}
    return records.model_copy(update=changes)


def _with_standings(standings: tuple[Standing, ...], past: PastGame) -> tuple[Standing, ...]:
    results = (
        Standing(
            house=score.house,
            solo=past.solo,
            houses=len(past.scores),
            opponents=past.opponents,
            assisted=past.assisted,
            games=1,
            wins=int(score.won),
            best=score.points,
        )
        for score in past.scores
        if score.human
    )
    by_kind: dict[object, Standing] = {}
    for standing in (*standings, *results):
        before = by_kind.get(standing.kind)
        by_kind[standing.kind] = _added(before, standing) if before else standing
    return tuple(by_kind.values())


def _added(one: Standing, other: Standing) -> Standing:
    return other.model_copy(
        update={"games": one.games + other.games, "wins": one.wins + other.wins, "best": max(one.best, other.best)}
    )
