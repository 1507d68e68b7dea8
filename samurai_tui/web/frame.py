"""What a tab's page shows at one moment, and what has changed in it since the last."""

import json
from dataclasses import asdict, replace
from typing import Final

from samurai_tui import __version__
from samurai_tui.game.model.events import Revealed
from samurai_tui.session.ending import ending_of
from samurai_tui.storage.lessons import load_lessons
from samurai_tui.table.room import watching
from samurai_tui.table.table import Table
from samurai_tui.text import names
from samurai_tui.text.language import language
from samurai_tui.text.reference.rulebook import chapter_for
from samurai_tui.web import sheets
from samurai_tui.web.finished import CHART
from samurai_tui.web.painter import Painter
from samurai_tui.web.tab import News, Tab
from samurai_tui.web.templates import macro
from samurai_tui.web.words import goal, words

Offer = tuple[str, dict[str, str], str]  # a button's label, the message that it sends, and its classes

_NAME_CHARACTERS: Final = 24


class Frames:
    """A frame has the page's `parts` by the ids of their elements, the state that its script needs, and the news."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab
        self._painters: dict[Table, Painter] = {}
        self._sent_parts: dict[str, str] = {}
        self._sent_state: dict[str, object] = {}
        self._last_asked: tuple[str, ...] = ()

    def next(self) -> str | None:
        """The message that brings the page up to date, unless it is."""
        tab = self._tab
        self._painters = {table: self._painters.get(table) or Painter(table.board) for table in {tab.table, tab.game}}
        parts, state, news = self._parts(), self._state(), self._news()
        new_parts = {id_: html for id_, html in parts.items() if self._sent_parts.get(id_) != html}
        new_state = {name: value for name, value in state.items() if self._sent_state.get(name) != value}
        self._sent_parts, self._sent_state = parts, state
        if not (new_parts or new_state or news != News()):
            return None
        return json.dumps({"type": "show", "parts": new_parts, **new_state, **asdict(news)}, ensure_ascii=False)

    @property
    def _painter(self) -> Painter:
        return self._painters[self._tab.table]

    def _parts(self) -> dict[str, str]:
        tab, painter = self._tab, self._painter
        display, room = tab.table.display, tab.room
        scene = display.scene
        if display.mode == "choosing" and scene.motion and any(isinstance(e, Revealed) for e in scene.motion.events):
            scene = replace(scene, motion=None)  # it is of the token before the one that asks
        step = scene.forecast.step if scene.forecast else None
        steps_back = bool(scene.chosen or step) or display.mode == "inspecting"
        selected = scene.options.get(scene.selected) if scene.selected and scene.selected_id("province") else None
        role = words().watching if tab.house is None and tab.table is tab.game else ""
        status = names.sentences(role, display.status)
        note = status if display.mode == "waiting" else role
        watchers = watching(room.watchers) if room.watchers else ""
        return painter.board_parts(scene) | {
            "question": macro("question.question", painter, display, self._offers(), note),
            "tools": painter.draw("question.tools", display.actions, steps_back, room.unread),
            "keys": painter.draw("question.keys", display.actions, status),
            "controls": painter.draw("question.controls", display.actions, step, tab.armed, selected),
            "company": self._painters[tab.game].draw("question.company", room.players, watchers),
            "lines": painter.draw("question.lines", room.chat),
            "notices": macro("question.notices", words()),
            "sheet": self._sheet(),
        }

    def _offers(self) -> list[Offer]:
        tab = self._tab
        if tab.table is not tab.game:
            leave = {"type": "visit", "table": "game"}
            if tab.game.update.house:
                return [(f"{tab.room.title} {words().to_game}", leave, "leaves first")]
            return [(words().to_game, leave, "leaves")]
        if tab.game.display.mode == "waiting" and len(tab.profile.lessons_done) < len(load_lessons()):
            return [(words().learn, {"type": "open", "sheet": "lessons"}, "")]
        return []

    def _sheet(self) -> str:
        tab, painter = self._tab, self._painter
        board, display = painter.board, tab.table.display
        name = tab.game.board.player_names.get(tab.house, "") if tab.house else None
        match tab.sheet:
            case "welcome":
                game, suggested = self._painters[tab.game], name or tab.profile.name
                return macro("sheets.welcome", game, tab.house, suggested, _NAME_CHARACTERS, goal(game.board.eras))
            case "menu":
                return macro("sheets.menu", painter, display.actions, tab.table is not tab.game)
            case "help":
                return macro("sheets.help", painter, sheets.rules(board), chapter_for(board, display.scene.view))
            case "settings":
                return macro("sheets.settings", painter, tab.profile, name, _NAME_CHARACTERS)
            case "lessons":
                return macro("sheets.lessons", painter, load_lessons(), tab.profile.lessons_done)
            case "boards" | "chronicle":
                return macro(f"sheets.{tab.sheet}", painter, display.scene)
            case "score" | "era_sheet" | "destiny_sheet":
                scores, holds = sheets.score_sheets(board, display.scene, display.page), tab.sheet != "score"
                return macro("sheets.scores", painter, display.scene.view, scores, holds, tab.card_turned)
            case "results" if tab.finished:
                ending = ending_of(tab.finished.history, tab.game.info.houses)
                return macro("sheets.results", painter, display, ending, tab.finished.chart, CHART)
        return ""

    def _state(self) -> dict[str, object]:
        tab, said = self._tab, words()
        display = tab.table.display
        return {
            "release": __version__,
            "title": f"{tab.room.title} · Small Samurai Empires",
            "language": language(),
            "mode": display.mode,
            "sheet": tab.sheet if tab.sheet != "results" or tab.finished else "",
            "visiting": tab.table is not tab.game,
            "unread": tab.room.unread,
            "box": " ".join(map(str, self._painter.shapes.box)),
            "sight": self._painter.sight(display.scene),
            "draggable": sorted(map(str, display.scene.draggable)),
            "labels": {"map": said.map, "log": said.chronicle, "say": said.say}
            | dict.fromkeys(("chat", "lines", "draft"), said.chat),
            "cut_short": said.cut_short,
            "profile": tab.profile.model_dump(mode="json"),
            "place": tab.place.model_dump(mode="json"),
        }

    def _news(self) -> News:
        """A screen reader hears what has happened, and then whatever is new in the question. A newcomer reads first."""
        tab, display = self._tab, self._tab.table.display
        if tab.sheet == "welcome":
            return News()
        news, tab.news = tab.news, News()
        asked = () if tab.sheet else (display.prompt, *display.detail[:1], *display.scene.inspection)
        news.spoken += [*news.toasts, *(part for part in asked if part and part not in self._last_asked)]
        self._last_asked = asked
        return news
