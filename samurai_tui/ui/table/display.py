"""What the table shows at one moment, and the mode that it is in."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Final, NamedTuple

from samurai_tui.ui.board.scene import Scene
from samurai_tui.ui.board.target import Target

LOOKING: Final = frozenset({"boards", "score", "inspect", "chronicle", "settings", "help", "quit"})


class Mode(Enum):
    PLAYBACK = auto()  # other houses' turns are being shown
    WAITING = auto()  # for a computer, or for a player on another machine
    CURTAIN = auto()
    CHOOSING = auto()
    SENDING = auto()  # the answer to a request is slow to come
    READING = auto()  # a lesson's step that asks for no move
    OVER = auto()
    REPLAY = auto()
    INSPECTING = auto()


class Choice(NamedTuple):
    """A button. One that is not `enabled` stays in sight, so that it can say why."""

    target: Target
    label: str
    key: str = ""
    enabled: bool = True
    marked: bool = False  # it is in force, wherever the cursor is


class LessonText(NamedTuple):
    title: str
    text: str


@dataclass(frozen=True, eq=False)
class Display:
    scene: Scene
    prompt: str = ""
    house: str | None = None  # whose badge leads the prompt
    choices: tuple[Choice, ...] = ()
    asides: tuple[str, ...] = ()  # the first that fits stands beside the buttons
    detail: tuple[str, ...] = ()  # the first is always shown, and as many more as fit
    alarmed: bool = False  # the detail is a refusal
    story: tuple[str, ...] = ()  # what has just happened, the latest last
    lesson: LessonText | None = None
    goal: tuple[str, ...] = ()  # a scenario's, and then its bonuses
    status: str = ""
    actions: frozenset[str] = frozenset()

    def target_of(self, key: str) -> Target | None:
        """What a digit or a jump key is written on."""
        keys = {choice.key: choice.target for choice in self.choices}
        return (keys | {letter: target for target, letter in self.scene.labels.items()}).get(key)
