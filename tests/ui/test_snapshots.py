"""The main screens, cell for cell. After a change, look at the game itself, then run pytest with --snapshot-update."""

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from samurai_tui.game.formats.snapshot import Snapshot
from samurai_tui.game.game import Game
from samurai_tui.table import curtain
from samurai_tui.table.inputs import Target
from samurai_tui.ui.pages.scores.score_chart import ScoreChart
from tests.support import FIVE_HOUSES, new_game, play_randomly
from tests.ui.driving import CLICK, playing


class ScreenFile(SingleFileSnapshotExtension):
    _file_extension = "txt"
    _write_mode = WriteMode.TEXT


def picture(strips):
    """The glyphs, then a letter for each cell's style, then what the letters stand for. A diff of it can be read."""
    styles = {}

    def letter(style):
        name = f"{style.color and style.color.name} on {style.bgcolor and style.bgcolor.name}" + " bold" * bool(
            style.bold
        )
        return styles.setdefault(name + " underline" * bool(style.underline), chr(0x100 + len(styles)))

    colours = ["".join(letter(style) * len(text) for text, style, _control in strip) for strip in strips]
    key = [f"{mark} {name}" for name, mark in styles.items()]
    return "\n".join([*(strip.text + "|" for strip in strips), "", *colours, "", *key, ""])


def at(seats, era, action):
    def there(game):
        view = game.view(None)
        return (view.era, view.asked.action, view.to_act) == (era, action, "oda")

    return play_randomly(new_game(seats), there)


def crowded():
    """All five houses in Owari, with Archers besieging a castle, and two Generals."""
    game = new_game(FIVE_HOUSES)
    position = game.record().snapshot.model_dump()
    owari = position["provinces"]["owari"]
    owari["castle"] = "mori"
    for number, (name, house) in enumerate(position["houses"].items()):
        owari["armies"][name] = {"samurai": 6 - number, "archer": number % 4}
        house["dojo"]["barracks"] = number
        house["general"] = "owari" if number < 2 else None
    return Game(game.board.rules, game.setup, Snapshot.model_validate(position))


SCREENS = {
    "title": (lambda: None, []),
    "set-up": (lambda: None, ["down", "enter"]),
    "five-house-curtain": (lambda: new_game(FIVE_HOUSES), []),
    "five-house-opening": (lambda: new_game(FIVE_HOUSES), ["enter"]),
    "crowded": (crowded, [Target("province", "owari")]),
    "planning": (lambda: at("oda", 2, "place"), ["enter"]),
    "end-of-turn": (lambda: at("oda", 2, "train"), []),
    "dojo": (lambda: at("oda", 2, "train"), ["left"]),
    "resolution": (lambda: at("oda", 2, "recruit"), []),
    "score": (lambda: at("oda", 3, "place"), ["f"]),
    "boards": (lambda: at("oda", 3, "place"), ["b"]),
    "emperor": (lambda: play_randomly(new_game(FIVE_HOUSES)), []),
}


@pytest.mark.parametrize("size", ["80x24", "120x36"])
@pytest.mark.parametrize("screen", SCREENS)
async def test_screen(screen, size, snapshot, monkeypatch):
    for pause in ("_QUIET", "_FIRST_REPEAT"):
        monkeypatch.setattr(curtain, pause, 0)
    make, keys = SCREENS[screen]
    async with playing(make(), tuple(map(int, size.split("x")))) as player:
        for key in keys:
            if isinstance(key, Target):
                await player.mouse(CLICK, *player.app.screen.query_one("BoardView").locate(key), button=3)
            else:
                await player.press(key)
        await player.until(lambda: all(chart.turns for chart in player.app.screen.query(ScoreChart)))
        await player.until_forecast()
        assert picture(player.strips) == snapshot.use_extension(ScreenFile)
