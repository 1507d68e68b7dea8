"""A scenario's goal, and how any game ended, in sentences that a screen reader can read."""

from collections.abc import Iterable

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.events import GameEnded
from samurai_tui.game.model.log import Entry
from samurai_tui.game.queries.view import View
from samurai_tui.session.campaign import daily_line, goal_lines, scenario_result
from samurai_tui.session.messages import GameInfo
from samurai_tui.text.reference.report import score_lines
from samurai_tui.text.story.ending import in_words, verdict


def goals(info: GameInfo, view: View) -> list[str]:
    """Empty unless the game is a scenario in play."""
    return [] if view.phase == "over" else [in_words(line) for line in goal_lines(info.challenge, view)]


def worth_telling(info: GameInfo, entries: Iterable[Entry]) -> list[Entry]:
    """A scenario is won by its goal, so the entry that crowns the house with most points is left out."""
    is_scenario = info.challenge is not None and info.challenge.kind == "scenario"
    return [entry for entry in entries if not (is_scenario and isinstance(entry.event, GameEnded))]


def ending(info: GameInfo, board: Board, view: View, assisted: bool) -> list[str]:
    """The final score, and then why a lone house at this seat won or lost; or else why the winner won."""
    if result := scenario_result(info.challenge, view, assisted):
        return [*score_lines(board, view), *(in_words(line) for line in (result.headline, *result.lines) if line)]
    house = info.houses[0] if len(info.houses) == 1 else None
    return [*score_lines(board, view), *verdict(board, view, house), *filter(None, [daily_line(info.challenge)])]
