"""`do FILE -` and `--plain`: the dialogue with a session in this process, which it also saves."""

import asyncio

from samurai_tui.commands.plain.dialogue import Dialogue, stored_settings
from samurai_tui.commands.process.lines import LineReader
from samurai_tui.commands.process.streams import complain, say
from samurai_tui.faults import REFUSED, Fault
from samurai_tui.session.runner import Runner
from samurai_tui.session.session import Session
from samurai_tui.storage.links import Hosted
from samurai_tui.table.game import GameTable
from samurai_tui.text.language import _, explain
from samurai_tui.text.plain import sentences as plain


def play_in_plain_text(session: Session) -> int:
    """The exit status is 1 if the game ends ahead of its file."""
    assert session.saving
    if session.seat().info.history_lost:
        complain(plain.history_lost())
    say(_("Type the number of a choice, or help. The game is saved after every move."))
    session.run_on()
    try:
        asyncio.run(_play(session))
    finally:
        path, fault = session.saving.path, session.save_before_exit()
        if fault:
            complain(explain(fault))
        elif session.saving.path != path:
            complain(plain.saved_in(session.saving.path))
    return REFUSED if fault or session.saving.path != path else 0


async def _play(session: Session) -> None:
    await SavingDialogue(Runner(session)).run()


class LocalDialogue(Dialogue):
    """Nothing is told until the computers have played and the game is on disk."""

    def __init__(self, table: GameTable, runner: Runner, lines: LineReader | None = None) -> None:
        super().__init__(table, lines)
        self.runner = runner
        self._crashes: list[BaseException] = []
        runner.on_crash = self._crashes.append

    async def settle(self) -> None:
        await self.table.settled(patient=True)
        await self.runner.idle()
        if self._crashes:
            raise self._crashes[0]


class SavingDialogue(LocalDialogue):
    def __init__(self, runner: Runner) -> None:
        super().__init__(GameTable(runner.client(), stored_settings(), spoken=True), runner)
        assert runner.session.saving
        self._session, self._saving = runner.session, runner.session.saving
        self._known_path = self._saving.path if self._saving.path.exists() else None
        self._told_fault: Fault | None = None
        self.commands |= {"save": self._save, "quit": self._quit}

    async def settle(self) -> None:
        await super().settle()
        for notice in self._session.take_notices():
            complain(explain(notice))
        if (fault := self._saving.fault) and fault is not self._told_fault:
            self._told_fault = fault
            advice = _("{cause} You can play on, and type save NAME to keep the game in a new file.")
            complain(explain(fault) if isinstance(fault, Hosted) else advice.format(cause=explain(fault)))
        if self._saving.path != self._known_path and self._saving.path.exists() and not fault:
            self._say_where()

    def _save(self, name: str) -> None:
        self._session.save_as(name)
        self._say_where()

    def _quit(self, _rest: str) -> None:
        if self._known_path and not self._session.unsaved:
            self._say_where()
        self.stop()

    def _say_where(self) -> None:
        self._known_path = self._saving.path
        say(plain.saved_in(self._saving.path))
