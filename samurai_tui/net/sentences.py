"""A room's news in words, for the screens and for plain text."""

from collections.abc import Iterator

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.setup import Setup
from samurai_tui.net.protocol import ChatLine, ChatRefused, Presence
from samurai_tui.net.room import Disconnected, News, Reconnected, Room
from samurai_tui.text.language import _, explain, ngettext, printable
from samurai_tui.text.names import house_name, listing, who_name


def player_name(board: Board, setup: Setup, house: str) -> str:
    """The house, with its player's name if there is one."""
    seat = setup.seat(house)
    return house_name(board, house) + (f" ({printable(seat.name)})" if seat and seat.name else "")


def chat_sentence(board: Board, setup: Setup, line: ChatLine) -> str:
    players = listing(player_name(board, setup, house) for house in line.houses)
    return f"{players or (_('The host') if line.by_host else _('A watcher'))}: {line.text}"


def seat_state(room: Room, house: str) -> str:
    """Whether a human's house is connected, and whether the game waits for it."""
    if stand_in := room.update.stand_ins.get(house):
        return _("a computer plays ({level})").format(level=who_name(stand_in))
    awaited = room.update.view.to_act == house
    if house in room.presence.houses:
        return _("here, to play") if awaited else _("here")
    return _("away, and awaited") if awaited else _("away")


def watching(count: int) -> str:
    return ngettext("{count} watcher", "{count} watchers", count).format(count=count)


class Announcer:
    """Says what a piece of news has changed in a room."""

    def __init__(self, board: Board, setup: Setup, room: Room, own: tuple[str, ...]) -> None:
        self._board, self._setup, self._own = board, setup, own
        self._presence, self._stand_ins = room.presence, room.update.stand_ins

    def sentences(self, news: News) -> list[str]:
        match news:
            case ChatLine():
                return [chat_sentence(self._board, self._setup, news)]
            case ChatRefused():
                return [_("That line was not sent. Wait a moment, and say it again.")]
            case Disconnected(final=False):
                return [f"{explain(news.cause)} {_('Trying to connect again.')}"]
            case Disconnected():
                return []
            case Reconnected():
                return [_("The connection is back.")]
            case Presence():
                before, self._presence = self._presence, news
                return list(self._presence_changes(before, news))
            case _:
                stood_in, self._stand_ins = self._stand_ins, news.stand_ins
                begun = self._about(_("A computer now plays for {player}."), set(news.stand_ins) - set(stood_in))
                return begun + self._about(_("{player} has the seat back."), set(stood_in) - set(news.stand_ins))

    def _presence_changes(self, before: Presence, now: Presence) -> Iterator[str]:
        yield from self._about(_("{player} has arrived."), set(now.houses) - {*before.houses, *self._own})
        yield from self._about(_("{player} has gone."), set(before.houses) - {*now.houses, *self._own})
        if before.saved and not now.saved:
            yield _("The host cannot save the game. Moves from now on are lost if it stops.")
        elif now.saved and not before.saved:
            yield _("The host has saved the game.")

    def _about(self, template: str, houses: set[str]) -> list[str]:
        return [template.format(player=player_name(self._board, self._setup, house)) for house in sorted(houses)]
