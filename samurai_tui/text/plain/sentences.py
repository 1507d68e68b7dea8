"""The words of the game in plain text, for `new`, `show` and `do`. Sentences only: a screen reader reads them."""

from collections.abc import Container, Sequence
from difflib import get_close_matches
from pathlib import Path

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.setup import Setup
from samurai_tui.game.queries.view import View
from samurai_tui.text import names
from samurai_tui.text.language import _, pgettext
from samurai_tui.text.reference import inspection
from samurai_tui.text.story.score_sheets import level_name
from samurai_tui.user_text import folded, printable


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
        "forecast": (
            pgettext("command", "forecast"),
            _("forecast: what the tokens laid are likely to do."),
        ),
        "secrets": (pgettext("command", "secrets"), _("secrets: your Destiny cards and your tokens.")),
        "rules": (pgettext("command", "rules"), _("rules: the rule for this decision. Add a topic for another.")),
        "hint": (pgettext("command", "hint"), _("hint: what a master would do. The game then counts as assisted.")),
        "undo": (
            pgettext("command", "undo"),
            _("undo: take back a move of this turn. Playing alone, whole turns too, which counts as assisted."),
        ),
        "save": (pgettext("command", "save"), _("save NAME: go on in a copy, under that name or at that path.")),
        "say": (pgettext("command", "say"), _("say WORDS: a line of chat, for everyone at the table.")),
        "name": (pgettext("command", "name"), _("name NAME: what the others at the table call you.")),
        "who": (pgettext("command", "who"), _("who: who is connected, and who is awaited.")),
        "review": (pgettext("command", "review"), _("review: once the game is over, the decisions that cost most.")),
        "again": (pgettext("command", "again"), _("again: once the game is over, ask for another with these seats.")),
        "ready": (pgettext("command", "ready"), ""),
        "quit": (pgettext("command", "quit"), _("quit: stop playing for now.")),
    }


def _command_words() -> dict[str, str]:
    commands = _commands()
    spoken = {folded(word): command for command, (word, _help) in commands.items()}
    synonyms = {"exit": "quit", "y": "ready", "yes": "ready", "moves": "choices"}
    return spoken | {command: command for command in commands} | synonyms


def command_named(word: str) -> str | None:
    return "help" if word == "?" else _command_words().get(folded(word))


def nearest_command(line: str, commands: Container[str]) -> str | None:
    # "move" is near "moves", and is a move.
    words = [word for word, command in _command_words().items() if command in commands and word != "moves"]
    close = get_close_matches(folded(line.partition(" ")[0][:40]), words, n=1, cutoff=0.75)
    return close[0] if close else None


def help_lines(commands: Container[str] | None = None) -> list[str]:
    """For these commands, or for all."""
    lines = [line for name, (_word, line) in _commands().items() if line and (commands is None or name in commands)]
    return [_("Type the number of a choice, or its words, such as: lay Attack on Kinai 1"), *lines]


def introduction(board: Board, setup: Setup) -> str:
    """Who plays whom."""
    houses = [
        names.house_name(board, seat.house) + ("" if seat.who == "human" else f" ({names.who_name(seat.who)})")
        for seat in setup.seats
    ]
    if not setup.solo:
        return _("A new game: {houses}.").format(houses=names.listing(houses))
    return _("A new solo game ({difficulty}): {house} against {rivals}.").format(
        difficulty=level_name(setup.solo, setup.rank), house=houses[0], rivals=names.house_listing(board, board.rivals)
    )


def stock(board: Board, view: View) -> str:
    assert view.to_act
    house = view.houses[view.to_act]
    return _("{house} has {food} and {bushido}.").format(
        house=names.house_name(board, view.to_act),
        food=names.amount_of("food", house.food),
        bushido=names.amount_of("bushido", house.bushido),
    )


def curtain(board: Board, view: View) -> str:
    assert view.to_act
    form = _("Pass to {house}. Type ready when the others cannot see or hear your secrets.")
    return form.format(house=names.player_name(board, view.to_act))


def secrets(board: Board, view: View) -> list[str]:
    """The viewer's hand, tokens left and tokens face down."""
    assert view.viewer
    hidden = [
        f"{names.slot_name(board, slot)}: {inspection.token_phrase(board, token)}."
        for slot, token in view.slots.items()
        if token and token.house == view.viewer and not token.face_up
    ]
    return [*inspection.holdings(board, view.houses[view.viewer]), *hidden]


def how_to_play(path: Path) -> list[str]:
    file = printable(str(path))
    return [
        _('To see the board, run: samurai show "{file}"').format(file=file),
        how_to_go_on(path),
        _("To learn the game, run: samurai lessons"),
    ]


def how_to_go_on(path: Path) -> str:
    return _('To play it with numbered choices, run: samurai do "{file}" -').format(file=printable(str(path)))


def saved_in(path: Path) -> str:
    return _("The game is saved in {file}").format(file=printable(str(path)))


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
