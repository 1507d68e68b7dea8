"""The `samurai` command. Each command is imported only when it runs, since start-up time is the player's."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

from samurai_tui import interpreter
from samurai_tui.commands import streams
from samurai_tui.faults import CRASHED, INTERRUPTED, PIPE_CLOSED, REFUSED, Fault
from samurai_tui.text.language import explain, locale_language, set_language

if TYPE_CHECKING:
    from argparse import Namespace


def main(argv: Sequence[str] | None = None) -> int:
    """Runs a command and returns its exit status. Nothing ends in a traceback."""
    with streams.borrowed(), interpreter.borrowed():
        try:
            status = _run(sys.argv[1:] if argv is None else argv)
            streams.flush()
        except Fault as fault:
            streams.complain(explain(fault))
            return REFUSED
        except KeyboardInterrupt:
            return INTERRUPTED
        except BrokenPipeError:
            streams.drop_output()
            return PIPE_CLOSED
        except Exception as error:
            _report_crash(error)
            return CRASHED
        return status


def _run(words: Sequence[str]) -> int:
    ascii_only = streams.needs_ascii()
    if not words and streams.is_terminal():
        interpreter.tune_for_start_up()
        from samurai_tui.ui.launch import run

        streams.set_encoding(ascii_only)
        return run(ascii_only=ascii_only)

    from samurai_tui.commands import grammar
    from samurai_tui.storage.settings import peek_settings

    # Help and refusals are worded while the command line is parsed, so these two options are read first.
    line, settings = grammar.CommandLine(words), peek_settings()
    set_language(line.language or (locale_language() if settings.language == "auto" else settings.language))
    streams.set_encoding(ascii_only=ascii_only or line.ascii or settings.ascii)
    try:
        options = line.parse()
    except SystemExit as stop:  # argparse has printed help, the version or a refusal
        return int(stop.code or 0)
    options.ascii |= ascii_only
    return _dispatch(options)


def _dispatch(options: "Namespace") -> int:
    match options.command:
        case "new" | "show" | "do":
            from samurai_tui.commands import files

            return {"new": files.new, "show": files.show, "do": files.do}[options.command](options)
        case "simulate":
            from samurai_tui.commands.setups import chosen_setup
            from samurai_tui.commands.simulate import run_simulate

            rules, setup = chosen_setup(options, default="random")
            return run_simulate(rules, setup, options.games, options.jobs, options.json)
        case "rules":
            from samurai_tui.commands.rules import run_rules

            return run_rules(options)
        case _:
            if streams.is_terminal():
                interpreter.tune_for_start_up()
            from samurai_tui.commands.screens import open_screens

            return open_screens(options)


def _report_crash(error: Exception) -> None:
    from samurai_tui.storage.crash_log import log_crash

    message = Fault("The program has met an error of its own: {error}", error=f"{type(error).__name__}: {error}"[:200])
    streams.complain(explain(message))
    if log := log_crash(error):
        streams.complain(explain(Fault("The details are in {file}", file=log)))
