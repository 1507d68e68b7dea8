"""`samurai do FILE -`: a whole game in plain sentences, a line at a time."""

from collections.abc import Callable, Iterable

from samurai_tui.commands import turns
from samurai_tui.commands.choices import Choices
from samurai_tui.commands.streams import complain, say
from samurai_tui.faults import Fault
from samurai_tui.game.game import Game
from samurai_tui.game.moves import Move, parse_move
from samurai_tui.game.refusals import IllegalMove
from samurai_tui.game.terms import ORDERS
from samurai_tui.game.view import View
from samurai_tui.storage.records import note_result
from samurai_tui.storage.saves import SaveFile
from samurai_tui.text import lookup, plain
from samurai_tui.text.labels import move_label
from samurai_tui.text.language import explain
from samurai_tui.text.names import order_summary
from samurai_tui.text.previews import preview_sentence
from samurai_tui.text.prompts import phase_line, prompt
from samurai_tui.text.report import board_lines, score_lines


class Dialogue:
    """Every change is saved before its answer is printed. Refusals go to standard error."""

    def __init__(self, save: SaveFile, game: Game) -> None:
        self._save, self._game, self._board = save, game, game.board
        self._choices = Choices([])
        self._unveiled: str | None = None  # the house that has said it is alone with the screen
        self._unsaved = False
        self._known_path = save.path if save.path.exists() else None
        self._commands: dict[str, Callable[[str], None]] = {
            "help": lambda _: say(*plain.help_lines()),
            "choices": lambda _: self._ask(),
            "back": self._back,
            "preview": self._preview,
            "look": lambda subject: say(*lookup.look(self._board, self._view(), subject)),
            "board": lambda _: say(*board_lines(self._board, self._view())),
            "score": lambda _: say(*score_lines(self._board, self._view())),
            "secrets": self._secrets,
            "rules": self._rules,
            "hint": self._hint,
            "undo": self._undo,
            "save": self._save_as,
            "ready": self._ready,
        }

    def run(self, lines: Iterable[str]) -> int:
        """The exit status is 1 if the game ends ahead of its file."""
        say(plain.welcome(), phase_line(self._game.view(None)))
        if frames := turns.run_on(self._game):
            self._changed(plain.story(self._board, frames))
        else:
            self._new_decision()
        for line in lines:
            word, _, rest = line.partition(" ")
            command = plain.command_named(word)
            if command == "quit":
                if not self._unsaved:
                    say(plain.saved_in(self._save.path))
                break
            try:
                if command:
                    self._commands[command](rest)
                elif line:
                    self._choose(line)
                elif self._curtained:
                    self._ask()  # Enter alone never lifts the curtain: it may be held down
            except Fault as fault:
                self._refuse(explain(fault))
        if self._unsaved:
            self._write()
        return int(self._unsaved)

    @property
    def _curtained(self) -> bool:
        return self._viewer() is None and self._game.view(None).asks_a_secret

    def _viewer(self) -> str | None:
        """At a table, a house's secrets show only while it picks a card or a token, after it has said `ready`."""
        return self._game.setup.lone_human or (self._unveiled if self._game.view(None).asks_a_secret else None)

    def _view(self) -> View:
        return self._game.view(self._viewer())

    def _actors_view(self) -> View:
        """For what the house to act asks about its own decision."""
        if self._game.over:
            raise Fault("The game is over. Type score, board or quit.")
        if self._curtained:
            raise Fault("Type ready first, when the other players cannot see or hear.")
        return self._game.view(self._game.to_act)

    def _new_decision(self) -> None:
        if self._unveiled != self._game.to_act:
            self._unveiled = None
        self._choices = Choices(list(self._game.legal))
        self._ask()

    def _question(self) -> str:
        view = self._view()
        return plain.curtain(self._board, view, self._game.setup) if self._curtained else prompt(self._board, view)

    def _ask(self) -> None:
        if self._game.over:
            say(*plain.ending(self._board, self._view(), self._viewer()), plain.after_the_end())
        elif self._curtained:
            say(self._question())
        else:
            view = self._view()
            say(self._question(), plain.stock(self._board, view), *self._choices.lines(self._board, view))

    def _refuse(self, sentence: str) -> None:
        complain(sentence)
        say(self._question())

    def _choose(self, line: str) -> None:
        choice = self._chosen(line)
        if isinstance(choice, str):
            self._choices.open(choice)
            say(*self._choices.lines(self._board, self._view()))
            return
        try:
            frames = turns.play(self._game, choice or line)
        except IllegalMove as illegal:
            self._refuse(plain.misspelt_command(line) or turns.why_refused(self._game, illegal, not self._curtained))
        else:
            self._changed(plain.story(self._board, frames))

    def _chosen(self, typed: str) -> str | Move | None:
        """None for what may be a move in full, which needs no list and so passes the curtain."""
        if not typed.rstrip(".").isdecimal():
            return None if self._curtained else self._choices.find(typed.lower()) or self._named(typed)
        self._actors_view()
        if choice := self._choices.find(typed):
            return choice
        raise Fault("There is no such choice. Type a number from 1 to {last}.", last=len(self._choices.offered))

    def _named(self, typed: str) -> Move | None:
        """A move by the words that the list reads out for it."""
        labels = {plain.folded(move_label(self._board, move)): move for move in self._game.legal}
        return labels.get(plain.folded(typed.rstrip(".")))

    def _changed(self, news: list[str]) -> None:
        self._write()
        if fault := note_result(self._game):
            complain(explain(fault))
        say(*news)
        self._new_decision()

    def _write(self) -> None:
        try:
            self._save.write(self._game.record())
        except Fault as fault:
            self._unsaved = True
            complain(plain.not_saved(explain(fault)))
            return
        self._unsaved = False
        if self._save.path != self._known_path:
            self._known_path = self._save.path
            say(plain.saved_in(self._save.path))

    def _save_as(self, name: str) -> None:
        save = SaveFile.fresh(name) if name else self._save
        save.write(self._game.record())
        self._save, self._known_path, self._unsaved = save, save.path, False
        say(plain.saved_in(save.path))

    def _ready(self, _: str) -> None:
        self._unveiled = self._game.to_act
        self._ask()

    def _back(self, _: str) -> None:
        self._choices.open(None)
        self._ask()

    def _secrets(self, _: str) -> None:
        say(*plain.secrets(self._board, self._actors_view()))

    def _rules(self, topic: str) -> None:
        say(*lookup.rules_answer(self._board, self._view(), topic))

    def _preview(self, typed: str) -> None:
        view, choice = self._actors_view(), self._chosen(typed) or parse_move(typed)
        if order := next((order for order in ORDERS if order == choice), None):
            say(order_summary(self._board, order))
            return
        if isinstance(choice, str) or choice not in self._game.legal:
            raise Fault("Type preview and then a legal move, or the number of one.")
        assert choice
        say(preview_sentence(self._board, view if view.asks_a_secret else self._view(), choice))

    def _hint(self, _: str) -> None:
        from samurai_tui.players.advice import hint
        from samurai_tui.players.daimyo import decision_seed

        game, view = self._game, self._actors_view()
        assert game.to_act
        advice = hint(self._board, view, decision_seed(game.setup.seed, game.to_act, game.decision_number))
        newly_assisted, game.assisted = not game.assisted, True
        self._write()
        say(*plain.hinted(self._board, view, advice.move, advice.reasons, newly_assisted))

    def _undo(self, _: str) -> None:
        game = self._game
        if game.can_undo:
            self._changed([plain.undone(self._board, game.undo())])
        elif game.can_take_back:
            game.take_back()
            self._changed([plain.taken_back()])
        elif game.setup.lone_human or not game.plies:
            raise Fault("There is no move to undo.")
        else:
            raise Fault("That turn has been handed over. With other people at the table, undo stays inside a turn.")
