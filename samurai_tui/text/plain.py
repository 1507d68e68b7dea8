"""The words of the game in plain text, for `new`, `show` and `do`. Sentences only: a screen reader reads them."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path

from samurai_tui.game.aims import Aim
from samurai_tui.game.board import Board
from samurai_tui.game.log import Entry
from samurai_tui.game.moves import Move, Place, Step, Train
from samurai_tui.game.setup import Setup
from samurai_tui.game.view import View
from samurai_tui.text import inspection, names
from samurai_tui.text.advice import hint_sentence
from samurai_tui.text.chronicle import narrate
from samurai_tui.text.labels import move_label
from samurai_tui.text.language import _, ngettext, pgettext, printable
from samurai_tui.text.report import score_lines, verdict
from samurai_tui.text.symbols import to_ascii


def folded(text: str) -> str:
    """As it might be typed: in any letter case, and without accents where the alphabet is Latin."""
    bare = to_ascii(text)
    return " ".join((text if "?" in bare else bare).lower().replace("-", " ").split())


def _command_words() -> dict[str, str]:
    """Each command by its English word, which always works, and by its translation."""
    spoken = {
        "help": pgettext("command", "help"),
        "choices": pgettext("command", "choices"),
        "back": pgettext("command", "back"),
        "preview": pgettext("command", "preview"),
        "look": pgettext("command", "look"),
        "board": pgettext("command", "board"),
        "score": pgettext("command", "score"),
        "secrets": pgettext("command", "secrets"),
        "rules": pgettext("command", "rules"),
        "hint": pgettext("command", "hint"),
        "undo": pgettext("command", "undo"),
        "save": pgettext("command", "save"),
        "ready": pgettext("command", "ready"),
        "quit": pgettext("command", "quit"),
    }
    synonyms = {"?": "help", "exit": "quit", "y": "ready", "yes": "ready", "moves": "choices"}
    return {folded(word): command for command, word in spoken.items()} | {c: c for c in spoken} | synonyms


def command_named(word: str) -> str | None:
    return _command_words().get(folded(word))


def misspelt_command(line: str) -> str | None:
    word = folded(line.partition(" ")[0][:40])
    # "move" is near "moves", and is a move.
    close = get_close_matches(word, _command_words().keys() - {"moves"}, n=1, cutoff=0.75)
    return _('Did you mean "{move}"?').format(move=close[0]) if close else None


def welcome() -> str:
    return _("Type the number of a choice, or help. The game is saved after every move.")


def help_lines() -> list[str]:
    return [
        _("Type the number of a choice, or a move in full, such as: place attack kinai-1"),
        _("choices: repeat the question and its choices."),
        _("back: go back to the first step of a choice."),
        _("preview NUMBER: what a choice costs and what it changes."),
        _("look NAME: all about a province, a region, a slot or a house."),
        _("board: the whole position."),
        _("score: the points, if the era ended now."),
        _("secrets: your Destiny cards and your tokens."),
        _("rules: the rule for this decision. Add a topic for another."),
        _("hint: what a master would do. The game then counts as assisted."),
        _("undo: take back a move of this turn. A lone player may take back whole turns, which counts as assisted."),
        _("save NAME: go on in a copy, under that name."),
        _("quit: stop. The game goes on from here next time."),
    ]


def story(board: Board, entries: Iterable[Entry]) -> list[str]:
    return [line for entry in entries if (line := narrate(board, entry))]


def stock(board: Board, view: View) -> str:
    assert view.to_act
    house = view.houses[view.to_act]
    return _("{house} has {food} and {bushido}.").format(
        house=names.house_name(board, view.to_act),
        food=names.amount_of("food", house.food),
        bushido=names.amount_of("bushido", house.bushido),
    )


def group_label(board: Board, view: View, move: Move) -> str:
    """The first step towards this move and those like it."""
    if isinstance(move, Step):
        return _("Move from {province}").format(province=names.province_name(board, move.origin))
    assert isinstance(move, Place) and view.to_act
    left = (view.houses[view.to_act].tokens or ()).count(move.order)
    return ngettext("{order}, {count} token left", "{order}, {count} tokens left", left).format(
        order=names.order_name(move.order), count=left
    )


def choice_label(board: Board, view: View, move: Move) -> str:
    """With what a sighted player would read off the slot or the Dojo."""
    label = move_label(board, move)
    if isinstance(move, Train):
        cost = board.rules.training.of(move.piece)
        return _("{move} for {price}.").format(move=label, price=names.goods(cost.food, cost.bushido))
    if not isinstance(move, Place):
        return f"{label}."
    under, neutral = view.slots[move.slot], names.neutral_summary(board.slot(move.slot).neutral)
    form = _("{move}, covering {token}; then {neutral}.") if under else _("{move}; then {neutral}.")
    return form.format(move=label, neutral=neutral, token=under and inspection.token_phrase(board, under))


def second_step() -> str:
    return _("Type a number, or back.")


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


def hinted(board: Board, view: View, move: Move, reasons: Sequence[Aim], newly_assisted: bool) -> list[str]:
    lines = [
        _("Hint: {move}.").format(move=move_label(board, move)),
        hint_sentence(board, view, move, reasons),
        _("To play it, type: {move}").format(move=move),
    ]
    return [*lines, _("The game now counts as assisted.")] if newly_assisted else lines


def undone(board: Board, move: Move) -> str:
    return _("Undone: {move}.").format(move=move_label(board, move))


def taken_back() -> str:
    return names.sentences(_("Your last turn is taken back."), _("The game now counts as assisted."))


def ending(board: Board, view: View, house: str | None) -> list[str]:
    return score_lines(board, view) + verdict(board, view, house)


def after_the_end() -> str:
    return _("The game is over. Type score, board or quit.")


def how_to_play(path: Path) -> str:
    return _('To play it with numbered choices, run: samurai do "{file}" -').format(file=printable(str(path)))


def saved_in(path: Path) -> str:
    return _("The game is saved in {file}").format(file=printable(str(path)))


def not_saved(cause: str) -> str:
    return _("{cause} You can play on, and type save NAME to keep the game in a new file.").format(cause=cause)


def history_lost() -> str:
    return _("This save's earlier moves no longer replay. The position is whole; undo and replay start here.")


def legal_moves(moves: Iterable[Move]) -> list[str]:
    """In the notation. Placings are summed up, since any order may go on any of the slots."""
    notation = [str(move) for move in moves]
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
