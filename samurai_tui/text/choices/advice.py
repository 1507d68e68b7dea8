"""A hint or a regret in words: the plan, what it is measured against, and what differs between the two."""

from collections.abc import Sequence
from itertools import groupby
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import DONE, Pick, Place, Train, parse_move
from samurai_tui.game.queries.advice import Difference, Hint, Plan, When
from samurai_tui.game.queries.forecast import Shift
from samurai_tui.game.queries.view import View
from samurai_tui.text import names
from samurai_tui.text.choices.forecast import deeds_phrase, percent, place_name, shift_verb
from samurai_tui.text.choices.labels import done_label, move_label
from samurai_tui.text.language import _, ngettext

_MOST_REASONS: Final = 2


def hint_sentences(board: Board, view: View, hint: Hint) -> list[str]:
    """The plan with its price, then why; and for a token, what it is likely to do."""
    told = [_("Hint: {move}.").format(move=plan_label(board, view, hint.plan)), _why(board, view, hint)]
    if hint.plan.deeds and isinstance(parse_move(hint.move), Place):
        told.append(_("Its plan: {deeds}.").format(deeds=deeds_phrase(board, hint.plan.deeds)))
    return told


def plan_label(board: Board, view: View, plan: Plan) -> str:
    first = parse_move(plan.moves[0])
    if isinstance(first, Pick | Place | Train):
        return move_label(board, first)
    if not plan.deeds:
        return done_label(view)
    deeds = deeds_phrase(board, plan.deeds)
    if plan.food or plan.bushido:
        deeds = _("{deeds}, for {price}").format(deeds=deeds, price=names.goods(plan.food, plan.bushido))
    if first == DONE:  # a power is passed up, and its order goes on
        return _("{done}, and then {deeds}").format(done=done_label(view), deeds=deeds)
    return deeds[0].upper() + deeds[1:]


def _why(board: Board, view: View, hint: Hint) -> str:
    if hint.runner_up is None:
        return _("It is your only choice.")
    other = plan_label(board, view, hint.runner_up)
    own = [deed for deed in hint.runner_up.deeds if deed not in hint.plan.deeds]
    if 0 < len(own) < len(hint.runner_up.deeds) and not isinstance(parse_move(hint.move), Place):
        other = f"... {deeds_phrase(board, own)}"  # what both plans do is not said twice
    if hint.for_goal:
        template = _('Better for your goal than "{other}": {difference}.')
    elif hint.points:
        template = _('About {points} better than "{other}": {difference}.')
    elif hint.reasons or hint.drawbacks:
        template = _('About even with "{other}" in the end: {difference}.')
    else:
        return _('It makes no difference: "{other}" does as well.').format(other=other)
    return template.format(points=points_of(hint), other=other, difference=difference_phrase(board, view, hint))


def whole_points(hint: Hint) -> int:
    return max(1, round(hint.points))


def points_of(hint: Hint) -> str:
    return names.points(whole_points(hint))


def difference_phrase(board: Board, view: View, hint: Hint) -> str:
    """As in "it gets you Ise, but leaves you 1 Food less"."""
    reasons, drawbacks = (
        _phrases(board, view, hint, found)
        for found in (hint.reasons[:_MOST_REASONS], hint.drawbacks[: 1 if hint.reasons else _MOST_REASONS])
    )
    # A province that is lost is not made up for by an army or a resource alone.
    outweighed = any(each.house for each in hint.drawbacks) and not any(each.house for each in hint.reasons)
    if hint.points and outweighed and reasons and not hint.for_goal:
        return _("it {reasons}, which pays in the turns to come, though it {drawbacks}").format(
            reasons=reasons, drawbacks=drawbacks
        )
    if hint.for_goal and not reasons:
        reasons = _("leaves you better placed for the goal and its bonuses")
    if hint.points and not reasons:
        later = _("its gain comes only with the turns to come")
        return _("{later}, and for now it {drawbacks}").format(later=later, drawbacks=drawbacks) if drawbacks else later
    if reasons and drawbacks:
        return _("it {reasons}, but {drawbacks}").format(reasons=reasons, drawbacks=drawbacks)
    return _("it {effects}").format(effects=reasons or drawbacks)


