"""The lines of JSON that a script reads while it plays. They are the same in every language."""

from collections.abc import Iterable

from samurai_tui.commands.process.streams import json_line
from samurai_tui.faults import Fault
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.events import event_json
from samurai_tui.game.model.log import Entry
from samurai_tui.game.queries.view import View
from samurai_tui.session.messages import Refusal
from samurai_tui.session.refusals import explain_refusal
from samurai_tui.text.language import explain, language_scope


def json_answer(entries: Iterable[Entry], view: View) -> str:
    events = [event_json(event) for entry in entries for event in entry.events]
    return json_line({"events": events, "view": view.model_dump()})


def json_refusal(board: Board, view: View, refusal: Refusal) -> str:
    with language_scope("en"):
        return json_line({"error": explain_refusal(board, view, refusal), "reason": refusal.reason})


def json_error(fault: Fault, reason: str) -> str:
    with language_scope("en"):
        return json_line({"error": explain(fault), "reason": reason})
