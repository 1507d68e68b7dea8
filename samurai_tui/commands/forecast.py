"""`forecast`: what the tokens on the board of a saved game are likely to do. It never writes."""

from pathlib import Path

from samurai_tui.commands.process.streams import complain, json_line, say
from samurai_tui.commands.shared.setups import house_named
from samurai_tui.faults import REFUSED
from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.model.terms import ORDERS
from samurai_tui.game.queries.forecast import Forecast
from samurai_tui.players.advice.forecast import Forecaster
from samurai_tui.session.opening import read_session
from samurai_tui.session.refusals import explain_refusal
from samurai_tui.storage.scenarios import scenario_of
from samurai_tui.text.choices.forecast import forecast_sentences
from samurai_tui.text.plain.typed import in_notation


def run_forecast(file: Path, house: str, typed: str, *, as_json: bool) -> int:
    """`typed` is the move to try, or empty."""
    session = read_session(file)
    board = session.board
    house = house_named(board.rules, house, board.houses)
    session.run_on()  # as `show` does, so that both speak of one position
    seat = session.seat([house])
    update = seat.update(views=False)
    if typed:
        typed = typed if as_json else in_notation(board, update.view, typed)
        # The session judges the move, in a game that is never saved.
        if refusal := seat.send(update.request("move", typed, hold=True, house=house)):
            complain(explain_refusal(board, update.view, refusal))
            return REFUSED
    forecaster = Forecaster(board, update.view, scenario_of(seat.info.challenge, update.view))
    found = forecaster.forecast([move] if (move := parse_move(typed)) else [])
    say(*([json_line(_as_json(found))] if as_json else forecast_sentences(board, update.view, found)))
    return 0


def _as_json(found: Forecast) -> dict[str, object]:
    return {
        "provinces": {province: outlook.chances for province, outlook in found.provinces.items()},
        "tokens": {slot: {order: odds.get(order, 0.0) for order in ORDERS} for slot, odds in found.tokens.items()},
    }
