"""The actions that several screens share. A screen's own stand in its `BINDINGS`, made the same way.

One binding feeds the keys, the key bar, the command palette and the help. Its texts are translated when they are shown.
"""

from collections.abc import Iterator
from typing import Any, Final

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
CHAT: Final = bind("chat", "comma", ",", N_("chat"), N_("Say a line to everyone at an online table"))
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
