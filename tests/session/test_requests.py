"""Who may act, undo, hints and stand-ins."""

import pytest

from samurai_tui.session.messages import Refusal, Request, SessionReason
from samurai_tui.session.refusals import explain_refusal
from tests.session.support import ask, asks, play_until, session_of


def test_a_request_out_of_turn_or_for_another_seat_is_refused():
    session = session_of()
    first, second = session.seat([]).update().view.turn_order
    waiting, watcher = session.seat([second]), session.seat([])
    move = session.seat([first]).update().legal[0]
    assert ask(waiting, "move", move, house=second) == "not_your_turn"
    assert ask(waiting, "move", move, house=first) == "not_your_seat"
    assert ask(watcher, "move", move, house=first) == "not_your_seat"
    assert (waiting.update().allowed, watcher.update().allowed) == ((), ())
    assert session.record().moves == ()


def test_a_move_sent_twice_is_played_once_even_after_an_undo():
    session = session_of("oda")
    seat = session.seat()
    request = seat.update().request("move", "place attack kinai-1", hold=True)
    assert seat.send(request) is None
    assert seat.send(request).reason == "stale"
    assert ask(seat, "undo") is None
    assert seat.send(request).reason == "stale"
    assert session.record().moves == ()


def test_undo_shortens_the_log_that_a_client_keeps():
    session = session_of("oda")
    seat, log = session.seat(), []
    for action, *moves in (("move", "place attack kinai-1"), ("undo",), ("move", "place build ezo-3"), ("undo",)):
        update = seat.update()
        log[update.kept :] = update.entries
        assert seat.send(update.request(action, *moves, hold=True)) is None
    update = seat.update()
    assert log[: update.kept] + list(update.entries) == list(session.seat().update().entries)
    assert update.undone == "place build ezo-3"


def marching():
    session = session_of("oda,mori", dojo=False)
    seat = session.seat(curtain=False)
    house = play_until(session, seat, asks("place")).house
    assert ask(seat, "move", "place move kinai-1") is None
    play_until(session, seat, lambda update: update.view.phase == "resolution" and update.view.slot == "kinai-1")
    return session, seat, house


def test_a_march_is_played_undone_and_redone_whole():
    session, seat, house = marching()
    before = seat.update().view
    assert ask(seat, "move", "move samurai kyoto owari", "move samurai owari edo", hold=True) is None
    after = seat.update().view
    assert after.provinces["edo"].armies[house].samurai == before.provinces["edo"].armies[house].samurai + 1
    assert session.record().moves[-2:] == ("move samurai kyoto owari", "move samurai owari edo")
    assert ask(seat, "undo") is None and seat.update().view == before
    assert ask(seat, "redo") is None and seat.update().view == after


def test_a_march_with_an_illegal_step_plays_none():
    session, seat, _house = marching()
    before = session.record()
    refusal = seat.send(seat.update().request("move", "move samurai kyoto owari", "move samurai owari aki"))
    assert (refusal.reason, refusal.typed) == ("not_adjacent", "move samurai owari aki")
    assert session.record() == before


def test_undo_stays_inside_a_turn_and_only_a_lone_human_takes_one_back():
    table = session_of()
    seat = table.seat(curtain=False)
    assert ask(seat, "undo") == "nothing_to_undo"
    assert ask(seat, "move", seat.update().legal[0]) is None
    assert (ask(seat, "undo"), ask(seat, "take_back"), ask(seat, "redo")) == (
        "turn_handed_over",
        "no_take_back",
        "nothing_to_redo",
    )

    alone = session_of("oda,mori:novice")
    seat = alone.seat()
    before = seat.update()
    assert ask(seat, "move", before.legal[0]) is None
    alone.run_on()
    assert not seat.update().assisted
    assert ask(seat, "take_back") is None
    assert (seat.update().view, seat.update().assisted) == (before.view, True)


def test_a_held_turn_waits_to_be_ended():
    seat = session_of().seat(curtain=False)
    first = seat.update()
    assert ask(seat, "end_turn") == "turn_not_over"
    assert ask(seat, "move", first.legal[0], hold=True) is None
    held = seat.update()
    assert (held.held, held.house, held.legal, held.allowed) == (True, first.house, (), ("end_turn", "undo"))
    assert ask(seat, "end_turn") is None
    assert seat.update().house != first.house


def test_a_hint_marks_the_game_and_everyone_is_told_that_there_was_one():
    session = session_of()
    house, other = session.seat([]).update().view.turn_order
    seat = session.seat([house])
    assert ask(seat, "hint") is None
    session.run_on()
    mine, theirs = seat.update(), session.seat([other]).update()
    assert mine.hint.move in mine.legal and mine.hint.runner_up and session.record().assisted
    assert (theirs.hint, theirs.hints_given) == (None, {house: 1})
    assert ask(seat, "move", mine.hint.move) is None and seat.update().hint is None


def test_a_table_may_forbid_hints():
    session = session_of("oda")
    session.referee.hints_allowed = False
    assert ask(session.seat(), "hint") == "no_hints" and not session.record().assisted


def test_a_stand_in_plays_for_a_human_until_the_seat_is_given_back():
    session = session_of()
    house, other = session.seat([]).update().view.turn_order
    seat = session.seat([house])
    session.stand_in(house, "novice")
    assert ask(seat, "move", "done") == "not_your_turn"
    session.run_on()
    assert seat.update().view.houses[house].has_picked and seat.update().assisted
    session.stand_in(house, None)
    waiting = session.seat([other])
    assert ask(waiting, "move", waiting.update().legal[0]) is None
    assert seat.update().house == house


@pytest.mark.parametrize("reason", SessionReason.__args__)
def test_every_reason_of_the_session_has_a_sentence(reason):
    session = session_of("oda")
    assert explain_refusal(session.board, session.seat().update().view, Refusal(reason=reason)).endswith(".")


def test_a_request_with_no_move_is_unreadable():
    seat = session_of("oda").seat()
    assert seat.send(Request(house="oda", revision=seat.update().revision, action="move")).reason == "unreadable"
