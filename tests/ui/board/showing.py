"""The board alone in an app, and the positions to show on it."""

from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from samurai_tui.game.formats.check_rules import read_rules
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.log import Entry
from samurai_tui.storage.rules_files import load_board
from samurai_tui.storage.saves import SaveFile
from samurai_tui.table.display import Choice, Scene
from samurai_tui.table.inputs import Hover
from samurai_tui.ui.base_app import BaseApp
from samurai_tui.ui.board.context import SceneWidget
from samurai_tui.ui.board.view import BoardView
from samurai_tui.ui.palette import palette_named
from tests.game.scene import Scene as Position
from tests.support import FIVE_HOUSES, make_setup, new_game, play_randomly, rules_data
from tests.ui.driving import Player

# What the table leaves the board of 80x24, 120x36, 160x45 and 200x50.
SIZES = [(80, 20), (120, 30), (160, 39), (200, 44)]


@dataclass(frozen=True)
class SceneOn(Scene):
    """A scene that brings its board along."""

    board: Board | None = None


def offering(keys):
    """A scene's options, from the key of each."""
    return {target: Choice(target, "", key) for target, key in keys.items()}


def scene_of(game, me=None):
    me = me or game.to_act
    log = tuple(Entry(frame.event, frame.effects, 0, 0) for frame in game.frames)
    return SceneOn(game.setup, game.view(me), me, log, len(log), board=game.board)


@cache
def late_game():
    return SaveFile.open(Path(__file__).parent / "late-five-houses.json")[1]


def off_grid_rules():
    """Owari is an island in the middle of Honshu, and two routes join provinces that lie far apart."""
    data = rules_data()
    data["regions"][1]["provinces"][3]["island"] = "x"
    data["map"]["sea_routes"] += [["owari", other] for other in ("kyoto", "ise", "edo", "echigo")]
    data["map"]["sea_routes"] += [["harima", "kaga"], ["kyoto", "edo"]]
    return read_rules(data)


def wide_rules():
    """Ezo lies far to the west, so that no panel finds open sea."""
    data = rules_data()
    for province in data["regions"][3]["provinces"]:
        province["at"][0] -= 10
    data["map"] |= {"borders": [["hizen", "ise"]], "no_borders": [["kyoto", "ise"], ["dewa", "mutsu"]]}
    return read_rules(data)


@cache
def scene_named(name):
    """A position in the second round of planning, on one kind of board."""
    if name == "late":
        return scene_of(late_game())
    seats, rules = {
        "solo": ("oda", None),
        "kyushu": ("oda,mori,takeda", load_board("kyushu")),
        "off-grid": ("oda,mori", off_grid_rules()),
        "wide": ("oda,mori", wide_rules()),
    }[name]
    return scene_of(play_randomly(new_game(seats, rules=rules), lambda game: game.view(None).round == 2))


def position(seats=FIVE_HOUSES):
    return Position(seats)


def scene_at(made, seats=FIVE_HOUSES, **attention):
    """The public view of a position made by hand."""
    return SceneOn(make_setup(seats), made.view, board=made.board, **attention)


class BoardApp(BaseApp):
    def __init__(self, scene, palette):
        super().__init__(ascii_only=not palette.half_cells, language="en")
        self.board, self.heard = BoardView(scene.board, scene, palette), []

    def compose(self):
        yield self.board

    def on_pointed(self, message):
        if not isinstance(message.input, Hover):
            self.heard.append(message.input)


class Onlooker(Player):
    @property
    def board(self):
        return self.app.board

    async def show(self, scene):
        self.board.show(scene, self.board.paint_context.palette)
        await self.app.settled()
        await self.settle()

    async def freeze(self, progress):
        """Holds the scene's motion at a point."""
        self.board._start_motion(None)
        self.board._progress = progress
        await self.show(self.board.scene)

    def cells(self):
        """By row, each cell's glyph and style."""
        return [[(glyph, style) for text, style, _ in strip for glyph in text] for strip in self.strips]

    def words_of(self, target):
        """What is drawn on a target, its rows joined by a line break."""
        drawn = {
            cell + part.region.offset for part in self.board.query(SceneWidget) for cell in part.canvas.cells_of(target)
        }
        cells = {cell for cell in drawn if self.board.target_at(cell) == target}
        rows = ("".join(glyph for x, glyph in enumerate(line) if (x, y) in cells) for y, line in enumerate(self.lines))
        return "\n".join(row for row in rows if row)


@asynccontextmanager
async def showing(scene, size=SIZES[0], palette="dark", half_cells=True):
    app = BoardApp(scene, palette_named(palette, half_cells))
    async with app.run_test(size=size) as pilot:
        onlooker = Onlooker(pilot)
        await onlooker.until(lambda: "Era" in onlooker.text)
        yield onlooker
