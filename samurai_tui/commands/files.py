"""`new`, `show` and `do`: a game in a file, without the screens."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from samurai_tui.commands import turns
from samurai_tui.commands.setups import chosen_setup, house_named
from samurai_tui.commands.streams import as_json, complain, say, tidy, typed_lines
from samurai_tui.faults import Fault
from samurai_tui.game.frames import Frame
from samurai_tui.game.game import Game
from samurai_tui.game.moves import parse_move
from samurai_tui.game.refusals import IllegalMove
from samurai_tui.storage.records import note_deal, note_result
from samurai_tui.storage.saves import SaveConflict, SaveFile
from samurai_tui.text import plain
from samurai_tui.text.language import explain, language, set_language
from samurai_tui.text.prompts import prompt
from samurai_tui.text.report import board_lines


def new(options: Namespace) -> int:
    game = Game(*chosen_setup(options))
    turns.run_on(game)
    save = SaveFile.at(options.file, overwrite=options.force)
    try:
        save.write(game.record())
    except SaveConflict:
        raise Fault(
            "{file} already exists. Choose another name, or add --force to replace it.", file=save.path
        ) from None
    if options.json:
        say(turns.json_answer(game, game.frames))
        return 0
    # Only a game that was written has shown its deal.
    if game.setup.humans and note_deal(game):
        game.assisted = True
        save.write(game.record())
    say(
        *_report(game, game.frames, game.setup.lone_human, save.path),
        *([] if game.over else [plain.how_to_play(save.path)]),
    )
    return 0


def show(options: Namespace) -> int:
    _save, game = _open(options)
    viewer = None if options.house is None else house_named(game.board.rules, options.house, game.board.houses)
    turns.run_on(game)  # as `do` will, which plays the same
    if options.json:
        say(as_json(game.view(viewer).model_dump()))
    else:
        say(*_report(game, [], viewer, options.file))
    return 0


def do(options: Namespace) -> int:
    moves = [move for move in map(tidy, options.moves) if move]
    if "-" in moves and len(moves) > 1:
        raise Fault("Give either moves or -, which reads them from standard input.")
    save, game = _open(options)
    if moves != ["-"]:
        status = _do_all(save, game, moves, options.json)
    elif options.json:
        status = _answer_lines(save, game)
    else:
        from samurai_tui.commands.dialogue import Dialogue

        return Dialogue(save, game).run(typed_lines())
    if save.path != options.file and save.path.exists():
        complain(explain(Fault("The example stays as it is. This game goes on in {file}", file=save.path)))
    return status


def _open(options: Namespace) -> tuple[SaveFile, Game]:
    save, game = SaveFile.open(options.file)
    if game.history_lost:
        complain(plain.history_lost())
    return save, game


def _do_all(save: SaveFile, game: Game, moves: list[str], json: bool) -> int:
    """All or nothing: the file is written, and anything printed, only once every move has been played."""
    frames, answers = turns.run_on(game), []
    for move in moves:
        try:
            frames += turns.play(game, move)
        except IllegalMove as illegal:
            complain(turns.why_refused(game, illegal, secrets=json or game.setup.lone_human is not None))
            if len(moves) > 1:
                complain(plain.nothing_played(move, unquoted=parse_move(" ".join(moves)) is not None))
            return 1
        if json:
            answers.append(turns.json_answer(game, frames))
            frames = []
    save.write(game.record())
    if not json:
        answers = _report(game, frames, game.setup.lone_human, save.path)
        if fault := note_result(game):
            complain(explain(fault))
    say(*answers)
    return 0


def _answer_lines(save: SaveFile, game: Game) -> int:
    """One line of JSON for each line that is not blank. An error is in English, whatever the language."""
    untold = turns.run_on(game)
    for line in filter(None, typed_lines()):
        try:
            frames = turns.play(game, line)
            save.write(game.record())
        except IllegalMove as illegal:
            with _in_english():
                say(as_json({"error": turns.why_refused(game, illegal, secrets=True), "reason": illegal.reason}))
        except Fault as fault:
            with _in_english():
                say(as_json({"error": explain(fault), "reason": "not_saved"}))
            raise  # the game is now ahead of its file
        else:
            say(turns.json_answer(game, untold + frames))
            untold = []
    return 0


@contextmanager
def _in_english() -> Iterator[None]:
    before = language()
    set_language("en")
    try:
        yield
    finally:
        set_language(before)


def _report(game: Game, frames: list[Frame], viewer: str | None, path: Path) -> list[str]:
    """What happened, the board, and the moves that may be made unless they are another's secret."""
    board, view = game.board, game.view(viewer)
    story = plain.story(board, frames)
    lines = [*story, ""] if story else []
    lines += board_lines(board, view)
    if game.over:
        return [*lines, "", *plain.ending(board, view, game.setup.lone_human)]
    if viewer != game.to_act and view.asks_a_secret:
        return [*lines, "", prompt(board, view), plain.secret_moves(board, view, path)]
    return [*lines, "", prompt(board, view), *plain.legal_moves(game.legal)]
