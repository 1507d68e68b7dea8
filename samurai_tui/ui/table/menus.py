"""The table's menu, and the questions that it asks before a game comes to count as assisted."""

from collections.abc import Callable, Mapping
from functools import partial

from samurai_tui.session.campaign import goal_lines
from samurai_tui.session.history import GameHistory
from samurai_tui.session.messages import RequestKind
from samurai_tui.text.language import _
from samurai_tui.ui.navigation import GoHome, OpenReplay
from samurai_tui.ui.page import Page
from samurai_tui.ui.table.live_game import LiveGame
from samurai_tui.ui.table.save_dialogs import SaveDialogs, ask

MenuRows = Mapping[str, Callable[[], object]]  # what each label does


def open_menu(page: Page[None], game: LiveGame, saves: SaveDialogs | None, extra: MenuRows) -> None:
    """Only a local game has `saves`."""
    if game.lesson:
        lesson_rows: MenuRows = {_("Help and rules"): page.action_help, _("Leave the lesson"): page.dismiss}
        ask(page, _("Menu"), "", {_("Go on with the lesson"): None, **lesson_rows})
        return
    rows = dict(extra)
    if saves:
        rows[_("Save under a name")] = saves.ask_name
    if "take_back" in game.update.allowed:
        rows[_("Take back my last turn")] = partial(take_back, page, game)
    if saves:
        rows[_("Watch the replay")] = lambda: page.post_message(OpenReplay(GameHistory(saves.session.record())))
    rows |= {_("Help and rules"): page.action_help, _("Settings"): page.action_settings}
    if not page.app.restricted:
        rows[_("Main menu")] = partial(page.post_message, GoHome())
    lines = goal_lines(game.connection.info.challenge, game.playback.view)
    if saves and not saves.fault:
        lines.append(_("The game is saved."))
    ask(page, _("Menu"), "\n".join(lines), {_("Play on"): None, **rows, _("Quit"): page.action_quit})


def take_back(page: Page[None], game: LiveGame) -> None:
    _assist(page, game, "take_back", _("Take back my last turn"), _("Take it back"))


def hint(page: Page[None], game: LiveGame) -> None:
    if game.lesson and game.decision:
        game.decision.suggest(game.lesson.wanted(game.update))
    else:
        _assist(page, game, "hint", _("Ask for a hint"), _("Show the master's move"))


def _assist(page: Page[None], game: LiveGame, action: RequestKind, title: str, consent: str) -> None:
    request = partial(game.request, action)
    if game.update.assisted:
        request()
    else:
        ask(page, title, _("The game will count as assisted in your records."), {consent: request, _("Play on"): None})
