"""The table's keys, the most useful first. The display says which of them work now."""

from typing import Final

from textual.binding import Binding, BindingType

from samurai_tui.text.language import N_
from samurai_tui.ui.actions import CHOOSE, HELP, QUIT, SETTINGS, bind
from samurai_tui.ui.table.jump_keys import JUMP_KEYS

_ARROWS: Final = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}

_PLAYING: Final = (
    bind("repeat", "full_stop", ".", N_("Again"), N_("Repeat the last march, strike or recruit"), show=False),
    bind("undo", "u,ctrl+z", "u", N_("undo"), N_("Undo a move of this turn")),
    bind("redo", "r,ctrl+y", "r", N_("redo"), N_("Redo the move that was undone")),
    bind("take_back", "t", "t", N_("take back"), N_("Take back my last turn (marks the game as assisted)"), show=False),
)

TABLE_BINDINGS: Final[list[BindingType]] = [
    CHOOSE,
    bind("play_pause", "space,enter", "Enter", N_("play/pause"), N_("Play or pause the replay")),
    bind("play_on", "p", "p", N_("play from here"), N_("Play on from here, in a new, assisted game")),
    bind("back", "escape", "Esc", N_("back"), N_("Step back")),
    bind("next_kind", "tab", "Tab", N_("next kind"), N_("Inspect provinces, slots, houses or influence, in turn")),
    *_PLAYING,
    bind("peek", "v", "v", N_("secrets"), N_("Show or hide the secrets of the house to act")),
    bind("hint", "h", "h", N_("hint"), N_("Select the master's move (marks the game as assisted)")),
    bind("look_at('boards')", "tab,b", "Tab", N_("boards"), N_("See the other boards: houses, influence and Dojos")),
    bind("look_at('score')", "f", "f", N_("score"), N_("See the score if the era ended now")),
    bind(
        "look_at('chronicle')", "c", "c", N_("recap"), N_("Read the chronicle, and what happened since your last move")
    ),
    bind("inspect", "i", "i", N_("inspect"), N_("Inspect a province, slot, house or track")),
    bind("menu", "m", "m", N_("menu"), N_("Open the game's menu")),
    bind("save", "s,ctrl+s", "s", N_("save"), N_("Save the game under a name")),
    bind("done", "d,e", "d", N_("End turn"), N_("Pass up what is left, or end the turn"), show=False),
    bind("go('step', -1)", "left", "←", N_("step back"), N_("Go one step back in the replay"), show=False),
    bind("go('step', 1)", "right", "→", N_("step on"), N_("Go one step on in the replay"), show=False),
    bind("go('round', -1)", "up,pageup", "↑", N_("round back"), N_("Jump a round back in the replay"), show=False),
    bind("go('round', 1)", "down,pagedown", "↓", N_("round on"), N_("Jump a round on in the replay"), show=False),
    bind("go('end', -1)", "home", "Home", N_("start"), N_("Jump to the start of the replay")),
    bind("go('end', 1)", "end", "End", N_("end"), N_("Jump to the end of the replay")),
    SETTINGS,
    QUIT,
    HELP,
    Binding("backspace", "erase", show=False),
    *(Binding(key, f"move_cursor{step}", show=False) for key, step in _ARROWS.items()),
    *(Binding(key, f"press('{key}')", show=False) for key in "1234567890" + JUMP_KEYS),
    # These come into play only where the bindings above do not.
    *(Binding(binding.key, f"unavailable('{binding.action}')", show=False) for binding in _PLAYING),
]
