"""What a game's table shows while it asks nothing."""

from dataclasses import replace
from typing import Final

from samurai_tui.game.content.scenario import Scenario
from samurai_tui.game.model import events
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import Pick, parse_move
from samurai_tui.session.messages import Update
from samurai_tui.session.refusals import pause_sentence
from samurai_tui.table.display import Choice, Display, GoalMark, Mode, Scene
from samurai_tui.table.inputs import Action, Target
from samurai_tui.table.inspector import provinces_around
from samurai_tui.table.play.playback import Playback
from samurai_tui.text.choices.prompts import phase_line, prompt
from samurai_tui.text.language import _
from samurai_tui.text.names import player_listing, player_name, region_name
from samurai_tui.text.story.campaign import goal_marks, objective_lines

NEXT: Final = Target("answer", "next")
AGAIN: Final = Target("answer", "again")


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


def with_goal(display: Display, scenario: Scenario) -> Display:
    """A scenario's goal in words, and on the map with how near it is."""
    view = display.scene.view
    marks = {Target("province", place): GoalMark(*mark) for place, mark in goal_marks(scenario, view).items()}
    return replace(display, scene=replace(display.scene, goal=marks), goal=tuple(objective_lines(scenario, view)))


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
    watched = Display(mode, scene, story=playback.story or (phase_line(scene.view),))
    return replace(watched, status=_("Any key skips."), actions=frozenset({"skip"})) if mode == "playback" else watched


def waiting(board: Board, watched: Display, update: Update, for_computer: bool) -> Display:
    """Says what the game waits for."""
    if update.paused:
        return replace(watched, prompt=pause_sentence(update.paused))
    if watched.mode == "sending" or not (house := update.view.to_act):
        return replace(watched, prompt=_("Waiting for an answer..."))
    words = _("{house} is thinking...") if for_computer else _("Waiting for {house}.")
    actions = frozenset[Action]({"take_back"} if "take_back" in update.allowed else ())
    watched = replace(watched, prompt=words.format(house=player_name(board, house)), house=house, actions=actions)
    if not isinstance(pick := parse_move(update.early_pick or ""), Pick):
        return watched
    picked = _("You have picked {region}. It stays secret, and is played in your turn.")
    detail = (picked.format(region=region_name(board, pick.region)),)
    return replace(watched, detail=detail, story=(), actions=frozenset({"undo"} if update.early_picks else ()))


def game_over(board: Board, scene: Scene, update: Update) -> Display:
    choices, actions = [Choice(NEXT, _("See the results"))], set[Action]({"select"})
    if "take_back" in update.allowed:
        actions.add("take_back")
    if "play_again" in update.allowed:
        choices.append(Choice(AGAIN, _("Play again"), "a", marked=scene.me in update.play_again))
        actions.add("play_again")
    awaited = [house for house in scene.setup.humans if house not in (*update.play_again, *update.stand_ins)]
    if scene.me in awaited:
        detail = _("Choose Play again to join {players} in another game.")
    else:
        detail = _("Another game begins once these agree: {players}.")
    detail = detail.format(players=player_listing(board, update.play_again if scene.me in awaited else awaited))
    return Display(
        "over",
        replace(scene, options={choice.target: choice for choice in choices}, selected=NEXT),
        prompt(board, scene.view),
        choices=tuple(choices),
        detail=(detail,) if update.play_again and awaited else (),
        actions=frozenset(actions),
    )
