"""The list of lessons. After each one the cursor moves on, and after the last it rests on a first game."""

from functools import partial

from samurai_tui.game.game import Game
from samurai_tui.game.lesson import Lesson
from samurai_tui.game.setup import Seat, Setup
from samurai_tui.storage.lessons import load_lessons
from samurai_tui.storage.rules_files import load_rules
from samurai_tui.text import symbols
from samurai_tui.text.language import _
from samurai_tui.ui.canvas import Canvas, Pen, wrap
from samurai_tui.ui.play.tutor import Tutor
from samurai_tui.ui.screens.page import MenuPage, centred
from samurai_tui.ui.screens.setup import fresh_seed
from samurai_tui.ui.widgets.menu import Menu, Row


class LessonsScreen(MenuPage):
    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu(self._rows, self._next_row())

    def _next_row(self) -> str:
        done = self.samurai.settings.lessons_done
        return next((lesson.id for lesson in load_lessons() if lesson.id not in done), "play")

    def _rows(self) -> list[Row]:
        done = self.samurai.settings.lessons_done
        lessons = [
            Row(
                lesson.id,
                f"{number}. {_(lesson.title)}",
                partial(self._open, lesson),
                value=symbols.TICK * (lesson.id in done),
                note=_(lesson.summary),
            )
            for number, lesson in enumerate(load_lessons(), 1)
        ]
        note = _("Solo, on easy. Press h for a hint and ? for the rules at any time.")
        play = Row("play", _("Play a first game"), self._play, note=note, gap=True)
        return [*lessons, play, Row("back", _("Back"), self.close)]

    def _open(self, lesson: Lesson) -> None:
        def passed() -> None:
            app.change_settings(lessons_done=tuple(dict.fromkeys((*app.settings.lessons_done, lesson.id))))
            self.menu.selected = self._next_row()
            app.close_table(tutor)

        app = self.samurai
        tutor = Tutor(app, lesson, passed)
        app.open_table(tutor)

    def _play(self) -> None:
        rules = load_rules()
        setup = Setup(seats=(Seat(house=rules.solo_houses[0]),), solo="easy", seed=fresh_seed())
        self.samurai.new_game(Game(rules, setup))

    def paint(self, canvas: Canvas) -> None:
        area = centred(self.paint_frame(canvas, _("Lessons")), 60, 18)
        text = _("Each lesson is one idea, played on the real board. Together they take about ten minutes.")
        canvas.lines(area.x + 2, area.y, ([(line, Pen(self.palette.accent))] for line in wrap(text, area.width - 2)))
        self.paint_menu(canvas, area.shrink((3, 0, 0, 0)))
