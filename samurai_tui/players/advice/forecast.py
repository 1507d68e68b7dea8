"""Works out the forecast of a round, by counting what happens in its playouts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Final, Self

from samurai_tui.game.content.scenario import Scenario
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import DONE, Move, Place
from samurai_tui.game.model.position import Armies, ProvinceFacts
from samurai_tui.game.model.state import NONE, State
from samurai_tui.game.queries.forecast import NOBODY, Deed, Forecast, ForecastStep, Outlook, counted, deeds_of
from samurai_tui.game.queries.view import View
from samurai_tui.players.advice.playouts import WORLDS, Course, Playouts, Turn
from samurai_tui.players.advice.shifts import deciding_slot, other_token, shifts
from samurai_tui.players.evaluation.context import Checkpoint, never_cancel

# The partial forecast rests on so many playouts.
_FIRST_WORLDS: Final = 6
# So many forecasts of one view are kept, for a selection that comes back.
_MOST_KEPT: Final = 16
# A token's deed is shown if it happens in at least this share of the playouts.
_LIKELY_DEED: Final = 1 / 3

_Played = dict[int, list[Turn]]  # by world


class Forecaster:
    """The forecasts of one view, with and without a move. Making one costs nothing: the work is done when asked.

    `moves` must be legal, one after another, for the house to act. A checkpoint may raise, to cancel.
    In a `scenario`, the houses play for its goal and against it.
    """

    def __init__(self, board: Board, view: View, scenario: Scenario | None = None) -> None:
        self._board, self._view, self._scenario = board, view, scenario
        self._playouts: Playouts | None = None
        self._known: dict[tuple[tuple[Move, ...], int], Forecast] = {}
        self._nothing: tuple[Move, ...] = (DONE,) if view.asked and not view.asks_a_secret else ()
        # These playouts are kept, since every move is measured against one or the other.
        self._baselines: dict[tuple[Move, ...], _Played] = {self._nothing: {}, (): {}}

    def forecast(self, moves: Sequence[Move] = (), checkpoint: Checkpoint = never_cancel) -> Forecast:
        return self._forecast(tuple(moves), WORLDS, {}, checkpoint)

    def forecasts(self, moves: Sequence[Move] = (), checkpoint: Checkpoint = never_cancel) -> Iterator[Forecast]:
        """A partial forecast soon, unless the whole one is known already, and then the whole one."""
        played: _Played = {}
        if (tuple(moves), WORLDS) not in self._known:
            yield self._forecast(tuple(moves), _FIRST_WORLDS, played, checkpoint)
        yield self._forecast(tuple(moves), WORLDS, played, checkpoint)

    def _forecast(self, moves: tuple[Move, ...], worlds: int, played: _Played, checkpoint: Checkpoint) -> Forecast:
        if known := self._known.get((moves, worlds)):
            return known
        playouts = self._playouts = self._playouts or Playouts(self._board, self._view, self._scenario, checkpoint)
        course = self._course(playouts, moves, worlds, played, checkpoint)
        found = _summarize(playouts, course, checkpoint)
        if moves and (house := self._view.to_act):
            # Passing is measured against the best use of what is passed up.
            instead = () if moves == self._nothing else self._nothing
            without = self._forecast(instead, worlds, {}, checkpoint)
            other = self._course(playouts, instead, worlds, {}, checkpoint)
            found = found.model_copy(
                update={
                    "moves": tuple(map(str, moves)),
                    "deeds": placing_deeds(course, checkpoint) if isinstance(moves[0], Place) else (),
                    "shifts": tuple(
                        shift.model_copy(
                            update={"by": other_token(playouts, deciding_slot(playouts, shift, other, course), course)}
                        )
                        for shift in shifts(without.provinces, found.provinces, house)
                    ),
                    "lead_shifts": shifts(without.leads, found.leads, house),
                }
            )
        if len(self._known) >= _MOST_KEPT:
            self._known = {key: kept for key, kept in list(self._known.items()) if key[0] == self._nothing}
        self._known[moves, worlds] = found
        return found

    def _course(
        self, playouts: Playouts, moves: tuple[Move, ...], worlds: int, played: _Played, checkpoint: Checkpoint
    ) -> Course:
        played = self._baselines.get(moves, played)
        for world in range(worlds):
            if world not in played:
                checkpoint()
                played[world] = playouts.play(world, moves, checkpoint)
        return [played[world] for world in range(worlds)]


def placing_deeds(course: Course, checkpoint: Checkpoint) -> tuple[Deed, ...]:
    """What the playouts make of a placing: its neutral action, and then its order."""
    now = course[0][0]
    own_turn = next(turns for turns in zip(*course, strict=True) if turns[0].slot == now.state.slot)
    return counted((*deeds_of(now.events), *_likely_deeds(own_turn, checkpoint)))


def _summarize(playouts: Playouts, played: Course, checkpoint: Checkpoint) -> Forecast:
    """The forecast that some playouts of the same moves give."""
    board, odds = playouts.masked.state.board, playouts.token_odds()
    tally, steps = Tally(playouts), []
    for turns in zip(*played, strict=True):
        tally.count(turns, checkpoint)
        if (slot := turns[0].slot) != NONE and (token := turns[0].state.slots[slot]):
            steps.append(
                ForecastStep.model_construct(
                    slot=board.slots[slot].id,
                    house=board.houses[token.house],
                    order=None if slot in odds else token.order,
                    provinces=tally.provinces.copy(),
                    leads=tally.leads.copy(),
                    pieces=tally.pieces.copy(),
                    deeds=_likely_deeds(turns, checkpoint),
                )
            )
    return Forecast(
        provinces=tally.provinces,
        leads=tally.leads,
        steps=tuple(steps),
        tokens={
            board.slots[slot].id: dict(sorted(chances.items(), key=lambda each: -each[1]))
            for slot, chances in odds.items()
        },
        playouts=len(played),
        partial=len(played) < WORLDS,
    )


def _likely_deeds(turns: Sequence[Turn], checkpoint: Checkpoint) -> tuple[Deed, ...]:
    """The commonest way that one turn goes, without the deeds that are rare among all its ways."""
    ways: Counter[tuple[Deed, ...]] = Counter()
    for events, times in Counter(tuple(turn.events) for turn in turns).items():
        checkpoint()
        ways[deeds_of(events)] += times
    seen: Counter[tuple[str, str]] = Counter()
    for deeds, times in ways.items():
        seen.update(dict.fromkeys([(deed.kind, deed.province) for deed in deeds], times))
    commonest = max((deeds for deeds in ways if deeds), key=ways.__getitem__, default=())
    chances = [(deed, seen[deed.kind, deed.province] / len(turns)) for deed in commonest]
    return tuple(replace(deed, chance=chance) for deed, chance in chances if chance >= _LIKELY_DEED)


class Tally:
    """The outlook of each province and region, kept up to date from one turn of the playouts to the next."""

    def __init__(self, playouts: Playouts) -> None:
        self._board, self._decoder = playouts.masked.state.board, playouts.decoder
        self._names = (*self._board.houses, NOBODY)
        self._now = [self._names[self._decoder[code].ruler] for code in playouts.context.codes]
        self._codes: dict[int, tuple[int, ...]] = {}
        self._rulers: dict[int, list[str]] = {}
        self.provinces: dict[str, Outlook] = {}
        self.leads: dict[str, Outlook] = {}
        self.pieces: dict[str, ProvinceFacts] = {}

    def count(self, turns: Sequence[Turn], checkpoint: Checkpoint) -> Self:
        board, names, changed = self._board, self._names, []
        for number, codes in enumerate(zip(*(turn.codes for turn in turns), strict=True)):
            if codes != self._codes.get(number):
                checkpoint()
                province, rulers = board.provinces[number], [names[self._decoder[code].ruler] for code in codes]
                outlook = self.provinces[province.id] = _outlook(self._now[number], rulers)
                likeliest = outlook.likeliest
                usual = Counter(code for code, ruler in zip(codes, rulers, strict=True) if ruler == likeliest)
                self.pieces[province.id] = _pieces(turns[codes.index(usual.most_common(1)[0][0])].state, number)
                self._codes[number], self._rulers[number] = codes, rulers
                changed.append(province.region)
        for region in (board.regions[number] for number in dict.fromkeys(changed)):
            leaders = map(_leader, zip(*(self._rulers[number] for number in region.provinces), strict=True))
            self.leads[region.id] = _outlook(_leader(tuple(self._now[number] for number in region.provinces)), leaders)
        return self


def _outlook(now: str, outcomes: Iterable[str]) -> Outlook:
    counts = Counter(outcomes)
    ranked, total = sorted(counts, key=lambda name: (-counts[name], name != now, name)), counts.total()
    return Outlook(now=now, chances={name: counts[name] / total for name in ranked})


@lru_cache(maxsize=4096)
def _leader(rulers: tuple[str, ...]) -> str:
    """The house that controls more of these provinces than any other."""
    held = Counter(ruler for ruler in rulers if ruler != NOBODY).most_common(2)
    return held[0][0] if len(held) == 1 or (held and held[0][1] > held[1][1]) else NOBODY


def _pieces(state: State, province: int) -> ProvinceFacts:
    owner = state.castles[province]
    return ProvinceFacts(
        resource=state.tiles[province],
        castle=None if owner == NONE else state.houses[owner].id,
        armies={
            house.id: Armies(samurai=house.samurai[province], archer=house.archers[province])
            for house in state.houses
            if house.samurai[province] or house.archers[province]
        },
    )
