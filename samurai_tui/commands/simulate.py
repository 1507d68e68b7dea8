"""`samurai simulate`: games between computer players, and a table of who won."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from samurai_tui.commands.process.streams import complain, json_line, say
from samurai_tui.faults import INTERRUPTED, Fault
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.setup import Setup
from samurai_tui.players.simulation import Results, Score, simulate
from samurai_tui.text.language import _, ngettext
from samurai_tui.text.names import who_name


def run_simulate(rules: Rules, setup: Setup, games: int, jobs: int, as_json: bool) -> int:
    """Plays the games and prints the results; after Ctrl+C or SIGTERM, those of the games that had finished."""
    if setup.humans:
        raise Fault(
            "{house} is a human's seat, and only computers play here. Make it random, novice, veteran or master.",
            house=setup.humans[0],
        )
    board = Board(rules, setup)
    results, status = Results({house: Score() for house in board.houses}), 0
    # More processes than cores only cost memory, but two are always allowed.
    jobs = max(1, min(jobs, max(2, os.cpu_count() or 2)))
    try:
        with _progress_bar(games) as advance, closing(simulate(rules, setup, games, jobs)) as batches:
            for batch in batches:
                results = results.plus(batch)
                advance(len(batch.outcomes))
    except KeyboardInterrupt:
        status = INTERRUPTED
        stopped = ngettext("Stopped after {done} of {count} game.", "Stopped after {done} of {count} games.", games)
        complain(stopped.format(done=results.games, count=games))
    if as_json:
        say(json_line(_as_json(setup, results, status == INTERRUPTED)))
    elif results.games:
        _print_table(board, setup, results)
    return status


@contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[int], None]]:
    """On standard error, and only if that is a terminal."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda done: None
        return
    from rich import progress
    from rich.console import Console

    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    with progress.Progress(
        _("Playing"), *columns, console=Console(stderr=True), transient=True, refresh_per_second=4
    ) as bar:
        task = bar.add_task("", total=games)
        yield lambda done: bar.advance(task, done)


def _as_json(setup: Setup, results: Results, interrupted: bool) -> dict[str, object]:
    seats = {
        house: {
            "who": seat.who if (seat := setup.seat(house)) else "rival",
            "win_rate": score.win_rate,
            "interval": [round(end, 4) for end in score.interval],
            "mean_points": score.mean_points,
        }
        for house, score in results.scores.items()
    }
    return {
        "games": results.games,
        "decisions": results.decisions,
        "seconds": results.seconds,
        "seed": setup.seed,
        "interrupted": interrupted,
        "seats": seats,
    }


def _print_table(board: Board, setup: Setup, results: Results) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    figures = (Column(title, justify="right") for title in (_("Wins"), _("95% interval"), _("Mean points")))
    table = Table(_("House"), _("Player"), *figures, box=None, pad_edge=False)
    for house, score in results.scores.items():
        seat, (low, high) = setup.seat(house), score.interval
        table.add_row(
            Text(board.house(house).name),
            who_name(seat.who) if seat else _("Rival"),
            f"{score.win_rate:.1%}",
            f"{low:.1%} - {high:.1%}",
            f"{score.mean_points:.1f}",
        )
    drawn = io.StringIO()  # Rich would answer a closed pipe or a full disk in its own way
    Console(file=drawn, highlight=False).print(table)
    summary = ngettext(
        "{count} game in {seconds} s, from seed {seed}. Decisions: {decisions}.",
        "{count} games in {seconds} s, from seed {seed}. Decisions: {decisions}.",
        results.games,
    )
    say(
        drawn.getvalue().rstrip("\n"),
        summary.format(
            count=results.games, seconds=f"{results.seconds:.1f}", seed=setup.seed, decisions=results.decisions
        ),
    )
