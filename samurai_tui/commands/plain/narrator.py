"""Tells one seat what has happened and what is asked, without repeating itself."""

from collections.abc import Sequence

from samurai_tui.commands.plain.choices import Choices
from samurai_tui.commands.process.streams import say
from samurai_tui.commands.shared import outcomes
from samurai_tui.faults import Fault
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.log import Entry
from samurai_tui.game.model.moves import DONE, Step, parse_move
from samurai_tui.game.queries.marches import marches_from
from samurai_tui.game.queries.view import board_for
from samurai_tui.session.messages import GameInfo, Update
from samurai_tui.text.choices.prompts import prompt
from samurai_tui.text.plain import choices as plain_choices
from samurai_tui.text.plain import sentences as plain


class Narrator:
    """`update`, `board` and `choices` exist from the first update on."""

    update: Update
    board: Board
    choices: Choices

    def __init__(self, info: GameInfo) -> None:
        self.awaits_hint = False
        self.awaits_ready = False  # a curtain has named the house that may say `ready`
        self.took_back = False
        self.marches_explained = False
        self._info = info
        self._started = False
        self._log_length = 0
        self._last_news: list[Entry] = []
        self._awaited: str | None = None
        self._stock = ""

    def tell(self, updates: Sequence[Update]) -> None:
        """The news in these updates, and then the question, if it is a new one."""
        if not updates:
            return
        before, was_awaiting_ready = self.update if self._started else None, self.awaits_ready
        news = outcomes.worth_telling(self._info, self.follow(updates))
        if before is None:
            say(*plain.opening(self.board, self.update.view, news), *self.goals())
            self.ask()
            return
        update = self.update
        say(*self._undoing(before), *plain.brief_story(self.board, news, self._info.houses), *self._hints(before))
        if (update.revision, update.curtain) != (before.revision, before.curtain):
            self.ask()
        elif was_awaiting_ready and update.view.viewer:
            self.tell_secrets()

    def follow(self, updates: Sequence[Update]) -> list[Entry]:
        """Takes in updates without a word, and returns their entries that are news to this seat."""
        news: list[Entry] = []
        for update in updates:
            first = not self._started
            if first:
                self.board = board_for(self._info.rules, self._info.setup, update.view)
            if first or (update.revision, update.legal) != (self.update.revision, self.update.legal):
                legal = [DONE] if update.held else [move for text in update.legal if (move := parse_move(text))]
                self.choices, self.awaits_ready = Choices(self.board, update.view, legal), False
            if not first and update.moves_played < self.update.moves_played:
                undone = self._log_length - update.kept
                self._last_news, news = [], news[: max(len(news) - undone, 0)]
            # After a lost connection the whole log comes again.
            told = update.fresh_from if first else self._log_length if update.kept == 0 else update.kept
            news += update.entries[max(told - update.kept, 0) :]
            self.update, self._started, self._log_length = update, True, update.kept + len(update.entries)
        self._last_news = news or self._last_news
        return news

    def ask(self, again: bool = False) -> None:
        update, view = self.update, self.update.view
        if update.record:
            say(*outcomes.ending(self._info, self.board, view, update.assisted), plain.after_the_end())
        elif update.house and not update.curtain:
            stock = plain.stock(self.board, view)
            say(self._question(), *([stock] if again or stock != self._stock else []), *self.choices.lines())
            say(*self._how_to_march())
            self._stock = stock
        elif again or update.curtain or view.to_act != self._awaited:
            self.repeat_question()
        self._awaited = view.to_act

    def tell_details(self) -> None:
        say(*plain.story(self.board, outcomes.worth_telling(self._info, self._last_news)) or [plain.no_news()])

    def goals(self) -> list[str]:
        return outcomes.goals(self._info, self.update.view)

    def repeat_question(self) -> None:
        self.awaits_ready = self.update.curtain
        if self.choices.at_second_step and not self.update.curtain:
            say(*self.choices.lines())  # the numbers now stand for these, not for the first question's
        elif not self.update.record:
            say(self._question())

    def tell_secrets(self) -> None:
        """On a shared seat, first a curtain that names whose they are."""
        view = self.update.view
        if self.update.record:
            raise Fault("The game is over. Type score, board or quit.")
        self.awaits_ready = "reveal" in self.update.allowed
        if self.awaits_ready:
            say(plain.curtain(self.board, view, self._info.setup))
        elif view.viewer:
            say(*plain.secrets(self.board, view))
        else:
            raise Fault("No secrets can be shown here now.")

    def _question(self) -> str:
        update, view = self.update, self.update.view
        if update.curtain:
            return plain.curtain(self.board, view, self._info.setup)
        if update.house or not view.to_act:
            return prompt(self.board, view)
        return plain.waiting_for(self.board, view.to_act)

    def _undoing(self, before: Update) -> list[str]:
        took_back, self.took_back = self.took_back, False
        steps = before.moves_played - self.update.moves_played
        if took_back:
            return [plain.taken_back()]
        return [plain.undone(self.board, parse_move(self.update.undone or ""), steps)] if steps > 0 else []

    def _hints(self, before: Update) -> list[str]:
        update, lines = self.update, list[str]()
        if self.awaits_hint and update.hint and (move := parse_move(update.hint.move)):
            lines += plain.hinted(self.board, update.view, move, update.hint.reasons)
        self.awaits_hint &= not update.hint and update.revision == before.revision
        lines += [
            plain.hint_taken(self.board, house)
            for house, count in update.hints_given.items()
            if house not in self._info.houses and count > before.hints_given.get(house, 0)
        ]
        return [*lines, plain.now_assisted()] if update.assisted and not before.assisted else lines

    def _how_to_march(self) -> list[str]:
        """Once, with a march that can be made now."""
        steps = [] if self.marches_explained else map(parse_move, self.update.legal)
        for origin in dict.fromkeys(step.origin for step in steps if isinstance(step, Step)):
            for march in marches_from(self.board, self.update.view, origin, ["samurai"] * 2).values():
                if len(march.path) > 2:
                    self.marches_explained = True
                    return [plain_choices.how_to_march(self.board, march)]
        return []
