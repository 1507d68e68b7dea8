"""The keys and the words of a table's actions, the most useful first. `Display.actions` says which work now."""

from collections.abc import Container
from typing import Final, NamedTuple

from samurai_tui.table.inputs import Action
from samurai_tui.text.language import N_


class Shortcut(NamedTuple):
    """`keys` have Textual's names. `shown` and `label` go in a key bar, and `help` in the help, once translated."""

    keys: tuple[str, ...]
    shown: str = ""
    label: str = ""
    help: str = ""
    in_bar: bool = True


SHORTCUTS: Final[dict[Action, Shortcut]] = {
    "select": Shortcut(("enter", "space"), "Enter", N_("choose"), N_("Take the selected choice")),
    "skip": Shortcut(("enter", "space"), "Enter", N_("skip"), N_("Skip the turns that are being shown")),
    "play_pause": Shortcut(("space", "enter"), "Enter", N_("play/pause"), N_("Play or pause the replay")),
    "play_on": Shortcut(("p",), "p", N_("play from here"), N_("Play on from here, in a new, assisted game")),
    "play_again": Shortcut(("a",), "a", N_("play again"), N_("Ask for another game with the same seats")),
    "back": Shortcut(("escape",), "Esc", N_("back"), N_("Step back")),
    "next_kind": Shortcut(
        ("tab",), "Tab", N_("next kind"), N_("Inspect provinces, slots, houses or influence, in turn")
    ),
    "repeat": Shortcut(("full_stop",), ".", N_("Again"), N_("Repeat the last march, strike or recruit"), False),
    "undo": Shortcut(("u", "ctrl+z"), "u", N_("undo"), N_("Undo a move of this turn")),
    "redo": Shortcut(("r", "ctrl+y"), "r", N_("redo"), N_("Redo the move that was undone")),
    "take_back": Shortcut(
        ("t",), "t", N_("take back"), N_("Take back my last turn (marks the game as assisted)"), False
    ),
    "peek": Shortcut(("v",), "v", N_("secrets"), N_("Show or hide the secrets of the house to act")),
    "hint": Shortcut(("h",), "h", N_("hint"), N_("Select the master's move (marks the game as assisted)")),
    "later": Shortcut(
        ("right_square_bracket", "pagedown"), "]", N_("timeline"), N_("See the likely map after the next token")
    ),
    "earlier": Shortcut(
        ("left_square_bracket", "pageup"), "[", N_("earlier"), N_("See the likely map one token earlier"), False
    ),
    "boards": Shortcut(("tab", "b"), "Tab", N_("boards"), N_("See the other boards: houses, influence and Dojos")),
    "score": Shortcut(("f",), "f", N_("score"), N_("See the score if the era ended now")),
    "chronicle": Shortcut(("c",), "c", N_("recap"), N_("Read the chronicle, and what happened since your last move")),
    "inspect": Shortcut(("i",), "i", N_("inspect"), N_("Inspect a province, slot, house or track")),
    "done": Shortcut(("d",), "d", N_("End turn"), N_("Pass up what is left, or end the turn"), False),
    "step_back": Shortcut(("left",), "←", N_("step back"), N_("Go one step back in the replay"), False),
    "step_on": Shortcut(("right",), "→", N_("step on"), N_("Go one step on in the replay"), False),
    "round_back": Shortcut(("up", "pageup"), "↑", N_("round back"), N_("Jump a round back in the replay"), False),
    "round_on": Shortcut(("down", "pagedown"), "↓", N_("round on"), N_("Jump a round on in the replay"), False),
    "start": Shortcut(("home",), "Home", N_("start"), N_("Jump to the start of the replay")),
    "end": Shortcut(("end",), "End", N_("end"), N_("Jump to the end of the replay")),
    "erase": Shortcut(("backspace",), in_bar=False),
    "up": Shortcut(("up",), in_bar=False),
    "down": Shortcut(("down",), in_bar=False),
    "left": Shortcut(("left",), in_bar=False),
    "right": Shortcut(("right",), in_bar=False),
}

# Their keys are answered with the reason when they do not work.
_EXPLAINED: Final[tuple[Action, ...]] = ("undo", "redo", "take_back", "repeat")


def action_for(key: str, working: Container[Action]) -> Action | None:
    bound = (action for action, shortcut in SHORTCUTS.items() if key in shortcut.keys)
    return next((action for action in bound if action in working or action in _EXPLAINED), None)
