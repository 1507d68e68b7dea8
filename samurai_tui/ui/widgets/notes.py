"""The chronicle, and a player's notes on hands, covers and rivals."""

from collections.abc import Iterator

from textual.geometry import Region

from samurai_tui.text import names, symbols
from samurai_tui.text.language import _
from samurai_tui.ui.canvas import Canvas, Line, Pen, Target
from samurai_tui.ui.palette import Palette
from samurai_tui.ui.play.scene import Scene
from samurai_tui.ui.widgets.scenic import Scenic


def chronicle_lines(scene: Scene, palette: Palette, width: int, most: int | None = None) -> list[Line]:
    """The latest lines, oldest first. A bar in the margin marks what happened since the player's last move."""
    lines: list[Line] = []
    for entry in scene.chronicle.latest_first():
        pen = Pen(palette.accent if entry.heading else palette.ink if entry.fresh else palette.faint)
        margin = ("┃" if entry.fresh else " ", Pen(palette.accent))
        paragraph = scene.heraldry.paragraph(entry.text, width - 2, pen)
        if most is not None and lines and len(lines) + len(paragraph) > most:
            break
        lines[:0] = [[margin, (" " * bool(number), pen), *line] for number, line in enumerate(paragraph)]
    return lines


class ChronicleWidget(Scenic):
    def depends_on(self, scene: Scene) -> object:
        return scene.chronicle

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        self.heading(canvas, _("Chronicle"))
        canvas.mark(Region(0, 0, canvas.width, canvas.height), Target("action", "chronicle"))
        canvas.lines(0, 1, chronicle_lines(scene, self.palette, canvas.width, canvas.height - 1))


class NotesWidget(Scenic):
    """As many whole notes as fit, the most useful first. The boards have them all."""

    def depends_on(self, scene: Scene) -> object:
        return scene.me

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        lines: list[Line] = []
        for note in _notes(scene):
            paragraph = scene.heraldry.paragraph(note, canvas.width, Pen(self.palette.faint))
            if len(lines) + len(paragraph) <= canvas.height:
                lines += paragraph
        for y, line in enumerate(lines, canvas.height - len(lines)):
            canvas.right(canvas.width, y, line)
        canvas.mark(Region(0, 0, canvas.width, canvas.height), Target("action", "boards"))


def _notes(scene: Scene) -> Iterator[str]:
    board, view = scene.board, scene.view
    mine = view.houses[scene.me] if scene.me else None
    rivals = {names.house_name(board, id_): house for id_, house in view.houses.items() if house.rival}
    for name, rival in rivals.items():
        if rival.next_region:
            yield _("{house}'s next card: {region}").format(house=name, region=board.region(rival.next_region).name)
    if mine and mine.hand:
        yield _("Your Destiny: {regions}").format(regions=", ".join(board.region(card).name for card in mine.hand))
    if mine and not mine.rival and view.phase == "planning" and view.round == 2:
        open_ = [id_ for id_, house in view.houses.items() if id_ != scene.me and not house.covered]
        if open_:
            yield _("Next cover: {price}").format(price=names.resources(mine.cover_price))
            yield _("Can be covered: {houses}").format(houses=", ".join(names.house_name(board, id_) for id_ in open_))
    if mine and mine.tokens and view.phase == "resolution":
        left = (f"{names.order_name(o)}\u00a0{symbols.TIMES}{mine.tokens.count(o)}" for o in dict.fromkeys(mine.tokens))
        yield _("Your tokens: {tokens}").format(tokens=", ".join(left))
    for age in range(1, 1 + max((len(rival.played) for rival in rivals.values()), default=0)):
        for name, rival in rivals.items():
            if age <= len(rival.played):
                card = ", ".join(board.province(province).name for province in rival.played[-age])
                yield _("{house} played: {card}").format(house=name, card=card)
