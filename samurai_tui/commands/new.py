"""`samurai new`: writes a new game to a file."""

from pathlib import Path

from samurai_tui.commands.process.streams import say
from samurai_tui.commands.shared.game_file import CommandSeat, question, report
from samurai_tui.commands.shared.setups import SetupOptions, chosen_setup
from samurai_tui.faults import Fault
from samurai_tui.session.opening import new_session
from samurai_tui.storage.saves import SaveConflict, SaveFile
from samurai_tui.text.plain import sentences as plain


def run_new(file: Path, options: SetupOptions, *, force: bool, as_json: bool) -> int:
    rules, setup = chosen_setup(options)
    save = SaveFile.at(file, overwrite=force)
    try:
        session = new_session(rules, setup, save, records=not as_json, known_deal=options.seed is not None)
    except SaveConflict:
        raise Fault("{file} already exists. Choose another name, or add --force to replace it.", file=file) from None
    player = CommandSeat(session, as_json, from_the_start=True)
    if as_json:
        say(player.json_answer())
    elif session.over:
        say(*report(session, player.feed.update.view, player.feed.take_news(), file))
    else:
        view = player.feed.update.view
        say(plain.introduction(session.board, setup), *question(session, view, file), *plain.how_to_play(file))
    return 0
