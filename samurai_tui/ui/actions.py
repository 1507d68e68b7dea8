"""The actions that several screens share. A screen's own stand in its `BINDINGS`, made the same way.

One binding feeds the keys, the key bar, the command palette and the help. Its texts are translated when they are shown.
"""

from collections.abc import Iterator
from typing import Any, Final, NamedTuple

from textual.binding import ActiveBinding, Binding
from textual.screen import Screen

from samurai_tui.text.language import N_


def bind(action: str, keys: str, shown: str, label: str, help: str, *, show: bool = True) -> Binding:
    """`shown` and `label` go in the key bar, unless `show` is false; `help` in the command palette and the help."""
    return Binding(keys, action, label, show=show, key_display=shown, tooltip=help)


CHOOSE: Final = bind("select", "enter,space", "Enter", N_("choose"), N_("Take the selected choice"))
BACK: Final = bind("back", "escape,backspace", "Esc", N_("back"), N_("Step back"))
GO_ON: Final = bind("back", "enter,space,escape", "Enter", N_("go on"), N_("Go on with the game"))
HELP: Final = bind("help", "question_mark,f1", "?", N_("help"), N_("Open the help: keys, legend and rules"))
SETTINGS: Final = bind("settings", "o", "o", N_("settings"), N_("Change the settings"))
QUIT: Final = bind("quit", "q", "q", N_("quit"), N_("Save and quit (Ctrl+C does too)"))
COMMANDS: Final = bind(
    "command_palette", "ctrl+p", "Ctrl+P", N_("commands"), N_("Open the command palette"), show=False
)


def available_actions(screen: Screen[Any]) -> Iterator[ActiveBinding]:
    """Our bindings that work now, each once: the focused widget's first, then in the order of `screen.BINDINGS`."""
    order = [binding.tooltip for binding in screen.BINDINGS if isinstance(binding, Binding)]
    active = {each.tooltip: each for each in screen.active_bindings.values() if each.enabled and each.tooltip}
    yield from (each for each in active.values() if each.node not in (screen, screen.app))
    yield from (
        active[name] for name in dict.fromkeys([*order, *active]) if name in active and active[name].node is screen
    )


class Action(NamedTuple):
    """`keys` are Textual's names, and `shown` is how the player is told of them. Translate the two texts with `_`."""

    keys: tuple[str, ...]
    shown: str
    label: str
    help: str


ARROWS: Final = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}

ACTIONS: Final = {
    "choose": Action(("enter", "space"), "Enter", N_("choose"), N_("Take the selected choice")),
    "back": Action(("escape", "backspace"), "Esc", N_("back"), N_("Step back")),
    "done": Action(("d", "e"), "d", N_("done"), N_("Pass up what is left, or end the turn")),
    "undo": Action(("u", "ctrl+z"), "u", N_("undo"), N_("Undo a move of this turn")),
    "redo": Action(("r", "ctrl+y"), "r", N_("redo"), N_("Redo the move that was undone")),
    "take_back": Action(("t",), "t", N_("take back"), N_("Take back my last turn (marks the game as assisted)")),
    "hint": Action(("h",), "h", N_("hint"), N_("Select the master's move (marks the game as assisted)")),
    "peek": Action(("v",), "v", N_("secrets"), N_("Show or hide the secrets of the house to act")),
    "inspect": Action(("i",), "i", N_("inspect"), N_("Inspect a province, slot, house or track")),
    "boards": Action(("tab", "b"), "Tab", N_("boards"), N_("See the other boards: houses, influence and Dojos")),
    "forecast": Action(("f",), "f", N_("score"), N_("See the score if the era ended now")),
    "chronicle": Action(("c",), "c", N_("recap"), N_("Read the chronicle, and what happened since your last move")),
    "save": Action(("s", "ctrl+s"), "s", N_("save"), N_("Save the game under a name")),
    "menu": Action(("m",), "m", N_("menu"), N_("Open the game's menu")),
    "play_pause": Action(("space", "enter"), "Enter", N_("play/pause"), N_("Play or pause the replay")),
    "previous_round": Action(("up", "pageup"), "↑", N_("round back"), N_("Jump a round back in the replay")),
    "next_round": Action(("down", "pagedown"), "↓", N_("round on"), N_("Jump a round on in the replay")),
    "previous_step": Action(("left",), "←", N_("step back"), N_("Go one step back in the replay")),
    "next_step": Action(("right",), "→", N_("step on"), N_("Go one step on in the replay")),
    "first_step": Action(("home",), "Home", N_("start"), N_("Jump to the start of the replay")),
    "last_step": Action(("end",), "End", N_("end"), N_("Jump to the end of the replay")),
    "play_on": Action(("p",), "p", N_("play from here"), N_("Play on from here, in a new, assisted game")),
    "rename": Action(("n", "f2"), "n", N_("rename"), N_("Rename the selected game")),
    "delete": Action(("x", "delete"), "x", N_("delete"), N_("Delete the selected game")),
    "replay": Action(("w",), "w", N_("replay"), N_("Watch the game in the replay viewer")),
    "search": Action(("slash",), "/", N_("search"), N_("Search the rules")),
    "next_page": Action(("tab",), "Tab", N_("next"), N_("Go to the next page")),
    "other_table": Action(
        ("tab", "left", "right"), "Tab", N_("Destiny and era"), N_("Turn between the era's points and Destiny's")
    ),
    "next_house": Action(("right",), "←→", N_("house"), N_("Show the next house")),
    "go_on": Action(("enter", "space", "escape"), "Enter", N_("go on"), N_("Go on with the game")),
    "next_topic": Action(("right", "tab"), "←→", N_("topic"), N_("Go to the next topic of the help")),
    "scroll": Action(("down",), "↑↓", N_("scroll"), N_("Scroll the text")),
    "lessons": Action(("l",), "l", N_("lessons"), N_("Open the lessons, from the main menu")),
    "settings": Action(("o",), "o", N_("settings"), N_("Change the settings")),
    "help": Action(("question_mark", "f1"), "?", N_("help"), N_("Open the help: keys, legend and rules")),
    "commands": Action(("ctrl+p",), "Ctrl+P", N_("commands"), N_("Open the command palette")),
    "quit": Action(("q",), "q", N_("quit"), N_("Save and quit (Ctrl+C does too)")),
}
