"""Inspecting: a free cursor over provinces, slots, houses and influence tracks."""

from collections.abc import Collection
from dataclasses import replace
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.terms import ORDERS
from samurai_tui.game.queries.view import View
from samurai_tui.table.cursor import ARROWS, step_cursor
from samurai_tui.table.display import Choice, Display, Scene
from samurai_tui.table.inputs import Act, Click, Drag, Drop, Hover, Input, Key, Target, TargetKind
from samurai_tui.text.language import N_, _
from samurai_tui.text.reference import inspection
from samurai_tui.text.reference.provinces import inspect_province

KINDS: Final[dict[TargetKind, str]] = {
    "province": N_("Provinces"),
    "slot": N_("Slots"),
    "house": N_("Houses"),
    "region": N_("Influence"),
}


def _ids(board: Board) -> dict[TargetKind, Collection[str]]:
    return {
        "province": board.province_index,
        "slot": board.slot_index,
        "house": board.house_index,
        "region": board.region_index,
        "card": board.region_index,
        "order": ORDERS,
    }


def is_on_board(board: Board, target: Target) -> bool:
    """False for a place, a house or an order that this game does not have."""
    return target.id in _ids(board).get(target.kind, (target.id,))


def describe(board: Board, view: View, target: Target) -> tuple[str, ...]:
    """A title, then sentences, for a target of one of the `KINDS`."""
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

    def _all(self, kind: TargetKind) -> list[Target]:
        return [Target(kind, id_) for id_ in _ids(self._board)[kind]]

    @staticmethod
    def wants(event: Input) -> bool:
        return isinstance(event, Act | Key | Click | Hover | Drag | Drop)

    def take(self, event: Input) -> bool:
        """False if the input ends the inspecting."""
        kinds = list(KINDS)
        match event:
            case Act(action) if action in ARROWS:
                self.target = step_cursor(self._board, self._all(self.target.kind), self.target, *ARROWS[action])
            case Act("next_kind"):
                self.target = self._all(kinds[(kinds.index(self.target.kind) + 1) % len(kinds)])[0]
            case Click(Target() as target) if target.kind in KINDS:
                self.target = target
            case Act("select" | "back" | "erase" | "inspect") | Click(None):
                return False
            case Key(pressed) | Click(pressed):
                for kind, button in zip(kinds, self._buttons(), strict=True):
                    if pressed in (button.key, button.target):
                        self.target = self._all(kind)[0]
        return True

    def _buttons(self) -> tuple[Choice, ...]:
        return tuple(
            Choice(Target("inspect", kind), _(label), str(number), marked=kind == self.target.kind)
            for number, (kind, label) in enumerate(KINDS.items(), 1)
        )

    def display(self, under: Display, description: tuple[str, ...]) -> Display:
        board, target, old = self._board, self.target, under.scene
        scene = Scene(old.setup, old.view, old.me, old.log, old.fresh_from, changed=old.changed)
        return Display(
            "inspecting",
            replace(
                scene,
                selected=target,
                spotlight=provinces_around(board, old.view, target),
                inspection=description,
                forecast=old.forecast,
                goal=old.goal,
            ),
            prompt=_("Inspecting: the arrows move the cursor, and Tab changes what it moves over."),
            choices=self._buttons(),
            lesson=under.lesson,
            goal=under.goal,
            actions=frozenset({"back", "erase", "next_kind", "select", "inspect", *ARROWS}),
            room=under.room,
        )
