"""The list of lessons. After each one the highlight moves on, and after the last it rests on a first game."""

from collections.abc import Iterator
from functools import partial

from textual import events

from samurai_tui.game.model.setup import Seat, Setup
from samurai_tui.session.opening import fresh_seed, new_session
from samurai_tui.storage.lessons import load_lessons
from samurai_tui.storage.rules_files import load_rules
from samurai_tui.text import symbols
from samurai_tui.text.language import _
from samurai_tui.ui.menu import Row
from samurai_tui.ui.menu_page import MenuPage


class LessonsScreen(MenuPage):
    def __init__(self) -> None:
        super().__init__()
        self._done = self.app.settings.lessons_done

    def heading(self) -> str:
        return _("Lessons")

    def intro(self) -> str:
        return _("Each lesson is one idea, played on the real board. Together they take about ten minutes.")

    def rows(self) -> Iterator[Row]:
        for number, lesson in enumerate(load_lessons(), 1):
            yield Row(
                lesson.id,
                f"{number}. {_(lesson.title)}",
                partial(self.app.open_lesson, lesson),
                value=symbols.TICK * (lesson.id in self._done),
                note=_(lesson.summary),
            )
        note = _("Solo, on easy. Press h for a hint and ? for the rules at any time.")
        yield Row("play", _("Play a first game"), self._play, note=note, divided=True)
        yield Row(
            "rules", _("Rules"), partial(self.app.open_help, topic="overview"), note=_("Every rule, with search.")
        )
        yield Row("back", _("Back"), self.action_back)

    def on_key(self, event: events.Key) -> None:
        """A lesson's number opens it."""
        for number, lesson in enumerate(load_lessons(), 1):
            if event.key == str(number):
                self.reload(lesson.id)
                self.app.open_lesson(lesson)

    def on_screen_resume(self) -> None:
        done = self.app.settings.lessons_done
        if done != self._done:
            self._done = done
            self.reload(self.first_row())

    def first_row(self) -> str:
        return next((lesson.id for lesson in load_lessons() if lesson.id not in self._done), "play")

    def _play(self) -> None:
        rules = load_rules()
        setup = Setup(seats=(Seat(house=rules.solo_houses[0]),), solo="easy", seed=fresh_seed())
        self.app.open_game(new_session(rules, setup))
