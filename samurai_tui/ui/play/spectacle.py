"""The scene of a frame that is being watched, in a game or a replay."""

from dataclasses import replace
from itertools import islice

from samurai_tui.game import events
from samurai_tui.text.prompts import phase_line
from samurai_tui.ui.canvas import Target
from samurai_tui.ui.play.inspector import provinces_around
from samurai_tui.ui.play.scene import Scene, provinces_of


def frame_scene(scene: Scene) -> Scene:
    """Tells the chronicle's last frame, and lights what it concerns: a rival's card, or else the slot's region."""
    view, frames = scene.view, scene.chronicle.frames
    slot = Target("slot", view.slot) if view.slot else None
    token = view.slots[view.slot] if view.slot else None
    card = token.card if token and view.phase == "planning" else None
    event = frames[-1].event
    about = Target("track", event.region) if isinstance(event, events.DestinyShown | events.CardSkipped) else slot
    latest = [entry.text for entry in islice(scene.chronicle.latest_first(), 3)]
    return replace(
        scene,
        prompt="" if latest else phase_line(view),
        detail=tuple(reversed(latest)),
        selected=slot,
        spotlight=frozenset(card) if card else provinces_around(scene.board, view, about),
        changed=frozenset(provinces_of(event)),
        origin=next(reversed(provinces_of(event)), None),
    )
