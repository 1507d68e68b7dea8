"""What `new`, `show` and `do` share: a seat at a game in a file, and what is printed of it."""

from collections.abc import Sequence
from pathlib import Path

from samurai_tui.commands.process.streams import complain
from samurai_tui.commands.shared.answers import json_answer
from samurai_tui.game.model.log import Entry
from samurai_tui.game.queries.view import View
from samurai_tui.session.campaign import goal_lines
from samurai_tui.session.ending import ending_lines
from samurai_tui.session.history import GameHistory
from samurai_tui.session.messages import Refusal
from samurai_tui.session.session import Session
from samurai_tui.table.feed import Feed
from samurai_tui.text.choices.prompts import prompt
from samurai_tui.text.plain import narration
from samurai_tui.text.plain import sentences as plain
from samurai_tui.text.reference.report import board_lines
from samurai_tui.text.story.ending import in_words


class CommandSeat:
    """The seat of a command, which waits for the computers after each move. A script's needs no curtain."""

    def __init__(self, session: Session, as_json: bool, from_the_start: bool = False) -> None:
        self._session, self._seat = session, session.seat(curtain=not as_json)
        first = self._seat.update(views=False)
        self.feed = Feed(first, told=0 if from_the_start else len(first.entries))
        self._run_on()

    def play(self, move: str) -> Refusal | None:
        refusal = self._seat.send(self.feed.update.request("move", move))
        self._run_on()
        return refusal

    def json_answer(self) -> str:
        view = view_of(self._session, None) if self._session.over else self.feed.update.view
        return json_answer(self.feed.take_news(), view)

    def _run_on(self) -> None:
        self._session.run_on()
        self.feed.add(self._seat.update(views=False))


def tell_if_history_lost(session: Session) -> None:
    if session.seat().info.history_lost:
        complain(plain.history_lost())


def view_of(session: Session, house: str | None) -> View:
    return session.seat([house] if house else []).update(views=False).view


def report(session: Session, view: View, news: Sequence[Entry], path: Path) -> list[str]:
    """What happened, the board, and then the result or what is asked."""
    story = narration.story(session.board, narration.worth_telling(session.challenge, news))
    lines = [*story, *([""] if story else []), *board_lines(session.board, view), ""]
    if session.over:
        return lines + ending_lines(GameHistory(session.record(), session), session.setup.humans, local=True)
    return [*lines, *map(in_words, goal_lines(session.challenge, view)), *question(session, view, path)]


def question(session: Session, view: View, path: Path) -> list[str]:
    """With the legal moves, unless they are a secret that the view does not hold."""
    legal = view.legal if view.asks_a_secret else session.seat().update(views=False).legal
    moves = plain.legal_moves(legal) if legal else [plain.secret_moves(session.board, view, path)]
    return [prompt(session.board, view), *moves]
