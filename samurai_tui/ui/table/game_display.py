"""What the table shows of a live game in each mode."""

from dataclasses import replace
from typing import Final

from samurai_tui.session.campaign import goal_lines
from samurai_tui.session.lessons import LessonRun
from samurai_tui.text.choices.prompts import phase_line, prompt
from samurai_tui.text.language import N_, _
from samurai_tui.text.names import house_name
from samurai_tui.ui.board.scene import Scene
from samurai_tui.ui.board.target import Target
from samurai_tui.ui.table.decision import Decision
from samurai_tui.ui.table.display import LOOKING, Choice, Display, LessonText, Mode
from samurai_tui.ui.table.live_game import LiveGame
from samurai_tui.ui.table.playback import provinces_of, showing

NEXT: Final = Target("next")

_ALWAYS: Final = LOOKING | {"menu", "back", "save"}
_NOT_IN_LESSONS: Final = {"undo", "redo", "take_back", "save"}
_LESSON_KEYS: Final = {"score": N_("f See the score"), "boards": N_("Tab See the boards")}


def game_display(game: LiveGame) -> Display:
    display = _in_mode(game)
    display = replace(display, goal=tuple(goal_lines(game.connection.info.challenge, display.scene.view)))
    if not game.lesson:
        return display
    return replace(display, lesson=_lesson_text(game, game.lesson), actions=display.actions - _NOT_IN_LESSONS)


def _in_mode(game: LiveGame) -> Display:
    update, allowed = game.update, frozenset[str](game.update.allowed)
    if game.mode is Mode.CHOOSING and game.decision:
        actions = _ALWAYS | {"select"} | (allowed & {"undo", "redo", "take_back", "hint"}) | _extras(game.decision)
        return replace(game.decision.display(_as_it_stands(game)), actions=actions)
    if game.mode is Mode.CURTAIN and game.curtain:
        actions = _ALWAYS | {"select"} | ({"peek"} if game.curtain.optional else allowed & {"redo"})
        return replace(game.curtain.display(_as_it_stands(game)), actions=actions)
    if game.mode is Mode.OVER:
        actions = _ALWAYS | {"select"} | (allowed & {"take_back"})
        results = Choice(NEXT, _("See the results"))
        scene = replace(_as_it_stands(game), selected=NEXT)
        return Display(scene, prompt(game.board, update.view), choices=(results,), actions=actions)
    watched = _being_watched(game)
    if game.mode is Mode.PLAYBACK:
        return replace(watched, status=_("Any key skips."), actions=frozenset({"quit"}))
    if game.mode is Mode.READING and game.lesson:
        scene = replace(watched.scene, spotlight=frozenset(game.lesson.step.spotlight) or watched.scene.spotlight)
        choice = Choice(NEXT, _next_label(game.lesson), marked=True)
        return replace(watched, scene=scene, choices=(choice,), actions=_ALWAYS | {"select"})
    if game.mode is Mode.SENDING:
        return replace(watched, prompt=_("Waiting for an answer..."), actions=_ALWAYS)
    waiting = _("{house} is thinking...") if game.playback.computer_acts else _("Waiting for {house}.")
    house = update.view.to_act
    return replace(
        watched,
        prompt=waiting.format(house=house_name(game.board, house)) if house else "",
        house=house,
        actions=_ALWAYS | (allowed & {"take_back"}),
    )


def _extras(decision: Decision) -> frozenset[str]:
    update = decision.update
    able = {
        "done": decision.builder.can_stop,
        "repeat": decision.repeatable is not None,
        "peek": bool({"reveal", "conceal"} & {*update.allowed}) and not update.view.asks_a_secret,
    }
    return frozenset(filter(able.get, able))


def _scene(game: LiveGame, up_to_date: bool) -> Scene:
    table, playback, log = game.connection.info, game.playback, game.connection.log
    view, log = (game.update.view, log) if up_to_date else (playback.view, log[: playback.shown])
    me = table.houses[0] if len(table.houses) == 1 else view.to_act
    return Scene(game.board, table.setup, view, me, log, game.update.fresh_from)


def _as_it_stands(game: LiveGame) -> Scene:
    scene = _scene(game, up_to_date=True)
    news = scene.log[scene.fresh_from :]
    return replace(scene, changed=frozenset(province for entry in news for province in provinces_of(entry.event)))


def _being_watched(game: LiveGame) -> Display:
    scene, beat = _scene(game, up_to_date=False), game.playback.beat
    scene = replace(scene, scoring=beat.scoring) if beat.scoring else showing(scene, beat.events)
    return Display(scene, story=tuple(game.playback.story) or (phase_line(scene.view),))


def _next_label(lesson: LessonRun) -> str:
    if lesson.step.press:
        return _(_LESSON_KEYS[lesson.step.press])
    return _("Finish the lesson") if lesson.number + 1 == len(lesson.lesson.steps) else _("Continue")


def _lesson_text(game: LiveGame, run: LessonRun) -> LessonText:
    is_due = run.reading or run.step.watch or game.mode is Mode.CHOOSING
    title = f"{_(run.lesson.title)} {run.number + 1}/{len(run.lesson.steps)}"
    return LessonText(title, run.say if is_due else _("Watch what happens."))
