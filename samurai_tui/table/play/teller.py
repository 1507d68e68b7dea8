"""A game's news for reading aloud, as far as the playback has come."""

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.events import EraScored
from samurai_tui.game.model.moves import parse_move
from samurai_tui.session.messages import GameInfo, Request, Update
from samurai_tui.table.feed import Feed
from samurai_tui.table.play.playback import Playback
from samurai_tui.text.language import _
from samurai_tui.text.plain import narration
from samurai_tui.text.story.destiny import odds_lines


class Teller:
    """Another house's turn is one sentence, unless all is told `in_full`, as in a lesson."""

    def __init__(self, board: Board, info: GameInfo, feed: Feed, playback: Playback, in_full: bool) -> None:
        self._board, self._info, self._feed, self._playback, self._in_full = board, info, feed, playback, in_full
        if in_full:
            feed.take_news(1)  # it only names the phase that a prepared position stands in

    def opening(self) -> list[str]:
        """Where the game stands, in place of playing back how it came there."""
        self._playback.catch_up()
        return narration.opening(self._board, self._feed.update.view, self._feed.take_news())

    def news(self) -> list[str]:
        """Each entry is told once."""
        board, news = self._board, self._feed.take_news(self._playback.shown)
        if self._in_full:
            return narration.story(board, news)
        lines = narration.brief_story(board, narration.worth_telling(self._info.challenge, news), self._info.houses)
        is_scored = news and isinstance(news[-1].event, EraScored)
        return lines + odds_lines(board, self._playback.view) if is_scored else lines

    def changes(self, before: Update, request: Request | None) -> list[str]:
        """What the latest update does that the log cannot show. `request` is this seat's own, if one is under way."""
        now, lines = self._feed.update, []
        if (undone := before.moves_played - now.moves_played) > 0:
            whole_turn = request is not None and request.action == "take_back"
            move = parse_move(now.undone or "")
            lines.append(narration.taken_back() if whole_turn else narration.undone(self._board, move, undone))
        return [*lines, _("The game now counts as assisted.")] if now.assisted and not before.assisted else lines
