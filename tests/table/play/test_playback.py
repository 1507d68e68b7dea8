"""Other houses' turns, a whole order at a time."""

import pytest

from samurai_tui.game.model import events
from samurai_tui.game.model.moves import Step
from samurai_tui.game.queries.marches import walks
from samurai_tui.session.session import Session
from samurai_tui.table import pace
from samurai_tui.table.play.playback import Playback
from tests.support import new_game, play_randomly


def test_a_computers_order_is_one_beat_and_waits_until_it_is_whole():
    def mori_moves(game):
        asked = game.view(None).asked
        return (game.to_act, asked.action, asked.source, asked.used) == ("mori", "move", "order", 0)

    session = Session(game := play_randomly(new_game("oda,mori:novice"), mori_moves), records=False)
    seat = session.seat()
    playback = Playback(game.board, seat.info, seat.update())
    list(iter(playback.next_beat, None))
    for _ in range(2):
        game.play(next(move for move in game.legal if isinstance(move, Step)))
        playback.add(seat.update())
        assert playback.next_beat() is None
    game.play("done")
    playback.add(seat.update())
    assert [entry.event.kind for entry in playback.next_beat().entries] == ["reveal", "move", "move", "done"]


@pytest.mark.parametrize(
    "event",
    [
        events.Struck("mori", "oda", "samurai", "ise", None),
        events.Placed("mori", "ezo-1", None, "oda"),
        events.ControlChanged("ise", "mori", "oda"),
        events.SiegeChanged("ise", "oda", True),
    ],
)
def test_what_does_not_touch_the_player_passes_more_quickly(event):
    assert pace.seconds_for([event], ["takeda"], waited=0) < pace.seconds_for([event], ["oda"], waited=0)


def test_steps_are_joined_into_walks():
    steps = ["samurai a b", "archer a b", "samurai a b", "samurai b c", "archer d e", "archer b f"]
    assert walks(Step(*step.split()) for step in steps) == [
        ("samurai", ["a", "b", "c"]),
        ("archer", ["a", "b", "f"]),
        ("samurai", ["a", "b"]),
        ("archer", ["d", "e"]),
    ]
