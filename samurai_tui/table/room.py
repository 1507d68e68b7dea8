"""A hosted game's news as a table shows it: who is there, the chat, and why play has stopped."""

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.setup import Setup
from samurai_tui.session.messages import GameInfo, Update
from samurai_tui.session.refusals import pause_sentence
from samurai_tui.session.room import (
    ChatLine,
    ChatRefused,
    Disconnected,
    News,
    NextGame,
    OnlineClient,
    Presence,
    Reconnected,
)
from samurai_tui.table.display import Player, RoomDisplay
from samurai_tui.text.language import _, explain, ngettext
from samurai_tui.text.names import listing, player_name, who_name


def watching(count: int) -> str:
    return ngettext("{count} watcher", "{count} watchers", count).format(count=count)


def take_names(board: Board, setup: Setup, update: Update) -> Setup:
    """Gives the board, and a copy of the set-up, the names that the players go by now."""
    board.player_names = dict(update.names)
    seats = tuple(seat.model_copy(update={"name": update.names.get(seat.house, "")}) for seat in setup.seats)
    return setup.model_copy(update={"seats": seats})


def is_called_back(info: GameInfo, before: Update, now: Update) -> bool:
    """Whether the turn has come back to a seat that had other people to wait for."""
    return bool(now.house and not before.house and {*info.setup.humans} - {*info.houses})


def changes_at_table(board: Board, before: Update, now: Update, own: tuple[str, ...]) -> list[str]:
    """What an update changes beside the game: the end of a pause, who is stood in for, and others' requests."""
    hinted = {house for house, count in now.hints_given.items() if count > before.hints_given.get(house, 0)}
    return [
        *([_("The host has saved the game, and play goes on.")] if before.paused and not now.paused else []),
        *_about(board, _("A computer now plays for {player}."), {*now.stand_ins} - {*before.stand_ins}),
        *_about(board, _("{player} has the seat back."), {*before.stand_ins} - {*now.stand_ins}),
        *_about(board, _("{player} has asked for a hint."), hinted - {*own}),
        *_about(board, _("{player} would like to play again."), {*now.play_again} - {*before.play_again, *own}),
    ]


def _about(board: Board, template: str, houses: set[str]) -> list[str]:
    return [template.format(player=player_name(board, house)) for house in sorted(houses)]


class RoomNews:
    """Words each piece of a room's news, and keeps what this seat has not read or could not say."""

    def __init__(self, board: Board, client: OnlineClient) -> None:
        self._board, self._client, self.source, self._own = board, client, client.room, client.info.houses
        self._presence = client.room.presence
        self._unread, self._said, self._draft = 0, "", ""

    def chat(self, text: str) -> None:
        """Marks the chat as read, and says the text if there is any."""
        self._unread = 0
        if text := text.strip():
            self._said, self._draft = text, ""
            self._client.say(text)

    def hear(self, news: News) -> list[str]:
        match news:
            case ChatLine():
                self._unread += not (news.houses == self._own and (self._own or self._said.startswith(news.text)))
                return [self._chat_sentence(news)]
            case ChatRefused():
                self._draft = news.text or self._said
                return [_("That line was not sent. Wait a moment, and say it again.")]
            case Disconnected(final=False):
                return [self._banner(self.source.update)]
            case Reconnected():
                return [_("The connection is back.")]
            case Presence():
                before, now, self._presence = {*self._presence.houses, *self._own}, {*news.houses, *self._own}, news
                arrived = _about(self._board, _("{player} has arrived."), now - before)
                return arrived + _about(self._board, _("{player} has gone."), before - now)
        return []

    def status(self, update: Update) -> str:
        """A few words on why the game does not move, if it is held up."""
        awaited = update.view.to_act
        if self.source.disconnected:
            return _("Disconnected") if self.source.disconnected.final else _("Connecting again…")
        if update.paused:
            return _("Paused")
        if awaited in self._client.info.setup.humans and awaited not in (*self._presence.houses, *update.stand_ins):
            return _("{player} is away").format(player=player_name(self._board, awaited))
        return ""

    def display(self, update: Update) -> RoomDisplay:
        room, humans = self.source, self._client.info.setup.humans
        return RoomDisplay(
            title=f"({self._unread}) {self._title(update)}" if self._unread else self._title(update),
            players=tuple(
                Player(house, player_name(self._board, house), self._state(update, house)) for house in humans
            ),
            watchers=room.presence.watchers,
            chat=tuple(map(self._chat_sentence, room.chat)),
            unread=self._unread,
            draft=self._draft,
            banner=self._banner(update),
            ended=bool(room.disconnected and room.disconnected.final),
            next_game=bool(room.disconnected and isinstance(room.disconnected.cause, NextGame)),
        )

    def _chat_sentence(self, line: ChatLine) -> str:
        players = listing(player_name(self._board, house) for house in line.houses)
        return f"{players or (_('The host') if line.by_host else _('A watcher'))}: {line.text}"

    def _state(self, update: Update, house: str) -> str:
        if stand_in := update.stand_ins.get(house):
            return _("a computer plays ({level})").format(level=who_name(stand_in))
        awaited = update.view.to_act == house
        if house in self.source.presence.houses:
            return _("here, to play") if awaited else _("here")
        return _("away, and awaited") if awaited else _("away")

    def _title(self, update: Update) -> str:
        if update.paused:
            return _("Paused")
        if update.house:
            return _("Your turn!")
        if update.view.to_act:
            return _("Waiting for {player}").format(player=player_name(self._board, update.view.to_act))
        return _("The game is over")

    def _banner(self, update: Update) -> str:
        if lost := self.source.disconnected:
            return explain(lost.cause) if lost.final else f"{explain(lost.cause)} {_('Trying to connect again.')}"
        return pause_sentence(update.paused) if update.paused else ""
