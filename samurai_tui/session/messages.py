"""What a session and its clients say to each other. All of it survives JSON, and holds only what its seat may know."""

from collections.abc import Callable
from typing import Annotated, Final, Literal, Protocol, Self, cast, get_args

from pydantic import AfterValidator, Field, model_validator

from samurai_tui.faults import Fault
from samurai_tui.game.formats.check_rules import check_rules
from samurai_tui.game.formats.saved_game import Challenge, SavedGame
from samurai_tui.game.game import Game
from samurai_tui.game.model.log import Entry
from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.schema import Count, Flag, Id, Model, Name
from samurai_tui.game.model.setup import Setup
from samurai_tui.game.model.setup_checks import check_setup
from samurai_tui.game.model.terms import Who
from samurai_tui.game.queries.refusals import IllegalMove, Reason
from samurai_tui.game.queries.view import View
from samurai_tui.session.fields import CheckedHint, CheckedView, House, JsonEntry, Notation, check_known
from samurai_tui.user_text import printable

RequestKind = Literal[
    "move", "end_turn", "undo", "redo", "take_back", "hint", "reveal", "conceal", "pick_early", "name", "play_again"
]
PauseCause = Literal["disk_full", "read_only", "missing", "in_use", "other"]  # why a host cannot save
SessionReason = Literal[
    "stale",  # the game has moved on since the revision that the request answers
    "not_your_seat",
    "not_your_turn",
    "curtain",  # the answer would be a secret, and the seat is shared
    "turn_not_over",
    "nothing_to_undo",
    "turn_handed_over",
    "nothing_to_redo",
    "no_take_back",
    "no_hints",
    "no_early_pick",
    "not_hosted",
    "game_not_over",
    "paused",
    "disconnected",  # given by a client of another machine's session
]
Revision = Annotated[int, Field(strict=True, ge=0)]

LONGEST_PLAYER_NAME: Final = 24
_SESSION_REASONS: Final = get_args(SessionReason)


class GameInfo(Model):
    """What stays the same throughout a game. `houses` are those that this seat plays; a watcher has none.

    The set-up's seed is 0, since every secret could be worked out from the real one.
    """

    rules: Rules
    setup: Setup
    houses: tuple[Id, ...]
    challenge: Challenge | None = None
    history_lost: Flag = False  # the save's moves did not lead to its position, so the log starts there
    known_deal: Flag = False  # in a hosted game: the seed was chosen, so every hand can be worked out
    forecast: Flag = True  # False if the host has turned it off for everyone

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        check_rules(self.rules)
        check_setup(self.rules, self.setup)
        check_known(self.houses, self.setup.humans)
        return self


class Request(Model):
    """`revision` is that of the update which it answers.

    Several `moves` are played all or not at all, and undone as one. With `hold`, a turn that they complete waits for
    `end_turn`, and can be undone until then.
    """

    house: Id
    revision: Revision
    action: RequestKind
    moves: tuple[str, ...] = ()
    hold: Flag = False
    text: Annotated[str, Field(max_length=200)] = ""  # for `name`


class Refusal(Model):
    """`typed` is the move that was refused, if it was one."""

    reason: Reason | SessionReason
    typed: Annotated[str, AfterValidator(printable)] = ""

    @property
    def illegal(self) -> IllegalMove | None:
        """None if it was the session that refused, and not a rule of the game."""
        reason = self.reason
        if reason in _SESSION_REASONS:
            return None
        return IllegalMove(cast(Reason, reason), self.typed, parse_move(self.typed))


class Update(Model):
    """The game as one seat sees it now, and what has happened since that seat's last update."""

    revision: Revision  # grows with every change of the game, undo included
    view: CheckedView
    moves_played: Count

    # The log is now its first `kept` entries and then `entries`. `views` are the positions after the last few of them.
    kept: Count
    entries: tuple[JsonEntry, ...]
    views: tuple[CheckedView, ...]
    fresh_from: Count  # where in the log the news since this seat's last move starts

    house: House | None  # the house of this seat that must act
    legal: tuple[Notation, ...]
    held: Flag  # the turn only waits to be ended
    curtain: Flag  # the choices are secret and the seat is shared: they come with `reveal`
    allowed: tuple[RequestKind, ...]
    undone: Notation | None  # the move that `redo` would play; of a march, its first step
    hint: CheckedHint | None

    assisted: Flag
    hints_given: dict[House, Count]
    stand_ins: dict[House, Who]  # computers that play for absent humans
    record: SavedGame | None  # only once the game is over

    names: dict[House, Annotated[Name, AfterValidator(printable)]] = Field(
        default_factory=dict
    )  # of the players who have one, by house
    paused: PauseCause | None = None  # the host cannot save, so nothing is `legal` or `allowed` until it can
    early_picks: tuple[Notation, ...] = ()  # the Destiny picks that this seat may make before its turn
    early_pick: Notation | None = None  # the one that it has made
    play_again: tuple[House, ...] = ()  # the houses that have asked for another game

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if len(self.views) > len(self.entries) or self.fresh_from > self.kept + len(self.entries):
            raise Fault("Its log does not follow from the one before.")
        if self.record:
            Game.restore(self.record)
        return self

    @property
    def moments(self) -> list[tuple[Entry, View]]:
        """The entries to play out, each with the position after it."""
        return list(zip(self.entries[len(self.entries) - len(self.views) :], self.views, strict=True))

    def request(
        self, action: RequestKind, *moves: str, hold: bool = False, house: str | None = None, text: str = ""
    ) -> Request:
        """An answer to this update, from `house`, or else from the house that is to act or whose view this is."""
        speaker = house or self.house or self.view.viewer or self.view.to_act or self.view.turn_order[0]
        return Request(house=speaker, revision=self.revision, action=action, moves=moves, hold=hold, text=text[:200])


Listener = Callable[[Update], None]


class Client(Protocol):
    """What a front end needs of a session, whether it runs in this process or on another machine."""

    @property
    def info(self) -> GameInfo: ...

    def open(self, listener: Listener) -> None:
        """Calls `listener` with the game as it stands, and then at every change, on the event loop."""

    async def send(self, request: Request) -> Refusal | None:
        """If the request is accepted, the listener has had the update before this returns. A hint comes later."""

    def close(self) -> None: ...
