"""A whole state, secrets included, in the form that a save holds."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from samurai_tui.game.formats.check_position import check_layout_given, check_nothing_hidden, check_position
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.convert import card_of, in_order, number_of, position_dict, state_from_position
from samurai_tui.game.model.position import Position
from samurai_tui.game.model.state import State

Cards = tuple[tuple[str, ...], ...]


class Snapshot(Position):
    """Decks are listed from the top. `chance` is in hexadecimal, since some JSON tools round large numbers."""

    chance: Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
    destiny_deck: tuple[str, ...]
    location_decks: Mapping[str, Cards]
    set_aside: Cards


def freeze(state: State) -> Snapshot:
    board = state.board
    return Snapshot.model_validate(
        position_dict(state)
        | {
            "chance": f"{state.chance:016x}",
            "destiny_deck": [board.regions[region].id for region in state.destiny_deck],
            "location_decks": {
                house.id: [board.card_ids(card) for card in house.deck] for house in state.houses if house.rival
            },
            "set_aside": [board.card_ids(card) for card in state.set_aside],
        }
    )


def thaw(board: Board, snapshot: Snapshot) -> State:
    """The state at its decision, or a Fault that says why no game could be in it. Its board is the game's own."""
    check_nothing_hidden(snapshot)
    check_layout_given(board, snapshot)
    state = state_from_position(board, snapshot)
    state.chance = int(snapshot.chance, 16)
    state.destiny_deck = tuple(number_of(board.region_index, card, "destiny_deck") for card in snapshot.destiny_deck)
    state.set_aside = tuple(card_of(board, card, "set_aside") for card in snapshot.set_aside)
    rivals = {rival: board.house_index[rival] for rival in board.rivals}
    for rival, deck in zip(rivals.values(), in_order(rivals, snapshot.location_decks, "location_decks"), strict=True):
        state.houses[rival].deck = tuple(card_of(board, card, "location_decks") for card in deck)
    check_position(state)
    return state
