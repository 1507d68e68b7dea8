"""Writes saves/example.json: a solo game that a veteran has played into era 2. Run it after tuning the rules."""

from pathlib import Path

from samurai_tui.game.game import Game
from samurai_tui.game.model.setup import Seat, Setup
from samurai_tui.players.computer import decide, decision_seed
from samurai_tui.storage.rules_files import load_rules
from samurai_tui.storage.saves import SaveFile

SEED = 1600


def main() -> None:
    game = Game(load_rules(), Setup(seats=(Seat(house="oda"),), solo="normal", seed=SEED))
    while (view := game.view("oda")).era == 1:
        game.play(decide("veteran", game.board, view, decision_seed(SEED, "oda", game.decision_number)))
    path = Path(__file__).resolve().parent.parent / "saves" / "example.json"
    SaveFile.at(path, "Example", overwrite=True).write(game.record())


if __name__ == "__main__":
    main()
