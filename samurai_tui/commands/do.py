"""`samurai do`: plays moves in a saved game."""

from collections.abc import Sequence
from pathlib import Path

from samurai_tui.commands.process.streams import complain, say, tidy, typed_lines
from samurai_tui.commands.shared.answers import json_error, json_refusal
from samurai_tui.commands.shared.game_file import CommandSeat, report, tell_if_history_lost
from samurai_tui.faults import REFUSED, Fault
from samurai_tui.game.model.moves import parse_move
from samurai_tui.session.opening import open_session
from samurai_tui.session.refusals import explain_refusal
from samurai_tui.session.session import Session
from samurai_tui.text.language import explain
from samurai_tui.text.plain import sentences as plain
from samurai_tui.text.plain.typed import in_notation


def run_do(file: Path, typed: Sequence[str], *, as_json: bool) -> int:
    moves = [move for move in map(tidy, typed) if move]
    if "-" in moves and len(moves) > 1:
        raise Fault("Give either moves or -, which reads them from standard input.")
    if moves == ["-"] and not as_json:
        from samurai_tui.commands.plain.local import play_in_plain_text

        return play_in_plain_text(open_session(file))
    session = open_session(file, records=not as_json)
    tell_if_history_lost(session)
    status = _answer_lines(session) if moves == ["-"] else _do_all(session, moves, as_json)
    if (path := _path(session)) != file and path.exists():
        complain(explain(Fault("The example stays as it is. This game goes on in {file}", file=path)))
    return status


def _path(session: Session) -> Path:
    assert session.saving
    return session.saving.path


def _do_all(session: Session, moves: list[str], as_json: bool) -> int:
    """All or nothing: the file is written, and anything printed, only once every move has been played."""
    player, answers = CommandSeat(session, as_json), []
    for move in moves:
        if refusal := player.play(move if as_json else in_notation(session.board, player.feed.update.view, move)):
            complain(explain_refusal(session.board, player.feed.update.view, refusal))
            if len(moves) > 1:
                complain(plain.nothing_played(move, unquoted=parse_move(" ".join(moves)) is not None))
            return REFUSED
        if as_json:
            answers.append(player.json_answer())
    session.save()
    for notice in session.take_notices():
        complain(explain(notice))
    say(*(answers if as_json else report(session, player.feed.update.view, player.feed.take_news(), _path(session))))
    return 0


def _answer_lines(session: Session) -> int:
    """One line of JSON for each line that is not blank."""
    player = CommandSeat(session, as_json=True)
    for line in filter(None, typed_lines()):
        if refusal := player.play(line):
            say(json_refusal(session.board, player.feed.update.view, refusal))
            continue
        try:
            session.save()
        except Fault as fault:
            say(json_error(fault, "not_saved"))
            raise  # the game is now ahead of its file
        say(player.json_answer())
    return 0
