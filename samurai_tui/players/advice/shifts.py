"""Where two sets of playouts end differently, and which of the house's other tokens brings that about."""

from collections.abc import Mapping

from samurai_tui.game.model.state import NONE
from samurai_tui.game.queries.forecast import NOBODY, NOTABLE, Outlook, Shift
from samurai_tui.players.advice.playouts import Course, Playouts


def shifts(before: Mapping[str, Outlook], after: Mapping[str, Outlook], house: str) -> tuple[Shift, ...]:
    """The notable changes, the largest first: in each place that of `house` if it has one, or else an enemy's."""
    found = []
    for place, old in before.items():
        changes = [
            Shift(
                place=place,
                house=each,
                before=old.chances.get(each, 0),
                after=after[place].chances.get(each, 0),
                held=each == old.now,
            )
            for each in dict.fromkeys((house, *old.chances, *after[place].chances))
            if each != NOBODY and old != after[place]
        ]
        if notable := [shift for shift in changes if shift.size >= NOTABLE]:
            found.append(max(notable, key=lambda shift: (shift.house == house, shift.size)))
    return tuple(sorted(found, key=lambda shift: -shift.size))


def deciding_slot(playouts: Playouts, shift: Shift, before: Course, after: Course) -> int:
    """The slot in whose turn most of a province's shift comes about, or NONE for the rest of a turn of Planning."""
    start = playouts.masked.state
    province, house = start.board.province_index[shift.place], start.board.house_index[shift.house]
    way, growth = 1 if shift.after > shift.before else -1, dict[int, int]()
    for course, sign in ((after, way), (before, -way)):
        held = 0
        for turns in zip(*course, strict=True):
            was, held = held, sum(playouts.decoder[turn.codes[province]].ruler == house for turn in turns)
            growth[turns[0].slot] = growth.get(turns[0].slot, 0) + sign * (held - was)
    return max(growth, key=growth.__getitem__)


def other_token(playouts: Playouts, slot: int, *courses: Course) -> str | None:
    """The slot's id, if a token that the house laid earlier, and can see, acts there in every course."""
    start = playouts.masked.state
    token = None if slot == NONE else start.slots[slot]
    if not (token and token.house == start.actor and start.actor in playouts.masked.known):
        return None
    acts = (any(turn.slot == slot and turn.state.slots[slot] == token for turn in course[0][1:]) for course in courses)
    return start.board.slots[slot].id if all(acts) else None
