"""The records. A game enters them with its deal when it starts, and with its result when it ends."""

import hashlib
import json
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.game.game import Game
from samurai_tui.game.model.terms import WHOS
from samurai_tui.storage.files import disk
from samurai_tui.storage.files.json_store import JsonStore
from samurai_tui.storage.records_format import Attempt, PastGame, PlayerStats, Score, Standing
from samurai_tui.storage.save_format import Save, encode
from samurai_tui.storage.scenarios import scenario_of

_MOST_FINGERPRINTS: Final = 10_000  # in each list of them
MOST_PAST_GAMES: Final = 300

_FILE: Final = JsonStore("records", PlayerStats)


def load_records() -> tuple[PlayerStats, Fault | None]:
    """Never raises. The player should see the Fault, which comes only once."""
    return _FILE.load()


def deal_of(game: Game) -> str:
    """A fingerprint of all that the shuffles depend on. Leading another house does not make a deal new."""
    setup = game.setup
    return _fingerprint([setup.seed, bool(setup.solo), len(game.board.houses), list(game.board.province_index)])


def was_dealt_here(game: Game) -> bool:
    return deal_of(game) in _FILE.read()[0].deals


def note_deal(game: Game) -> bool:
    """Remembers a new game's deal, and says whether it was seen before. Never raises."""
    records, fault = _FILE.read()
    if not fault:  # a damaged file is left for whatever can tell the player
        with suppress(Fault):
            _FILE.update(lambda now: _with_deal(now, game))
    is_scenario = game.challenge and game.challenge.kind == "scenario"  # it is meant to be tried again
    return not is_scenario and deal_of(game) in records.deals


def note_result(game: Game) -> Fault | None:
    """Counts a finished game, once. Returns what the player should be told, if anything."""
    if not game.over or not game.setup.humans:
        return None
    past, before = _past_game(game), _FILE.read()[0]
    if _with_result(before, game, past) == before:
        return None
    try:
        notice = _FILE.update(lambda records: _with_result(records, game, past))
    except Fault as fault:
        return fault
    if _is_uncounted(before, game):
        with suppress(Fault, OSError):  # the result matters more than its replay
            past.replay.parent.mkdir(parents=True, exist_ok=True)
            with disk.locked(past.replay):
                disk.replace(past.replay, encode(Save("", None, game.record())))
            for dropped in before.games[: 1 - MOST_PAST_GAMES]:
                dropped.replay.unlink(missing_ok=True)
    return notice


def _fingerprint(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def _day(game: Game) -> date | None:
    with suppress(ValueError):
        if game.challenge and game.challenge.kind == "daily":
            return date.fromisoformat(game.challenge.id)
    return None


def _with(fingerprints: tuple[str, ...], new: str) -> tuple[str, ...]:
    return fingerprints if new in fingerprints else (*fingerprints, new)[-_MOST_FINGERPRINTS:]


def _with_deal(records: PlayerStats, game: Game) -> PlayerStats:
    deal, day = deal_of(game), _day(game)
    return records.model_copy(
        update={
            "deals": _with(records.deals, deal),
            "counted_deals": tuple(other for other in records.counted_deals if other != deal),
            "daily": ({day: Attempt(game=game.id)} if day else {}) | records.daily,
        }
    )


def _past_game(game: Game) -> PastGame:
    view, setup = game.view(None), game.setup
    scenario = scenario_of(game.challenge, view)
    strongest = max((seat.who for seat in setup.seats), key=WHOS.index)
    scores = (
        Score(house=game.board.house(id_).name, points=house.points, human=id_ in setup.humans, won=id_ in view.winners)
        for id_, house in view.houses.items()
    )
    return PastGame(
        id=_fingerprint(game.id),
        finished_at=datetime.now(UTC).replace(microsecond=0),
        kind=game.challenge.kind if game.challenge else "game",
        challenge=game.challenge.id if game.challenge else "",
        board=game.board.rules.name,
        solo=setup.solo,
        rank=setup.rank,
        opponents=None if strongest == "human" else strongest,
        scores=tuple(sorted(scores, key=lambda score: (score.won, score.points), reverse=True)),
        stars=scenario.stars(view, game.assisted) if scenario else 0,
        assisted=game.assisted,
    )


def _is_first_try(records: PlayerStats, game: Game) -> bool:
    attempt = records.daily.get(day) if (day := _day(game)) else None
    return attempt is not None and attempt.awaits(game.id)


def _is_uncounted(records: PlayerStats, game: Game) -> bool:
    """A game's copies share its id, and its forks its deal. A day's game that was begun elsewhere is not this try."""
    if _day(game) and not _is_first_try(records, game):
        return False
    return _fingerprint(game.id) not in records.finished and deal_of(game) not in records.counted_deals


def _with_result(records: PlayerStats, game: Game, past: PastGame) -> PlayerStats:
    changes: dict[str, object] = {}
    if _is_uncounted(records, game):
        changes["finished"] = _with(records.finished, past.id)
        changes["counted_deals"] = _with(records.counted_deals, deal_of(game))
        changes["games"] = (*records.games, past)[-MOST_PAST_GAMES:]
        if past.kind != "scenario":
            changes["standings"] = _with_standings(records.standings, past)
        for house in (score.house for score in past.scores if score.human and score.won and not past.assisted):
            if past.rank and past.rank == records.highest_open_rank(house):
                changes["ranks"] = records.ranks | {house: past.rank}
    if past.kind == "scenario" and past.stars > records.campaign.get(past.challenge, 0):
        changes["campaign"] = records.campaign | {past.challenge: past.stars}
    if _is_first_try(records, game):
        attempt = Attempt(game=game.id, scores=past.scores, assisted=past.assisted)
        changes["daily"] = records.daily | {_day(game): attempt}
    return records.model_copy(update=changes)


def _with_standings(standings: tuple[Standing, ...], past: PastGame) -> tuple[Standing, ...]:
    results = (
        Standing(
            house=score.house,
            solo=past.solo,
            rank=past.rank,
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
