"""Moves as short imperatives."""

from collections.abc import Sequence

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import Build, Done, Move, Pick, Place, Recruit, Step, Strike, Train
from samurai_tui.game.model.terms import Army
from samurai_tui.game.queries.view import View
from samurai_tui.text import names
from samurai_tui.text.language import _, pgettext
from samurai_tui.text.names import one_piece, province_name


def move_label(board: Board, move: Move) -> str:
    """No two legal moves of one decision have the same label."""
    match move:
        case Pick(region):
            return _("Pick {region}").format(region=names.region_name(board, region))
        case Place(order, slot, food, bushido):
            label = _("Lay {order} on {slot} for {price}") if food or bushido else _("Lay {order} on {slot}")
            return label.format(
                order=names.order_name(order), slot=names.slot_name(board, slot), price=names.goods(food, bushido)
            )
        case Train(piece, None):
            return _("Train {piece}").format(piece=one_piece(piece))
        case Train(promoted=promoted):
            return _("Promote an Archer to General") if promoted == "archer" else _("Promote an Elite to General")
        case Recruit(piece, province):
            return _("Recruit {piece} in {province}").format(
                piece=one_piece(piece), province=province_name(board, province)
            )
        case Step(piece, origin, province):
            return _("Move {piece} from {origin} to {province}").format(
                piece=one_piece(piece), origin=province_name(board, origin), province=province_name(board, province)
            )
        case Strike(house, piece, province):
            label = (
                _("Strike {house}'s Archer in {province}") if piece == "archer" else _("Strike {house} in {province}")
            )
            return label.format(house=names.house_name(board, house), province=province_name(board, province))
        case Build(province):
            return _("Build a castle in {province}").format(province=province_name(board, province))
        case Done():
            return pgettext("move", "Done")


def done_label(view: View) -> str:
    """The move `done`, by what it does here: with nothing more to decide after it, it ends the turn."""
    return _("End turn") if len(view.pending) <= 1 else pgettext("move", "Done")


def armies_label(armies: Sequence[Army]) -> str:
    """As in "2 Samurai and 1 Archer"."""
    counts = ((names.samurai, armies.count("samurai")), (names.archers, armies.count("archer")))
    return names.listing(phrase(count) for phrase, count in counts if count)


def march_words(board: Board, armies: Sequence[Army], origin: str, target: str) -> str:
    """A march as a player may type it."""
    return _("march {armies} from {origin} to {province}").format(
        armies=armies_label(armies), origin=province_name(board, origin), province=province_name(board, target)
    )
