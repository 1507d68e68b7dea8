"""What a game's table shows while it asks nothing."""

from dataclasses import replace
from typing import Final

from samurai_tui.game.model import events
from samurai_tui.game.model.board import Board
from samurai_tui.session.messages import Update
from samurai_tui.session.refusals import pause_sentence
from samurai_tui.table.display import Choice, Display, Mode, Scene
from samurai_tui.table.inputs import Target
from samurai_tui.table.inspector import provinces_around
from samurai_tui.table.playback import Playback
from samurai_tui.text.choices.prompts import phase_line, prompt
from samurai_tui.text.language import _
from samurai_tui.text.names import player_name

NEXT: Final = Target("answer", "next")


def _provinces_of(event: events.Event) -> tuple[str, ...]:
    """Where an event changed the pieces on the map."""
    match event:
        case events.Moved():
            return event.origin, event.province
        case events.Recruited() | events.Struck() | events.Built():
            return (event.province,)
    return ()


def with_news(scene: Scene) -> Scene:
    """Marks the provinces that have changed since the player's last move."""
    news = scene.log[scene.fresh_from :]
    return replace(scene, changed=frozenset(province for entry in news for province in _provinces_of(entry.event)))


def showing(board: Board, scene: Scene, happened: list[events.Event]) -> Scene:
    """Lights what the events concern: a rival's card, or else their region."""
    view = scene.view
    slot = Target("slot", view.slot) if view.slot else None
    token = view.slots[view.slot] if view.slot else None
    regions = [Target("region", event.region) for event in happened if isinstance(event, events.DestinyShown)]
    lit = frozenset(p for about in (*regions, slot) for p in provinces_around(board, view, about))
    return replace(
        scene,
        selected=slot,
        spotlight=frozenset(token.card) if token and token.card and view.phase == "planning" else lit,
        changed=frozenset(province for event in happened for province in _provinces_of(event)),
    )


def watching(board: Board, scene: Scene, playback: Playback, mode: Mode) -> Display:
    """The game as far as it has been played back. The scene has the playback's view."""
    beat, scene = playback.beat, replace(scene, log=scene.log[: playback.shown])
    scene = replace(scene, scoring=beat.scoring) if beat.scoring else showing(board, scene, beat.events)
    return Display(mode, scene, story=playback.story or (phase_line(scene.view),))


def waiting(board: Board, watched: Display, update: Update, for_computer: bool) -> Display:
    """Says what the game waits for."""
    if update.paused:
        return replace(watched, prompt=pause_sentence(update.paused))
    if watched.mode == "sending" or not (house := update.view.to_act):
        return replace(watched, prompt=_("Waiting for an answer..."))
    words = _("{house} is thinking...") if for_computer else _("Waiting for {house}.")
    return replace(watched, prompt=words.format(house=player_name(board, house)), house=house)


def game_over(board: Board, scene: Scene) -> Display:
    results = Choice(NEXT, _("See the results"))
    scene = replace(scene, options={NEXT: results}, selected=NEXT)
    return Display("over", scene, prompt(board, scene.view), choices=(results,), actions=frozenset({"select"}))
