"""The words of the game in plain text, for `new`, `show` and `do`. Sentences only: a screen reader reads them."""

from collections.abc import Container, Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.events import Moved, PhaseBegan
from samurai_tui.game.model.log import Entry
from samurai_tui.game.model.moves import DONE, Move, Step
from samurai_tui.game.model.setup import Setup
from samurai_tui.game.queries.advice import Aim
from samurai_tui.game.queries.view import View
from samurai_tui.text import names
from samurai_tui.text.choices.advice import hint_sentence
from samurai_tui.text.choices.labels import done_label, march_words, move_label
from samurai_tui.text.choices.prompts import phase_line
from samurai_tui.text.language import _, language, pgettext, printable
from samurai_tui.text.reference import inspection
from samurai_tui.text.story.chronicle import narrate
from samurai_tui.text.story.summaries import TurnEvent, split_turns, summarise
from samurai_tui.text.symbols import to_ascii

_LONGEST_RECAP: Final = 8


def folded(text: str) -> str:
    """As it might be typed: in any letter case, and without accents where the alphabet is Latin."""
    bare = to_ascii(text)
    return " ".join((text if "?" in bare else bare).lower().replace("-", " ").split())


def _commands() -> dict[str, tuple[str, str]]:
    """Each command's English word, which always works, with its translation and its line of help."""
    return {
        "help": (pgettext("command", "help"), ""),
        "choices": (pgettext("command", "choices"), _("choices: repeat the question and its choices.")),
        "back": (pgettext("command", "back"), _("back: go back to the first step of a choice.")),
        "preview": (pgettext("command", "preview"), _("preview NUMBER: what a choice costs and what it changes.")),
        "details": (pgettext("command", "details"), _("details: the last news, event by event.")),
        "look": (pgettext("command", "look"), _("look NAME: all about a province, a region, a slot or a house.")),
        "board": (pgettext("command", "board"), _("board: the whole position.")),
        "score": (pgettext("command", "score"), _("score: the points, if the era ended now.")),
        "secrets": (pgettext("command", "secrets"), _("secrets: your Destiny cards and your tokens.")),
        "rules": (pgettext("command", "rules"), _("rules: the rule for this decision. Add a topic for another.")),
        "hint": (pgettext("command", "hint"), _("hint: what a master would do. The game then counts as assisted.")),
        "undo": (
            pgettext("command", "undo"),
            _("undo: take back a move of this turn. Playing alone, whole turns too, which counts as assisted."),
        ),
        "save": (pgettext("command", "save"), _("save NAME: go on in a copy, under that name or at that path.")),
        "say": (pgettext("command", "say"), _("say WORDS: a line of chat, for everyone at the table.")),
        "who": (pgettext("command", "who"), _("who: who is connected, and who is awaited.")),
        "ready": (pgettext("command", "ready"), ""),
        "quit": (pgettext("command", "quit"), _("quit: stop playing for now.")),
    }


def _command_words() -> dict[str, str]:
    commands = _commands()
    spoken = {folded(word): command for command, (word, _help) in commands.items()}
    synonyms = {"?": "help", "exit": "quit", "y": "ready", "yes": "ready", "moves": "choices"}
    return spoken | {command: command for command in commands} | synonyms


def command_named(word: str) -> str | None:
    return _command_words().get(folded(word))


def misspelt_command(line: str, commands: Container[str]) -> str | None:
    # "move" is near "moves", and is a move.
    words = [word for word, command in _command_words().items() if command in commands and word != "moves"]
    close = get_close_matches(folded(line.partition(" ")[0][:40]), words, n=1, cutoff=0.75)
    return _('Did you mean "{move}"?').format(move=close[0]) if close else None


def help_lines(commands: Container[str] | None = None) -> list[str]:
    """For these commands, or for all."""
    lines = [line for name, (_word, line) in _commands().items() if line and (commands is None or name in commands)]
    return [_("Type the number of a choice, or its words, such as: lay Attack on Kinai 1"), *lines]


def welcome() -> str:
    return _("Type the number of a choice, or help. The game is saved after every move.")


def introduction(board: Board, setup: Setup) -> str:
    """Who plays whom."""
    houses = [
        names.house_name(board, seat.house) + ("" if seat.who == "human" else f" ({names.who_name(seat.who)})")
        for seat in setup.seats
    ]
    if not setup.solo:
        return _("A new game: {houses}.").format(houses=names.listing(houses))
    return _("A new solo game ({difficulty}): {house} against {rivals}.").format(
        difficulty=names.difficulty_name(setup.solo), house=houses[0], rivals=names.house_listing(board, board.rivals)
    )


def opening(board: Board, view: View, news: Sequence[Entry]) -> list[str]:
    """Where the game stands, and the last of what has happened since the player's last move."""
    if view.phase == "over":
        return []
    told = brief_story(board, (entry for entry in news if not isinstance(entry.event, PhaseBegan)), ())
    return [phase_line(view), *told[-_LONGEST_RECAP:]]