def _phrases(board: Board, view: View, hint: Hint, found: Sequence[Difference]) -> str:
    """What comes by the same token, or at the same time, says so once, and like places share a verb."""
    phrases = []
    for (by, when), together in groupby(found, key=lambda each: (each.by, each.when)):
        effects = []
        for verb, group in groupby(together, key=lambda each: _verb(view, each)):
            if verb:
                places = names.listing(_with_chances(board, each) for each in group)
                effects.append(verb[0].format(house=names.house_name(board, verb[1]), places=places))
            else:
                effects += [_phrase(board, each) for each in group]
        phrase = names.listing(effects)
        phrases.append(_with_time(_with_helper(board, view, hint, phrase, by) if by else phrase, when))
    return names.listing(phrases)


def _verb(view: View, difference: Difference) -> tuple[str, str] | None:
    """The template for a province or a lead, and its house. None for any other difference."""
    if not (difference.place and difference.house):
        return None
    shift = Shift(
        place=difference.place,
        house=difference.house,
        before=difference.other,
        after=difference.plan,
        held=difference.held,
    )
    return shift_verb(view.to_act, shift), difference.house


def _with_chances(board: Board, difference: Difference) -> str:
    assert difference.place
    place = place_name(board, difference.place, difference.kind_of_place == "region")
    ours, theirs = difference.plan, difference.other
    if abs(ours - theirs) == 1:
        return place
    return _("{place} ({plan} against {other})").format(place=place, plan=percent(ours), other=percent(theirs))


def _with_time(effect: str, when: When) -> str:
    template = {
        "at_once": _("{effect} for now"),
        "this_round": "{effect}",
        "all_laid": _("{effect} once all tokens are laid"),
        "next_round": _("{effect} next round"),
    }
    return template[when].format(effect=effect)


def _with_helper(board: Board, view: View, hint: Hint, effect: str, slot: str) -> str:
    move, token = parse_move(hint.move), view.slots[slot]
    if (isinstance(move, Place) and move.slot == slot) or not (token and token.order):
        action = names.neutral_name(board.slot(slot).neutral)
        return _("{effect} by the slot's {action}").format(effect=effect, action=action)
    return _("{effect} by your {order} on {slot}").format(
        effect=effect, order=names.order_name(token.order), slot=names.slot_name(board, slot)
    )


def _phrase(board: Board, difference: Difference) -> str:
    count, more = round(abs(difference.plan - difference.other)), difference.plan > difference.other
    match difference.measure:
        case "goal":
            return _("brings your goal nearer") if more else _("leaves your goal further off")
        case "influence" if difference.place:
            phrase = _("multiplies influence in {region}, where you are likely to do better against the others")
            return phrase.format(region=names.region_name(board, difference.place))
        case "margin" if difference.place:
            phrase = _("leaves you stronger in {province}") if more else _("leaves you weaker in {province}")
            return phrase.format(province=names.province_name(board, difference.place))
        case "general":
            return _("brings in your General") if more else _("does not bring in your General")
        case "headquarters":
            return _("has your General ready") if more else _("does not have your General ready")
        case "archer":
            return (
                _("leaves you a trained Archer, the only piece that can besiege")
                if more
                else _("does without a trained Archer")
            )
        case "elite":
            return (
                _("leaves you a trained Elite, for your house's power") if more else _("does without a trained Elite")
            )
        case "enemies" | "enemy_archers":
            template = _("leaves your enemies {things} more") if more else _("leaves your enemies {things} less")
            armies = ngettext("{count} army", "{count} armies", count).format(count=count)
            return template.format(things=armies if difference.measure == "enemies" else names.archers(count))
    things = {
        "points": names.points(count),
        "besiegers": ngettext("{count} besieging Archer", "{count} besieging Archers", count),
        "besieged": ngettext("{count} besieged castle", "{count} besieged castles", count),
        "castles": names.castles(count),
        "archers": names.archers(count),
        "armies": ngettext("{count} army", "{count} armies", count),
        "food": names.amount_of("food", count),
        "bushido": names.amount_of("bushido", count),
    }.get(difference.measure, "{count}").format(count=count)
    return (_("leaves you {things} more") if more else _("leaves you {things} less")).format(things=things)
