"""What a table shows at one moment, as plain data that survives JSON. It names things by their ids on `Table.board`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from samurai_tui.game.formats.saved_game import SavedGame
from samurai_tui.game.model.events import EraScored
from samurai_tui.game.model.moves import Move
from samurai_tui.game.model.setup import Setup
from samurai_tui.game.model.terms import Order
from samurai_tui.game.queries.forecast import Deed
from samurai_tui.game.queries.view import View
from samurai_tui.session.fields import JsonEntry, JsonEvent
from samurai_tui.table.inputs import Action, Target, TargetKind
from samurai_tui.text.symbols import price_tag

Mode = Literal[
    "playback",  # other houses' turns are being shown
    "waiting",  # for a computer, or for a player on another machine
    "curtain",
    "choosing",
    "confirming",  # that the game may count as assisted
    "sending",  # the answer to a request is slow to come
    "reading",  # a lesson's step that asks for no move
    "over",
    "replay",
    "inspecting",
]
PageKind = Literal[
    "boards",
    "score",  # if the era ended now
    "chronicle",
    "era_sheet",
    "destiny_sheet",
    "results",
    "lesson_passed",
    "play_on",  # the game that `ReplayTable.play_on` makes
    "menu",  # there was nothing to step back from
]


class Price(NamedTuple):
    food: int = 0
    bushido: int = 0

    @property
    def tag(self) -> str:
        """In a few cells. Empty for what is free."""
        return price_tag(*self)


class Choice(NamedTuple):
    """A button, a province or a slot. A button that is not `enabled` stays in sight, so that it can say why."""

    target: Target
    label: str
    key: str = ""  # one character; for a slot it may be two
    price: Price = Price()
    enabled: bool = True
    marked: bool = False  # it is in force, wherever the cursor is
    plays: bool = False  # it completes a move, and is not a step toward one

    @property
    def caption(self) -> str:
        return f"{self.label} {self.price.tag}".strip()


@dataclass(frozen=True)
class Motion:
    """Events for a front end to act out once, together, on the view from `before` them."""

    events: tuple[JsonEvent, ...]
    before: View
    seconds: float


class Scoring(NamedTuple):
    """One region's part of an era's score."""

    event: EraScored
    region: str


class Mark(NamedTuple):
    """Who is likeliest to control a province, or to lead a region, and at what `chance`. None is nobody."""

    house: str | None
    chance: float
    in_doubt: bool
    by_selection: bool  # the selected choice makes the difference


class TimelineStep(NamedTuple):
    slot: str
    number: int
    of: int


@dataclass(frozen=True)
class ForecastMarks:
    """The forecast as it is drawn: after the whole round, or else after the token of `step`.

    A place has a mark only if it is likely to change hands, is in doubt, or depends on the selected choice.
    """

    provinces: Mapping[str, Mark]
    leads: Mapping[str, Mark]  # by region
    odds: Mapping[str, Mapping[Order, float]]  # by slot, for each face-down token; the likeliest order first
    step: TimelineStep | None = None
    power: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # after `step`, where it differs from now
    partial: bool = False


class GoalMark(NamedTuple):
    tag: str  # how near it is, such as "2/4"; it may be empty
    met: bool


@dataclass(frozen=True)
class Scene:
    """What the board shows: a view, and where the player's attention is."""

    setup: Setup
    view: View
    me: str | None = None  # the house whose hand and Dojo are shown
    log: tuple[JsonEntry, ...] = ()
    fresh_from: int = 0  # entries from here on are new since the player's last move
    options: Mapping[Target, Choice] = field(default_factory=dict)  # all that can be chosen now, buttons too
    chosen: tuple[Target, ...] = ()  # the half-made move
    selected: Target | None = None
    origin: str | None = None  # the province that a half-made move starts from
    path: tuple[str, ...] = ()  # a march, from its origin to its end
    draggable: frozenset[Target] = frozenset()
    spotlight: frozenset[str] = frozenset()  # provinces to look at, when none is to be chosen
    changed: frozenset[str] = frozenset()  # provinces that changed since the player's last move
    motion: Motion | None = None
    scoring: Scoring | None = None
    suggestion: tuple[Move, ...] = ()  # a hint's move, or one of the review
    deeds: tuple[Deed, ...] = ()  # the whole plan of the suggestion, or what the forecast's step is likely to do
    forecast: ForecastMarks | None = None
    goal: Mapping[Target, GoalMark] = field(default_factory=dict)  # the provinces and regions of a scenario's goal
    inset: Literal["destiny", "dojo"] | None = None
    curtain: str = ""  # the words beside the crest of the house to act
    inspection: tuple[str, ...] = ()  # a title, then sentences about the selected target

    def selected_id(self, kind: TargetKind) -> str | None:
        return self.selected.id if self.selected and self.selected.kind == kind else None

    def option_ids(self, kind: TargetKind) -> frozenset[str]:
        return frozenset(target.id for target in self.options if target.kind == kind)


class LessonText(NamedTuple):
    title: str
    text: str
    for_touch: str = ""  # the same, with no word of keys or of the terminal's symbols


@dataclass(frozen=True)
class Page:
    """A page for the front end to open, drawn from the scene. The table waits until it is told that it has gone."""

    kind: PageKind
    scored: EraScored | None = None  # for "era_sheet"
    record: SavedGame | None = None  # for "results"


class Player(NamedTuple):
    house: str
    name: str
    state: str  # whether they are here, and awaited


@dataclass(frozen=True)
class RoomDisplay:
    """What a hosted game shows beside the game."""

    title: str  # for the window; it has the unread mark
    players: tuple[Player, ...]
    watchers: int
    chat: tuple[str, ...]
    unread: int
    draft: str  # a line that could not be sent, to put back in the chat box
    banner: str  # why play has stopped: the host cannot save, or cannot be reached
    ended: bool  # the connection will not come back
    next_game: bool  # it has ended because the seats play again: `OnlineClient.rejoin` follows them


@dataclass(frozen=True, eq=False)
class Display:
    mode: Mode
    scene: Scene
    prompt: str = ""
    house: str | None = None  # whose badge leads the prompt
    choices: tuple[Choice, ...] = ()  # the buttons; on a table that is read aloud, the numbered list
    asides: tuple[str, ...] = ()  # the first that fits stands beside the buttons
    detail: tuple[str, ...] = ()  # the first is always shown, and as many more as fit
    alarmed: bool = False  # the detail is a refusal
    forecast: tuple[str, ...] = ()  # the scene's forecast in sentences, the weightiest first
    story: tuple[str, ...] = ()  # what has just happened, the latest last
    lesson: LessonText | None = None
    goal: tuple[str, ...] = ()  # a scenario's, and then its bonuses
    status: str = ""  # a few words for the end of the key bar
    actions: frozenset[Action] = frozenset()  # those that work now
    page: Page | None = None
    room: RoomDisplay | None = None

    # These are in one display only, so a front end tells them as they come.
    narration: tuple[str, ...] = ()  # what has happened since the last display, to be read aloud
    notices: tuple[str, ...] = ()  # news that is not of the game, such as an arrival or a line of chat
    bell: bool = False  # the turn has come back to a seat that had other people to wait for
