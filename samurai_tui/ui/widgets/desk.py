"""The foot of the table: what is asked, the buttons, what the selected choice would bring, and the keys."""

from textual.geometry import Region

from samurai_tui.text import symbols
from samurai_tui.text.provinces import province_line
from samurai_tui.ui.canvas import Canvas, Line, Pen, shorten, width_of, wrap
from samurai_tui.ui.play.scene import Button, Scene
from samurai_tui.ui.widgets.key_bar import paint_keys
from samurai_tui.ui.widgets.scenic import Scenic
from samurai_tui.ui.widgets.stacks import kind_symbol, present, stack


class DeskWidget(Scenic):
    """Words are never cut: a long preview takes the line of the keys."""

    def depends_on(self, scene: Scene) -> object:
        return (
            scene.prompt,
            scene.curtain,
            scene.detail,
            scene.buttons,
            scene.selected,
            scene.lit,
            scene.actions,
            scene.status,
        )

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        palette, width = self.palette, canvas.width - 2
        paint_keys(canvas, palette, scene.actions)
        y = int(canvas.height > 5)
        if y:
            canvas.write(0, 0, "─" * canvas.width, Pen(palette.rule))
        if scene.curtain:
            y = self._draw_banner(canvas, scene, y)
        else:
            # In a lesson on the smallest screen, the lesson's words stand in for the prompt.
            if scene.prompt and canvas.height > 4:
                y = self._draw_prompt(canvas, scene, y) + (canvas.height > 7)
            if scene.buttons or scene.selected_province:
                y = self._draw_choices(canvas, scene, y) + (canvas.height > 7)
        last = canvas.height - 1
        lines = (self._detail if scene.prompt or scene.curtain else self._story)(scene, width, last - y)
        if y + len(lines) > last:
            canvas.fill(Region(0, last, canvas.width, 1), self.ground())
        elif scene.status:
            canvas.right(canvas.width - 8 * bool(scene.actions), last, [(f" {scene.status} ", self.cursor())])
        canvas.lines(1, y, lines)

    def _draw_banner(self, canvas: Canvas, scene: Scene, y: int) -> int:
        """The curtain: the board above it stays in everyone's sight."""
        assert scene.view.to_act
        pen, area, (whose, warning) = (
            scene.heraldry.solid(scene.view.to_act),
            Region(0, y, canvas.width, 2),
            scene.curtain,
        )
        canvas.fill(area, pen)
        canvas.mark(area, scene.buttons[0].target)
        canvas.write(1, y, whose, pen)
        x = canvas.write(1, y + 1, warning, pen._replace(bold=False))
        canvas.write(x + 2, y + 1, f" {scene.buttons[0].label} ", Pen(self.palette.accent, self.palette.paper, True))
        return y + 2

    def _draw_prompt(self, canvas: Canvas, scene: Scene, y: int) -> int:
        pen, house = Pen(self.palette.ink, bold=True), scene.view.to_act
        x, room = 1, canvas.width - width_of([(scene.prompt, pen)]) - 4
        if house and not scene.inspection and room > 0:
            player = scene.heraldry.players.get(house) if room >= 4 else None
            badge = f" {shorten(player, room)} " if player else scene.heraldry.badge(house)[0]
            x = canvas.write(1, y, badge, scene.heraldry.solid(house)) + 1
        return canvas.lines(x, y, scene.heraldry.paragraph(scene.prompt, canvas.width - x, pen))

    def _draw_choices(self, canvas: Canvas, scene: Scene, y: int) -> int:
        if scene.inspection or not any(target.kind == "province" for target in scene.lit):
            return self._draw_buttons(canvas, scene, y)
        end = canvas.width - 1
        for button in scene.buttons:
            line = self._button(scene, button, "d", " ")
            end = canvas.right(end, y, line)
            canvas.mark(Region(end, y, width_of(line), 1), button.target)
        if province := scene.selected_province:
            canvas.line(1, y, self._province(scene, province, end - 2))
        return y + 1

    def _draw_buttons(self, canvas: Canvas, scene: Scene, y: int) -> int:
        """Padding goes first, then the numbers; after that the buttons take another line."""
        for numbered, padding in ((True, " "), (True, ""), (False, " "), (False, "")):
            lines = [
                self._button(scene, button, str(number) if numbered and len(scene.buttons) > 1 else "", padding)
                for number, button in enumerate(scene.buttons, 1)
            ]
            if sum(width_of(line) + 1 for line in lines) < canvas.width:
                break
        x = 1
        for button, line in zip(scene.buttons, lines, strict=True):
            if x + width_of(line) > canvas.width:
                x, y = 1, y + 1
            canvas.mark(Region(x, y, width_of(line), 1), button.target)
            x = canvas.line(x, y, line) + 1
        return y + 1

    def _button(self, scene: Scene, button: Button, key: str, padding: str) -> Line:
        palette = self.palette
        if button.target == scene.selected or (button.target.kind == "inspect" and button.target in scene.lit):
            pen = key_pen = self.cursor()
        elif button.enabled:
            pen, key_pen = Pen(palette.ink, palette.raised), Pen(palette.accent, palette.raised, bold=True)
        else:
            pen = key_pen = Pen(palette.faint)
        edges = "[]" if palette.colourless and padding and button.enabled else (padding, padding)
        return [(edges[0] + (key and f"{key} "), key_pen), (button.label + edges[1], pen)]

    def _province(self, scene: Scene, province: str, width: int) -> Line:
        """In words if they fit, and otherwise every stack as the map draws it."""
        pen = Pen(self.palette.faint)
        words = scene.heraldry.sentence(province_line(scene.board, scene.view, province, width), pen)
        if width_of(words) <= width:
            return words
        line = [(f"{kind_symbol(scene, province)}{shorten(scene.board.province(province).name, 16)}:", pen)]
        for house in present(scene, province):
            line += [(" ", pen), stack(scene, province, house)]
        return line

    def _detail(self, scene: Scene, width: int, room: int) -> list[Line]:
        """The first part whole, and as many more as fit."""
        pen = Pen(self.palette.alert if scene.alarmed else self.palette.ink)
        parts = list(scene.detail)
        while len(parts) > 1 and len(wrap(" ".join(parts), width)) > room:
            parts.pop()
        return scene.heraldry.paragraph(" ".join(parts), width, pen) if parts else []

    def _story(self, scene: Scene, width: int, room: int) -> list[Line]:
        """The latest event in bold, under those before it."""
        lines: list[Line] = []
        for text in reversed(scene.detail):
            pen = Pen(self.palette.faint) if lines else Pen(self.palette.ink, bold=True)
            first, *rest = scene.heraldry.paragraph(text, width - 2, pen)
            if lines and len(lines) + 1 + len(rest) > room:
                break
            lead = ("  " if lines else f"{symbols.POINTER} ", Pen(self.palette.accent))
            lines[:0] = [[lead, *first], *([("  ", pen), *line] for line in rest)]
        return lines
