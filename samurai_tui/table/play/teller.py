"""A game's news for reading aloud, as far as the playback has come."""

from collections.abc import Container, Iterable
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.events import EraScored, Moved, PhaseBegan
from samurai_tui.game.model.log import Entry
from samurai_tui.game.model.moves import parse_move
from samurai_tui.session.messages import GameInfo, Request, Update
from samurai_tui.table.feed import Feed
from samurai_tui.table.play.playback import Playback
from samurai_tui.text.choices.labels import move_label
from samurai_tui.text.choices.prompts import phase_line
from samurai_tui.text.language import _
from samurai_tui.text.plain.narration import story, worth_telling
from samurai_tui.text.reference.ranks import rank_lines
from samurai_tui.text.story.destiny import odds_lines
from samurai_tui.text.story.summaries import TurnEvent, split_turns, summarise

_LONGEST_RECAP: Final = 8


class Teller:
    """Another house's turn is one sentence, unless all is told `in_full`, as in a lesson."""

    def __init__(self, board: Board, info: GameInfo, feed: Feed, playback: Playback, in_full: bool) -> None:
        self._board, self._info, self._feed, self._playback, self._in_full = board, info, feed, playback, in_full
        if in_full:
            feed.take_news(1)  # it only names the phase that a prepared position stands in

    def opening(self) -> list[str]:
        """Where the game stands, and the last of the news, in place of playing it all back."""
        self._playback.catch_up()
        view, news = self._feed.update.view, self._feed.take_news()
        told = self._briefly((entry for entry in news if not isinstance(entry.event, PhaseBegan)), ())
        handicaps = rank_lines(self._info.rules, self._info.setup.rank)
        return [] if view.phase == "over" else [*handicaps, phase_line(view), *told[-_LONGEST_RECAP:]]

    def newest_handicap(self) -> str:
        """Of a ranked game. All of them would cover the map."""
        *below, newest = rank_lines(self._info.rules, self._info.setup.rank)
        return f"{newest} {_('Inspect a rival for every handicap.')}" if below else newest

    def news(self) -> list[str]:
        """Each entry is told once."""
        news = self._feed.take_news(self._playback.shown)
        if self._in_full:
            return story(self._board, news)
        lines = self._briefly(worth_telling(self._info.challenge, news), self._info.houses)
        is_scored = news and isinstance(news[-1].event, EraScored)
        return lines + odds_lines(self._board, self._playback.view) if is_scored else lines

    def _briefly(self, entries: Iterable[Entry], own_houses: Container[str]) -> list[str]:
        """One sentence for each turn of another house, and for a march. The rest is told in full."""
        lines: list[str] = []
        for turn in split_turns(entries):
            is_own = isinstance(first := turn[0].event, TurnEvent) and first.house in own_houses
            in_full = len(turn) == 1 or (is_own and not all(isinstance(entry.event, Moved) for entry in turn))
            lines += story(self._board, turn) if in_full else [summarise(self._board, turn)]
        return list(filter(None, lines))

    def changes(self, before: Update, request: Request | None) -> list[str]:
        """What the latest update does that the log cannot show. `request` is this seat's own, if one is under way."""
        now = self._feed.update
        lines = [self._undoing(steps, request)] if (steps := before.moves_played - now.moves_played) > 0 else []
        return [*lines, _("The game now counts as assisted.")] if now.assisted and not before.assisted else lines

    def _undoing(self, steps: int, request: Request | None) -> str:
        if request and request.action == "take_back":
            return _("Your last turn is taken back.")
        if steps > 1:
            return _("The march is undone.")
        move = parse_move(self._feed.update.undone or "")  # none where it is a secret, or another's
        return (
            _("Undone: {move}.").format(move=move_label(self._board, move)) if move else _("The last move is undone.")
        )
