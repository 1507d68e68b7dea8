"""What a seat is told never depends on what it may not know."""

import random

import pytest

from samurai_tui.game.game import Game
from samurai_tui.game.model.chance import Chance
from samurai_tui.game.queries.determinize import determinize
from samurai_tui.game.queries.frames import frame_of
from samurai_tui.session.history import GameHistory
from samurai_tui.session.messages import GameInfo, Refusal, Request, Update
from samurai_tui.session.opening import fresh_seed
from samurai_tui.session.session import Session
from tests.session.support import ask, asks, play_until, session_of
from tests.support import new_game, play_randomly

SEED = 918_273_645_546_372_819


def through_json(model, message):
    text = message.model_dump_json()
    copy = model.model_validate_json(text)
    assert copy.model_dump_json() == text
    return copy


def hides_all(view):
    hidden = [token.order is None for token in view.slots.values() if token and not token.face_up]
    return all(hidden) and all(house.hand is house.tokens is house.pick is None for house in view.houses.values())


@pytest.mark.parametrize("seats", ["oda", "oda,mori,takeda:novice"])
def test_a_whole_game_is_played_through_json(seats):
    session, chance = session_of(seats, SEED), random.Random(1)
    places = {house: session.seat([house]) for house in session.setup.humans}
    logs = {house: [] for house in places}
    assert all(through_json(GameInfo, seat.info).setup.seed == 0 for seat in places.values())
    while True:
        updates = {house: through_json(Update, seat.update()) for house, seat in places.items()}
        for house, update in updates.items():
            logs[house][update.kept :] = update.entries
            assert (str(SEED) in update.model_dump_json()) == session.over
        if session.over:
            break
        (update,) = (update for update in updates.values() if update.house)
        seat = places[update.house]
        assert through_json(Refusal, seat.send(update.request("move", "nonsense"))).reason == "unreadable"
        action = "undo" if "undo" in update.allowed and chance.random() < 0.1 else "move"
        assert seat.send(through_json(Request, update.request(action, chance.choice(update.legal)))) is None
        session.run_on()
    told = list(GameHistory(updates["oda"].record).entries)
    assert told[-1].event.kind == "over" and all(log == told for log in logs.values())


def with_secrets_redealt(game, viewer, chance):
    """The same game as far as the viewer can tell, in its position and in each frame, under another seed."""

    def redealt(state):
        other = determinize(game.board, frame_of(None, (), state, 0).view(viewer), chance)
        other.pending, other.legal = state.pending, state.legal if other.actor == state.actor else other.legal
        return other

    other = Game.restore(game.record())
    other.setup = game.setup.model_copy(update={"seed": 5})
    other._state = determinize(game.board, game.view(viewer), chance)
    other.frames[-20:] = [
        frame_of(frame.event, frame.effects, redealt(frame.state), frame.moves_played) for frame in game.frames[-20:]
    ]
    return other


@pytest.mark.parametrize("seats", ["oda", "oda,mori,takeda"])
def test_a_seats_updates_do_not_change_when_the_others_secrets_are_redealt(seats):
    game, differed = new_game(seats, SEED), 0
    while not play_randomly(game, lambda game, n=game.decision_number: game.decision_number > n + 6).over:
        for houses in ([], *([house] for house in game.setup.humans)):
            other = with_secrets_redealt(game, houses[0] if houses else None, Chance(game.decision_number))
            differed += other.record().snapshot != game.record().snapshot
            real, redealt = Session(game).seat(houses), Session(other).seat(houses)
            assert real.info.model_dump_json() == redealt.info.model_dump_json()
            assert real.update().model_dump_json() == redealt.update().model_dump_json()
    assert differed > 10


def test_a_shared_seat_shows_secrets_only_from_a_reveal_to_the_end_of_that_decision():
    session = session_of()
    seat = session.seat()
    closed = play_until(session, seat, asks("place"))
    assert closed.curtain and closed.legal == () and hides_all(closed.view)
    assert ask(seat, "hint") == "curtain"

    assert ask(seat, "reveal") is None
    opened = seat.update()
    assert not opened.curtain and opened.view.viewer == opened.house and "place attack kinai-1" in opened.legal

    assert ask(seat, "move", "place attack kinai-1", hold=True) is None
    after = seat.update()
    assert not after.curtain and "done" in after.legal and all(map(hides_all, (after.view, *after.views)))


def test_an_undone_token_is_not_named_before_the_curtain_is_lifted():
    session = session_of()
    seat = session.seat()
    play_until(session, seat, asks("place"))
    assert ask(seat, "move", "place attack kinai-1", hold=True) is None
    assert ask(seat, "undo") is None
    closed = seat.update()
    assert closed.curtain and closed.undone is None and "attack" not in closed.model_dump_json()
    assert ask(seat, "reveal") is None and seat.update().undone == "place attack kinai-1"


def test_in_resolution_secrets_must_be_asked_for_and_can_be_put_away():
    session = session_of()
    seat = session.seat()
    update = play_until(session, seat, lambda update: update.view.phase == "resolution")
    assert update.legal and hides_all(update.view) and "reveal" in update.allowed
    assert ask(seat, "reveal") is None and seat.update().view.houses[update.house].hand
    assert ask(seat, "conceal") is None and hides_all(seat.update().view)


def test_playing_on_from_an_unfinished_game_of_several_humans_deals_the_secrets_anew():
    session = session_of(seed=SEED)
    play_until(session, session.seat(), lambda update: sum(map(bool, update.view.slots.values())) == 4)
    real, history = session.record(), GameHistory(session.record())
    assert hides_all(history.view(len(history.entries) - 1))
    forks = [history.play_on(history.moves_played) for _ in range(8)]
    assert len({str(fork.record().snapshot.houses) + str(fork.record().snapshot.slots) for fork in forks}) > 1
    for fork in forks:
        record = fork.record()
        assert record.setup.seed != SEED and record.moves == () and record.assisted
        assert record.snapshot.chance != real.snapshot.chance
        assert fork.seat([]).update().view == session.seat([]).update().view


def test_playing_on_alone_keeps_the_deal():
    session = session_of("oda", SEED)
    play_until(session, session.seat(), lambda update: update.view.round == 2)
    history = GameHistory(session.record())
    assert history.play_on(history.moves_played).record().snapshot == session.record().snapshot


def test_the_same_deal_starts_again_as_an_assisted_game():
    session = session_of("oda", SEED)
    start = session.record()
    play_until(session, session.seat(), lambda update: update.view.round == 2)
    again = GameHistory(session.record()).same_deal().record()
    assert again == start.model_copy(update={"assisted": True, "id": again.id}) and again.id != start.id


def test_a_fresh_seed_has_the_generators_width():
    assert max(fresh_seed() for _ in range(64)).bit_length() == 64
