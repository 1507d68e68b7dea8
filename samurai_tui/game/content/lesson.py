"""A lesson: a prepared position on the real engine, and the steps that a learner is led through."""

from collections import Counter
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Any

from pydantic import Field

from samurai_tui.game.formats.snapshot import Snapshot
from samurai_tui.game.game import Game
from samurai_tui.game.model.moves import Move, parse_move
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.schema import Count, Flag, Id, Model
from samurai_tui.game.model.setup import Setup


class Stack(Model):
    province: Id
    house: Id
    samurai: Count = 0
    archer: Count = 0
    castle: Flag = False


class Detour(Model):
    """What to say about a legal move that the step did not ask for."""

    moves: tuple[str, ...] = ("*",)
    say: str


class LessonStep(Model):
    """It ends with one of `moves`, the action `press`, or an event of the kind `watch`; failing those, with Enter.

    Moves are patterns of the notation. With `whole_turn`, they are taken until the turn is over. With `march`,
    they are the steps of one march, which must be made whole. `plain` stands in for `say` in plain text.
    """

    say: str
    plain: str = ""
    touch: str = ""  # for a finger, where `plain` tells what to type
    march: Flag = False
    moves: tuple[str, ...] = ()
    whole_turn: Flag = False
    detours: tuple[Detour, ...] = ()
    press: str = ""
    watch: str = ""
    spotlight: tuple[Id, ...] = ()

    @property
    def march_moves(self) -> tuple[Move, ...]:
        return tuple(move for text in self.moves if (move := parse_move(text)))

    def accepts(self, moves: Move | Sequence[Move]) -> bool:
        moves = moves if isinstance(moves, Sequence) else [moves]
        if self.march:
            return tuple(moves) == self.march_moves
        return (len(moves) == 1 or self.whole_turn) and all(_matches(move, self.moves) for move in moves)

    def answer_to(self, move: Move) -> str | None:
        return next((detour.say for detour in self.detours if _matches(move, detour.moves)), None)


def _matches(move: Move, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(str(move), pattern) for pattern in patterns)


class Lesson(Model):
    """Each round has only `placements` tokens, to keep it short. The other house plays `replies`, then passes.

    After the deal, each house of `hands` gets those cards, and `opening` is played unseen. Then `stacks` replace all
    pieces on the map, and `houses` sets facts such as `food`.
    """

    id: Id
    title: str
    summary: str
    setup: Setup
    placements: tuple[Count, Count]
    hands: dict[Id, tuple[Id, ...]] = Field(default_factory=dict)
    opening: tuple[str, ...] = ()
    stacks: tuple[Stack, ...] = ()
    houses: dict[Id, dict[str, Any]] = Field(default_factory=dict)
    replies: tuple[str, ...] = ()
    steps: tuple[LessonStep, ...]

    def game(self, rules: Rules) -> Game:
        short = rules.model_copy(update={"placements": dict.fromkeys(rules.placements, self.placements)})
        game = Game(short, self.setup)
        if not self.opening:
            return game
        game = Game(short, self.setup, Snapshot.model_validate(self._dealt(_position(game))))
        for move in self.opening:
            game.play(move)
        return Game(short, self.setup, Snapshot.model_validate(self._arranged(_position(game), short)))

    def _dealt(self, position: dict[str, Any]) -> dict[str, Any]:
        """The cards of `hands` change places with those that were dealt, in the deck if the board draws from one."""
        deck = Counter(position["destiny_deck"])
        for house, hand in self.hands.items():
            deck.update(position["houses"][house]["hand"])
            deck.subtract(hand)
            position["houses"][house]["hand"] = hand
        return position | {"destiny_deck": tuple(deck.elements())} if position["destiny_deck"] else position

    def _arranged(self, position: dict[str, Any], rules: Rules) -> dict[str, Any]:
        for province in position["provinces"].values():
            province["armies"] = {}
        for stack in self.stacks:
            province = position["provinces"][stack.province]
            province["armies"][stack.house] = {"samurai": stack.samurai, "archer": stack.archer}
            if stack.castle:
                province["castle"] = stack.house
        for id_, house in position["houses"].items():
            house.update(self.houses.get(id_, {}))
            house["dojo"]["barracks"] = rules.pieces.samurai - sum(s.samurai for s in self.stacks if s.house == id_)
        return position


def _position(game: Game) -> dict[str, Any]:
    return game.record().snapshot.model_dump()
