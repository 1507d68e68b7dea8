"""Why the master would make a move, in a sentence."""

from collections.abc import Sequence

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import Move, Place, Recruit, Step
from samurai_tui.game.queries.advice import Aim, Regret
from samurai_tui.game.queries.view import View
from samurai_tui.text import names
from samurai_tui.text.language import _


def hint_sentence(board: Board, view: View, move: Move, reasons: Sequence[Aim]) -> str:
    """The weightiest reason, and the next if there is one. It does not repeat the move, which the screen selects."""
    first, *others = reasons or [Aim("search")]
    told = [first, *[aim for aim in others if aim.subject != first.subject][:1]]
    if isinstance(move, Place) and all((aim.kind, aim.neutral) == ("take", first.neutral) for aim in told):
        provinces = names.province_listing(board, (aim.subject for aim in told))
        sentences = [_("It can win you {province}.").format(province=provinces)]
    else:
        sentences = [_sentence(board, view, move, aim) for aim in told]
    by_the_slot = next((number for number, aim in enumerate(told) if aim.neutral), None)
    if by_the_slot is not None and isinstance(move, Place):
        reason = sentences[by_the_slot]
        sentences[by_the_slot] = _("With the slot's {action}, {reason}").format(
            action=names.neutral_name(board.slot(move.slot).neutral), reason=reason[0].lower() + reason[1:]
        )
    return " ".join(sentences)


def regret_sentence(board: Board, view: View, regret: Regret) -> str:
    """Why the master's move was better than the one played. `view` is the position in which it was chosen."""
    if regret.reasons[0].kind == "search":
        return _("It came out ahead of your move over the ways that this round could go.")
    return hint_sentence(board, view, regret.better, regret.reasons)


def _sentence(board: Board, view: View, move: Move, aim: Aim) -> str:
    if aim.subject in board.province_index and aim.kind in ("take", "deny", "hold", "contest", "besiege", "fortify"):
        if isinstance(move, Step) and aim.subject not in (move.origin, move.province):
            return _("From there the army can go on to {province}.").format(province=board.province(aim.subject).name)
        if isinstance(move, Recruit) and aim.kind == "take" and aim.subject != move.province:
            return _("Your General wins the tie in {province}.").format(province=board.province(aim.subject).name)
        return _about_province(board, view, aim, planned=isinstance(move, Place))
    match aim.kind:
        case "majority":
            return _("It fights for the most provinces in {region}.").format(region=board.region(aim.subject).name)
        case "conceal":
            return _("Every card in your hand will count. Picks get shown, and {region} gives least away.").format(
                region=board.region(aim.subject).name
            )
        case "multiply":
            return _("The card multiplies influence in {region}, where you are likely to end with more.").format(
                region=board.region(aim.subject).name
            )
        case "concede":
            return _("No card in your hand favours you yet, and none helps your enemies less than {region}.").format(
                region=board.region(aim.subject).name
            )
        case "cover":
            return _("It stops {house}'s order from acting again.").format(house=board.house(aim.subject).name)
        case "weaken":
            return _("It thins {house}'s armies.").format(house=board.house(aim.subject).name)
        case "train" | "field":
            return _about_piece(aim)
        case "goods":
            return _("It brings resources for extra uses and covers.")
        case "muster":
            return _("It brings more armies to the map for the fights to come.")
        case "save":
            return _("Nothing here is worth its price: keep your resources.")
        case "rest":
            return _("Nothing more here would better your position.")
        case "forced":
            return _("It is your only choice.")
    return _("It came out best over the ways that this round could go.")


def _about_province(board: Board, view: View, aim: Aim, planned: bool) -> str:
    match aim.kind:
        case "take" if planned:
            template = _("It can win you {province}.")
        case "take":
            template = _("It leads to control of {province}.")
        case "deny":
            template = _("It loosens {house}'s hold on {province}.")
        case "hold":
            template = _("It makes {province} harder to take from you.")
        case "besiege":
            template = _("It lays siege to the castle in {province}.")
        case "fortify":
            template = _("A castle would hold {province} and let you recruit there.")
        case _:
            template = _("It strengthens your claim to {province}.")
    ruler = view.provinces[aim.subject].ruler
    return template.format(province=board.province(aim.subject).name, house=board.house(ruler).name if ruler else "")


def _about_piece(aim: Aim) -> str:
    match aim.kind, aim.subject:
        case "train", "archer":
            return _("An Archer is an extra army, and the only way to besiege a castle.")
        case "train", "elite":
            return _("An Elite will use your house's power when a Recruit order brings it in.")
        case "train", _:
            return _("Your General will use his power, and then win ties in his region.")
        case _, "archer":
            return _("It brings in your Archer and frees a Samurai for the Barracks.")
        case _, "elite":
            return _("It uses your Elite's power.")
    return _("It uses your General's power, and he wins ties in that region.")