def brief_story(board: Board, entries: Iterable[Entry], own_houses: Container[str]) -> list[str]:
    """One sentence for each turn of another house, and for a march. The rest is told in full."""
    lines: list[str] = []
    for turn in split_turns(entries):
        first = turn[0].event
        is_own = isinstance(first, TurnEvent) and first.house in own_houses
        is_march = all(isinstance(entry.event, Moved) for entry in turn)
        lines += story(board, turn) if len(turn) == 1 or (is_own and not is_march) else [summarise(board, turn)]
    return list(filter(None, lines))


def story(board: Board, entries: Iterable[Entry]) -> list[str]:
    return [line for entry in entries if (line := narrate(board, entry))]


def no_news() -> str:
    return _("There is no news.")


def waiting_for(board: Board, house: str) -> str:
    return _("Waiting for {house}.").format(house=names.house_name(board, house))


def stock(board: Board, view: View) -> str:
    assert view.to_act
    house = view.houses[view.to_act]
    return _("{house} has {food} and {bushido}.").format(
        house=names.house_name(board, view.to_act),
        food=names.amount_of("food", house.food),
        bushido=names.amount_of("bushido", house.bushido),
    )


def curtain(board: Board, view: View, setup: Setup) -> str:
    seat = setup.seat(view.to_act)
    assert seat
    if seat.name:
        form = _("Pass to {player}, who leads {house}. Type ready when the others cannot see or hear your secrets.")
    else:
        form = _("Pass to {house}. Type ready when the others cannot see or hear your secrets.")
    return form.format(player=printable(seat.name), house=names.house_name(board, seat.house))


def secrets(board: Board, view: View) -> list[str]:
    """The viewer's hand, tokens left and tokens face down."""
    assert view.viewer
    hidden = [
        f"{names.slot_name(board, slot)}: {inspection.token_phrase(board, token)}."
        for slot, token in view.slots.items()
        if token and token.house == view.viewer and not token.face_up
    ]
    return [*inspection.holdings(board, view.houses[view.viewer]), *hidden]


def hinted(board: Board, view: View, move: Move, reasons: Sequence[Aim]) -> list[str]:
    return [
        _("Hint: {move}.").format(move=_label(board, view, move)),
        hint_sentence(board, view, move, reasons),
        how_to_type(board, view, [move]),
    ]


def how_to_type(board: Board, view: View, moves: Sequence[Move]) -> str:
    """One move, or the steps of a march. The notation is English, so another language gets the move's own words."""
    steps = [move for move in moves if isinstance(move, Step)]
    if len(steps) > 1:
        armies = [step.piece for step in steps if step.origin == steps[0].origin]
        typed = march_words(board, armies, steps[0].origin, steps[-1].province)
    else:
        typed = str(moves[0]) if language() == "en" else _label(board, view, moves[0])
    return _("To play it, type: {move}").format(move=typed)


def _label(board: Board, view: View, move: Move) -> str:
    return done_label(view) if move == DONE else move_label(board, move)


def hint_taken(board: Board, house: str) -> str:
    return _("{house} has taken a hint.").format(house=names.house_name(board, house))


def now_assisted() -> str:
    return _("The game now counts as assisted.")


def undone(board: Board, move: Move | None, steps: int) -> str:
    """`move` is None where it is a secret, or another's."""
    if steps > 1:
        return _("The march is undone.")
    return _("Undone: {move}.").format(move=move_label(board, move)) if move else _("The last move is undone.")


def taken_back() -> str:
    return _("Your last turn is taken back.")


def after_the_end() -> str:
    return _("The game is over. Type score, board or quit.")


def how_to_play(path: Path) -> list[str]:
    file = printable(str(path))
    return [
        _('To see the board, run: samurai show "{file}"').format(file=file),
        _('To play it with numbered choices, run: samurai do "{file}" -').format(file=file),
        _("To learn the game, run: samurai lessons"),
    ]


def saved_in(path: Path) -> str:
    return _("The game is saved in {file}").format(file=printable(str(path)))


def not_saved(cause: str) -> str:
    return _("{cause} You can play on, and type save NAME to keep the game in a new file.").format(cause=cause)


def history_lost() -> str:
    return _("This save's earlier moves no longer replay. The position is whole; undo and replay start here.")


def legal_moves(notation: Sequence[str]) -> list[str]:
    """In the notation. Placings are summed up, since any order may go on any of the slots."""
    placings = [move.split(" ", 2) for move in notation if move.startswith("place ")]
    if not placings:
        return [_("Legal moves: {moves}.").format(moves=", ".join(notation))]
    orders, slots = (dict.fromkeys(words[part] for words in placings) for part in (1, 2))
    return [
        _("Legal moves: place ORDER SLOT, as in {example}.").format(example=notation[0]),
        _("Orders: {orders}.").format(orders=", ".join(orders)),
        _("Slots: {slots}.").format(slots=", ".join(slots)),
    ]


def secret_moves(board: Board, view: View, path: Path) -> str:
    assert view.to_act
    return _('The choices are {house}\'s secret. To see them, run: samurai show "{file}" --as {id}').format(
        house=names.house_name(board, view.to_act), file=printable(str(path)), id=view.to_act
    )


def nothing_played(move: str, unquoted: bool) -> str:
    if unquoted:
        return _("Nothing was played. Put each move in quotes, so that it is one argument.")
    return _('Nothing was played, since "{move}" was refused.').format(move=printable(move[:80]))
