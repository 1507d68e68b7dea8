"""What a terminal would show after every update that the app has sent, against what a full repaint would show."""

from rich.cells import cell_len

from samurai_tui.ui.board.painted import Painted


class Cells(dict):
    """Each cell's character and look, by column and row."""

    def draw(self, console, update):
        x = y = 0
        for text, style, control in console.render(update):
            if control:
                _move_to, x, y = control[0]
            elif text != "\n":
                look = style and (style.color, style.bgcolor, style.bold, style.underline, style.reverse)
                for character in text:
                    self[x, y] = character, look
                    if cell_len(character) == 2:
                        self.pop((x + 1, y), None)
                    x += cell_len(character)


class TerminalCopy:
    def __init__(self, app):
        self._app, self._shown, self._size = app, Cells(), app.size
        display = app._display

        def watched(screen, update):
            if app.size != self._size:  # a terminal keeps nothing that can be relied on
                self._shown, self._size = Cells(), app.size
            if update is not None and not app._batch_count:
                self._shown.draw(app.console, update)
            display(screen, update)

        app._display = watched
        self._shown.draw(app.console, self._full_repaint())

    def _full_repaint(self):
        app = self._app
        for screen in (*app._background_screens, app.screen):
            for widget in (screen, *screen.query("*")):
                if isinstance(widget, Painted):
                    widget.repaint()
                widget.refresh()
        return app.screen._compositor.render_update(full=True, screen_stack=app._background_screens)

    def stale_rows(self):
        """For each row that differs, its text on the terminal and in a full repaint."""
        shown, right = dict(self._shown), Cells()
        right.draw(self._app.console, self._full_repaint())

        def text(cells, y):
            return "".join(cells.get((x, y), "?")[0] for x in range(self._size.width))

        rows = sorted({y for (x, y), cell in right.items() if shown.get((x, y)) != cell})
        return {y: (text(shown, y), text(right, y)) for y in rows}
