"""`new`, `show` and `do`: a game in a file, without the screens."""

from collections.abc import Sequence
from pathlib import Path

from samurai_tui.commands import outcomes
from samurai_tui.commands.answers import json_answer, json_error, json_refusal
from samurai_tui.commands.process.streams import complain, json_line, say, tidy, typed_lines
from samurai_tui.commands.setups import SetupOptions, chosen_setup, house_named
from samurai_tui.faults import REFUSED, Fault
from samurai_tui.game.model.log import Entry
from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.queries.view import View
from samurai_tui.session.messages import Refusal
from samurai_tui.session.opening import new_session, open_session
from samurai_tui.session.refusals import explain_refusal
from samurai_tui.session.session import Session
from samurai_tui.storage.saves import SaveConflict, SaveFile
from samurai_tui.text.choices.prompts import prompt
from samurai_tui.text.language import explain
from samurai_tui.text.plain import sentences as plain
from samurai_tui.text.plain.typed import in_notation
from samurai_tui.text.reference.report import board_lines


class _Player:
    """The seat of a command, which waits for the computers after each move. A script's needs no curtain."""

    def __init__(self, session: Session, as_json: bool, from_the_start: bool = False) -> None:
        self._session, self._seat = session, session.seat(curtain=not as_json)
        self.update = self._seat.update(views=False)
        self._news = list(self.update.entries) if from_the_start else []
        self._run_on()

    def play(self, move: str) -> Refusal | None:
        refusal = self._seat.send(self.update.request("move", move))
        self._run_on()
        return refusal

    def take_news(self) -> list[Entry]:
        news, self._news = self._news, []
        return news

    def json_answer(self) -> str:
        view = _view_of(self._session, None) if self._session.over else self.update.view
        return json_answer(self.take_news(), view)

    def _run_on(self) -> None:
        self._session.run_on()
        self.update = self._seat.update(views=False)
        self._news += self.update.entries


def run_new(file: Path, options: SetupOptions, *, force: bool, as_json: bool) -> int:
    rules, setup = chosen_setup(options)
    try:
        session = new_session(rules, setup, SaveFile.at(file, overwrite=force), records=not as_json)
    except SaveConflict:
        raise Fault("{file} already exists. Choose another name, or add --force to replace it.", file=file) from None
    player = _Player(session, as_json, from_the_start=True)
    if as_json:
        say(player.json_answer())
    elif session.over:
        say(*_report(session, player.update.view, player.take_news(), file))
    else:
        view = player.update.view
        say(plain.introduction(session.board, setup), *_question(session, view, file), *plain.how_to_play(file))
    return 0


def run_show(file: Path, house: str | None, *, as_json: bool) -> int:
    session = _open(file, records=False)
    viewer = None if house is None else house_named(session.board.rules, house, session.board.houses)
    session.run_on()  # as `do` will, which plays the same
    view = _view_of(session, viewer)
    say(*([json_line(view.model_dump())] if as_json else _report(session, view, [], file)))
    return 0


def run_do(file: Path, typed: Sequence[str], *, as_json: bool) -> int:
    moves = [move for move in map(tidy, typed) if move]
    if "-" in moves and len(moves) > 1:
        raise Fault("Give either moves or -, which reads them from standard input.")
    if moves == ["-"] and not as_json:
        from samurai_tui.commands.plain.local import play_in_plain_text

        return play_in_plain_text(open_session(file))
    session = _open(file, records=not as_json)
    status = _answer_lines(session) if moves == ["-"] else _do_all(session, moves, as_json)
    if (path := _path(session)) != file and path.exists():
        complain(explain(Fault("The example stays as it is. This game goes on in {file}", file=path)))
    return status


def _open(file: Path, records: bool) -> Session:
    session = open_session(file, records=records)
    if session.seat().info.history_lost:
        complain(plain.history_lost())
    return session


def _path(session: Session) -> Path:
    assert session.saving
    return session.saving.path


def _view_of(session: Session, house: str | None) -> View:
    return session.seat([house] if house else []).update(views=False).view


def _do_all(session: Session, moves: list[str], as_json: bool) -> int:
    """All or nothing: the file is written, and anything printed, only once every move has been played."""
    player, answers = _Player(session, as_json), []
    for move in moves:
        if refusal := player.play(move if as_json else in_notation(session.board, player.update.view, move)):
            complain(explain_refusal(session.board, player.update.view, refusal))
            if len(moves) > 1:
                complain(plain.nothing_played(move, unquoted=parse_move(" ".join(moves)) is not None))
            return REFUSED
        if as_json:
            answers.append(player.json_answer())
    session.save()
    for notice in session.take_notices():
        complain(explain(notice))
    say(*(answers if as_json else _report(session, player.update.view, player.take_news(), _path(session))))
    return 0


def _answer_lines(session: Session) -> int:
    """One line of JSON for each line that is not blank."""
    player = _Player(session, as_json=True)
    for line in filter(None, typed_lines()):
        if refusal := player.play(line):
            say(json_refusal(session.board, player.update.view, refusal))
            continue
        try:
            session.save()
        except Fault as fault:
            say(json_error(fault, "not_saved"))
            raise  # the game is now ahead of its file
        say(player.json_answer())
    return 0


def _report(session: Session, view: View, news: list[Entry], path: Path) -> list[str]:
    """What happened, the board, and then the result or what is asked."""
    seat = session.seat()
    story = plain.story(session.board, outcomes.worth_telling(seat.info, news))
    lines = [*story, *([""] if story else []), *board_lines(session.board, view), ""]
    if session.over:
        return lines + outcomes.ending(seat.info, session.board, view, seat.update(views=False).assisted)
    return lines + outcomes.goals(seat.info, view) + _question(session, view, path)


def _question(session: Session, view: View, path: Path) -> list[str]:
    """With the legal moves, unless they are a secret that the view does not hold."""
    legal = view.legal if view.asks_a_secret else session.seat().update(views=False).legal
    moves = plain.legal_moves(legal) if legal else [plain.secret_moves(session.board, view, path)]
    return [prompt(session.board, view), *moves]
