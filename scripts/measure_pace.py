"""Adds up how long the table's playback keeps a player waiting between two decisions, at the normal pace.

    python -m scripts.measure_pace [--games 20] [--rules NAME]

A veteran plays the human's house. Decisions that follow one another with no wait are left out. So is the time that
computers think, which they do while earlier turns are shown, and that which the player spends on a score sheet.
"""

import argparse
import statistics
from collections.abc import Iterator
from pathlib import Path

from samurai_tui.game.game import Game
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.setup import Seat, Setup
from samurai_tui.players.computer import decide
from samurai_tui.session.session import Session
from samurai_tui.storage.rules_files import load_rules
from samurai_tui.table.play.playback import Playback


def waits(rules: Rules, setup: Setup) -> Iterator[float]:
    session = Session(Game(rules, setup), records=False)
    session.run_on()
    seat = session.seat()
    update = seat.update()
    playback = Playback(session.board, seat.info, update)
    while update.house:
        if seconds := sum(beat.seconds for beat in iter(playback.next_beat, None)):
            yield seconds
        seat.send(
            update.request("move", str(decide("veteran", session.board, update.view, update.revision)), hold=True)
        )
        playback.add(seat.update())
        playback.catch_up()
        session.run_on()
        playback.add(update := seat.update())


def solo(rules: Rules, seed: int) -> Setup:
    return Setup(seats=(Seat(house=rules.solo_houses[seed % len(rules.solo_houses)]),), solo="normal", seed=seed)


def four_computers(rules: Rules, seed: int) -> Setup:
    seats = [Seat(house=house, who="human" if n == seed % 5 else "veteran") for n, house in enumerate(rules.houses)]
    return Setup(seats=tuple(seats), new_region=True, seed=seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--rules", type=Path)
    options = parser.parse_args()
    rules = load_rules(options.rules)
    print(f"{'game':16}{'waits':>7}{'median':>8}{'95th':>8}{'longest':>9}")
    for name, setup in (("solo", solo), ("four computers", four_computers)):
        seconds = [wait for seed in range(options.games) for wait in waits(rules, setup(rules, seed))]
        median, high = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
        print(f"{name:16}{len(seconds):7}{median:7.1f}s{high:7.1f}s{max(seconds):8.1f}s")


if __name__ == "__main__":
    main()
