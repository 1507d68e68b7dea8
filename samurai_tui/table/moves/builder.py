"""Turns the legal moves into a few small choices on the map, the slots and the buttons."""

from collections.abc import Sequence
from functools import cache

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import Step
from samurai_tui.game.model.terms import Army
from samurai_tui.game.queries.marches import armies_of, marches_from
from samurai_tui.game.queries.view import View
from samurai_tui.table.cursor import step_cursor
from samurai_tui.table.inputs import Target
from samurai_tui.table.moves.party import Party
from samurai_tui.table.moves.plans import END, Plan, Route, price_of, route_of


class MoveBuilder:
    """One decision, half made: `chosen` so far, and the `options` that can come next.

    The cursor starts on `near` if that is on offer and free.
    """

    def __init__(self, board: Board, view: View, routes: dict[Route, Plan], near: Target | None = None) -> None:
        self._board, self._view, self._plans = board, view, routes
        # Steps that are pointed at grow into marches.
        self.marching = any(isinstance(plan[0], Step) and route[-1].kind != "move" for route, plan in routes.items())
        self.can_stop = (END,) in self._plans
        self._marches = cache(self._find_marches)
        self.party: Party | None = None
        self._stages: list[Route] = [()]
        self._first_options = [option for option in self._next(()) if option != END]
        if len(self._first_options) == 1 and self.plan_for(self._first_options[0]) is None:
            self._stages = [self._extended(self._first_options[0])]
        self._enter(near)

    @property
    def chosen(self) -> Route:
        return self._stages[-1]

    @property
    def can_go_back(self) -> bool:
        return len(self._stages) > 1

    @property
    def draggable(self) -> frozenset[Target]:
        """The armies that can move, or the orders that can be laid."""
        return frozenset(target for target in self._first_options if self.marching or target.kind == "order")

    # What lies ahead

    def _find_marches(self, origin: str, armies: tuple[Army, ...]) -> dict[Route, Plan]:
        marches = marches_from(self._board, self._view, origin, armies).values()
        return {route_of(march.moves): march.moves for march in marches}

    def _ahead(self, start: Route) -> dict[Route, Plan]:
        plans = self._plans
        if self.marching and start and start != (END,):
            plans = self._marches(start[0].id, self._party_from(start[0]).armies)
        return {route: plan for route, plan in plans.items() if route[: len(start)] == start}

    def _party_from(self, origin: Target) -> Party:
        return self.party if self.party and origin in self.chosen else Party.at(self._view, origin.id)

    def _next(self, start: Route) -> list[Target]:
        options = list(dict.fromkeys(route[len(start)] for route in self._ahead(start) if len(route) > len(start)))
        if self.marching and len(start) == 1 and options:
            options += self._party_from(start[0]).options
        return options

    def _extended(self, target: Target) -> Route:
        """A question with one answer is skipped, unless it is there to show a price."""
        route = (END,) if target == END else (*self.chosen, target)
        while len(options := self._next(route)) == 1:
            plan = self._ahead(route).get((*route, *options))
            if options[0].kind in ("pay", "province", "move") and plan and self._spends(plan):
                break
            route = (*route, *options)
        return route

    def plans_through(self, target: Target) -> list[Plan]:
        return list(self._ahead((END,) if target == END else (*self.chosen, target)).values())

    def plan_for(self, target: Target) -> Plan | None:
        """The whole move, if choosing `target` completes one."""
        route = self._extended(target)
        return self._ahead(route).get(route)

    def _spends(self, plan: Plan) -> bool:
        return any(price_of(self._board, self._view, plan))

    def pays(self, target: Target) -> bool:
        """Whether choosing `target` spends resources there and then."""
        plan = self.plan_for(target)
        return plan is not None and self._spends(plan)

    # Choosing

    def _enter(self, near: Target | None = None) -> None:
        self.party = self._party_from(self.chosen[0]) if self.marching and self.chosen else None
        self.options = self._next(self.chosen)
        if self.can_stop and not self.can_go_back and END not in self.options:
            self.options.append(END)
        self.selected = self._first_among(self.options, near)

    def _first_among(self, options: Sequence[Target], near: Target | None = None) -> Target:
        """A free option if there is one, and an empty slot rather than a token to cover."""
        asked = self._view.asked
        return min(
            options,
            key=lambda option: (
                (option != END and bool(asked and not asked.free)) or self._costs(option),
                option.kind == "slot" and self._view.slots[option.id] is not None,
                option != near or option == END,
            ),
        )

    def _costs(self, option: Target) -> bool:
        """Whether every move through it spends resources."""
        if self.marching and not self.chosen:
            return False  # one step costs the same from anywhere
        return all(map(self._spends, self.plans_through(option)))

    def step(self, dx: int, dy: int) -> None:
        """Left and right stay among the orders, and up and down lead from them to the slots."""
        among_orders = dx and self.selected.kind == "order"
        options = [option for option in self.options if option.kind == "order" or not among_orders]
        self.selected = step_cursor(self._board, options, self.selected, dx, dy)

    def select_among(self, options: Sequence[Target]) -> None:
        """The next of these options, if one of them is selected already."""
        if self.selected in options:
            self.selected = options[(options.index(self.selected) + 1) % len(options)]
        else:
            self.selected = self._first_among(options)

    def choose(self, target: Target) -> Plan | None:
        """Takes one of the options. Returns the move once it is whole."""
        if self.party and target in self.party.options:
            self.party = self.party.changed_by(target)
            self._enter(self.selected if self.selected.kind == "province" else None)
        elif plan := self.plan_for(target):
            return plan
        else:
            self._stages.append(self._extended(target))
            self._enter()
        return None

    def back(self) -> bool:
        """False at the first stage."""
        if not self.can_go_back:
            return False
        left = self._stages.pop()
        self._enter()
        self.selected = left[len(self.chosen)]
        return True

    def restart(self) -> None:
        while self.back():
            pass

    def start_with(self, target: Target) -> None:
        """Drops what has been chosen, unless it starts with this army or order already."""
        if self.chosen[:1] != (target,):
            self.restart()
            if target in self.options and self.plan_for(target) is None:
                self.choose(target)

    def restore(self, chosen: Route, selected: Target | None) -> None:
        """Goes as far along a route as is on offer, short of a whole move."""
        self.restart()
        for number, target in enumerate(chosen):
            if number == len(self.chosen) and target in self.options and self.plan_for(target) is None:
                self.choose(target)
        if selected and selected in self.options:
            self.selected = selected

    def offers(self, plan: Plan) -> bool:
        route = route_of(plan)
        if isinstance(plan[0], Step):
            return self.marching and route in self._marches(route[0].id, armies_of(plan))
        return self._plans.get(route) == plan

    def lead_to(self, plan: Plan) -> None:
        """Leaves a move that it `offers` one Enter away."""
        self.restart()
        route = route_of(plan)
        while route != (END,):
            if self.party:
                self.party = self.party.of(armies_of(plan))
                self._enter()
            self.selected = route[len(self.chosen)]
            if self.plan_for(self.selected):
                return
            self.choose(self.selected)
        self.selected = END
