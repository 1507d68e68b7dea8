"""Saving a local game under a name, and what is asked when it cannot be saved."""

from collections.abc import Callable, Mapping

from samurai_tui.faults import Fault
from samurai_tui.session.session import Session
from samurai_tui.text.language import _, explain
from samurai_tui.ui.dialogs import Dialog, TextDialog, ask
from samurai_tui.ui.page import Page


class SaveDialogs:
    def __init__(self, page: Page[None], session: Session, changed: Callable[[], None], hosted: bool) -> None:
        """A `hosted` game pauses while it cannot be saved."""
        self._page, self.session, self._changed, self._hosted = page, session, changed, hosted
        self._warning: Dialog | None = None  # the dialog that told of the present failure

    @property
    def fault(self) -> Fault | None:
        return self.session.saving.fault if self.session.saving else None

    def check(self) -> None:
        """The first failure interrupts the game; after that a line on the screen says that it is not being saved."""
        for notice in self.session.take_notices():
            self._page.app.tell(explain(notice))
        if (fault := self.fault) and not self._warning:
            stay = _("Wait and try again") if self._hosted else _("Play on without saving")
            self._warning = self._failed(fault, {stay: None, _("Save elsewhere"): self.ask_name})
        elif not fault:
            if self._warning:
                self._warning.answer(None)
            self._warning = None
        self._changed()

    def _failed(self, fault: Fault, choices: Mapping[str, Callable[[], object] | None]) -> Dialog:
        return ask(self._page, _("The game could not be saved"), explain(fault), choices)

    def ask_name(self) -> None:
        assert self.session.saving
        text = _("The game saves itself after every move. Give it a name, or a full path to keep it somewhere else.")
        self._page.app.push_screen(TextDialog(_("Save"), text, self.session.saving.name, max_length=400), self._save_as)

    def _save_as(self, typed: str | None) -> None:
        assert self.session.saving
        if typed is None:
            return
        try:
            self.session.save_as(typed)
        except Fault as fault:
            dialog = self._failed(fault, {_("Save elsewhere"): self.ask_name, _("Cancel"): None})
            self._warning = self._warning and dialog  # it goes too, if saving works again meanwhile
        else:
            self._page.app.tell(_("Saved in {file}").format(file=self.session.saving.path))
            self.check()

    def before_leaving(self, leave: Callable[[], object]) -> None:
        """Asks first if the game would be lost."""
        if fault := self.session.save_before_exit():
            choices = {
                _("Cancel") if self._hosted else _("Play on without saving"): None,
                _("Leave without saving"): leave,
            }
            self._failed(fault, {_("Save elsewhere"): self.ask_name, **choices})
        else:
            leave()
