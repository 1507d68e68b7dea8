"""Plays the master of commit 57ca425 for strength.py, which runs this in a checkout of that commit.

Each side runs the same game on its own engine, and they exchange moves, one a line. A game starts with a line of JSON.
"""

import json
import sys

from samurai_tui.game.match import play_match
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.model.setup import Setup
from samurai_tui.game.playable import read_rules
from samurai_tui.players.daimyo import chooser


def opponent(legal, number, look):
    move = parse_move(input())
    assert move in legal, f"the two engines disagree about {move}"
    return move


def announced(choose):
    def chosen(*decision):
        move = choose(*decision)
        print(move, flush=True)
        return move

    return chosen


def main():
    while line := sys.stdin.readline():
        game = json.loads(line)
        setup, house = Setup.model_validate(game["setup"]), game["house"]
        master = announced(chooser("master", setup.seed, house))
        choosers = [master if seat.house == house else opponent for seat in setup.seats]
        outcome = play_match(Board(read_rules(game["rules"]), setup), setup.seed, choosers)
        print(json.dumps(outcome.points), flush=True)


if __name__ == "__main__":
    main()
