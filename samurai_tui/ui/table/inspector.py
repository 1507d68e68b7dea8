"""A free cursor over provinces, slots, houses and influence tracks."""

from dataclasses import replace
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.game.queries.view import View
from samurai_tui.text.language import N_, _
from samurai_tui.text.reference import inspection
from samurai_tui.text.reference.provinces import inspect_province
from samurai_tui.ui.board.cursor import step_cursor
from samurai_tui.ui.board.scene import Scene
from samurai_tui.ui.board.target import Target
from samurai_tui.ui.table.display import Choice, Display

KINDS: Final = {"province": N_("Provinces"), "slot": N_("Slots"), "house": N_("Houses"), "region": N_("Influence")}


def describe(board: Board, view: View, target: Target) -> tuple[str, ...]:
    """A title, then sentences."""
    inspect = {
        "province": inspect_province,
        "slot": inspection.inspect_slot,
        "house": inspection.inspect_house,
        "region": inspection.inspect_track,
    }[target.kind]
    return tuple(inspect(board, view, target.id))


def provinces_around(board: Board, view: View, target: Target | None) -> frozenset[str]:
    """What to light on the map for a target: a province's neighbours, a region, a house's lands."""
    if target is None:
        return frozenset()
    if target.kind == "house":
        return frozenset(id_ for id_, province in view.provinces.items() if province.ruler == target.id)
    if target.kind == "province":
        numbers = board.province(target.id).neighbours
    elif target.kind == "slot":
        numbers = board.regions[board.slot(target.id).region].provinces
    else:
        numbers = board.region(target.id).provinces
    return frozenset(board.card_ids(numbers))


class Inspector:
    def __init__(self, board: Board, start: Target | None) -> None:
        self._board = board
        self.target = start if start and start.kind in KINDS else self._all("province")[len(board.provinces) // 3]

    def _all(self, kind: str) -> list[Target]:
        board = self._board
        ids = {"province": board.province_index, "slot": board.slot_index, "house": board.house_index}
        return [Target(kind, id_) for id_ in ids.get(kind, board.region_index)]

    def step(self, dx: int, dy: int) -> None:
        self.target = step_cursor(self._board, self._all(self.target.kind), self.target, dx, dy)

    def turn_to(self, kind: str) -> None:
        self.target = self._all(kind)[0]

    def next_kind(self) -> None:
        kinds = list(KINDS)
        self.turn_to(kinds[(kinds.index(self.target.kind) + 1) % len(kinds)])

    def display(self, under: Display) -> Display:
        board, target, old = self._board, self.target, under.scene
        scene = Scene(board, old.setup, old.view, old.me, old.log, old.fresh_from, changed=old.changed)
        return Display(
            replace(
                scene,
                selected=target,
                spotlight=provinces_around(board, old.view, target),
                inspection=describe(board, old.view, target),
            ),
            prompt=_("Inspecting: the arrows move the cursor, and Tab changes what it moves over."),
            choices=tuple(
                Choice(Target("inspect", kind), _(label), str(number), marked=kind == target.kind)
                for number, (kind, label) in enumerate(KINDS.items(), 1)
            ),
            lesson=under.lesson,
            goal=under.goal,
            actions=frozenset({"back", "next_kind", "select", "inspect", "help", "quit"}),
        )
