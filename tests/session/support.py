from samurai_tui.session.session import Session
from tests.support import new_game


def session_of(seats="oda,mori", seed=1, file=None, **options):
    session = Session(new_game(seats, seed, **options), file)
    session.run_on()
    return session


def ask(seat, action, *moves, **options):
    """Answers the seat's present decision. Returns the reason for a refusal, or None."""
    refusal = seat.send(seat.update(views=False).request(action, *moves, **options))
    return refusal and refusal.reason


def play_until(session, seat, wanted):
    """Plays first choices, lifting the curtain for each, up to the first update that is `wanted`."""
    while not wanted(update := seat.update(views=False)):
        if update.curtain:
            assert ask(seat, "reveal") is None
            update = seat.update(views=False)
        assert ask(seat, "move", update.legal[0]) is None
        session.run_on()
    return update


def asks(action):
    return lambda update: update.view.asked.action == action
