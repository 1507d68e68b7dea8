"""A slot, a house or a track, spelled out: a title, then short sentences."""

from collections import Counter
from collections.abc import Iterator

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.terms import Order
from samurai_tui.game.queries.view import HouseView, TokenView, View
from samurai_tui.text import names
from samurai_tui.text.choices.previews import place_in_line
from samurai_tui.text.language import _, ngettext
from samurai_tui.text.names import house_name, listing, province_name, region_name
from samurai_tui.text.reference.ranks import handicap_sentence, rank_sentences
from samurai_tui.text.story.ledger import by_source, earned, era_projection


def token_phrase(board: Board, token: TokenView) -> str:
    """As in "Oda's Attack, face down", with no more than the view knows."""
    if token.order is None:
        phrase = _("{house}'s token, face down")
    else:
        phrase = _("{house}'s {order}") if token.face_up else _("{house}'s {order}, face down")
    return phrase.format(house=house_name(board, token.house), order=token.order and names.order_name(token.order))


def inspect_slot(board: Board, view: View, slot: str) -> list[str]:
    token, region = view.slots[slot], board.regions[board.slot(slot).region]
    lines = [
        _("Slot {slot}").format(slot=names.slot_name(board, slot)),
        _("It holds {token}.").format(token=token_phrase(board, token))
        if token
        else _("Empty. An order laid here acts in {region}.").format(region=region.name),
    ]
    if token and token.order:
        lines.append(f"{names.order_name(token.order)}: {_order_summary(board, token.house, token.order)}")
    if token and token.card:
        lines.append(_("Its card shows {provinces}.").format(provinces=names.province_listing(board, token.card)))
    if token and token.covers and token.covers.order:
        lines.append(
            _("It covers {house}'s {order}, which no longer acts.").format(
                house=house_name(board, token.covers.house), order=names.order_name(token.covers.order)
            )
        )
    if (neutral := board.slot(slot).neutral) != "none":
        action = names.neutral_summary(neutral)
        lines.append(_("Neutral action, for whoever lays a token here: {action}.").format(action=action))
    if view.phase != "over":
        lines += _timing(board, view, slot)
        if token and (view.round == 1 or view.phase == "planning"):
            lines.append(_covering(board, view, token))
    return lines


def _order_summary(board: Board, house: str, order: Order) -> str:
    """A rival's Recruit and Attack have their own numbers, and a rank may add to its Recruit."""
    level, amounts = board.level, board.rules.orders
    if not level or house not in board.rivals or order not in ("recruit", "attack"):
        return names.order_summary(board, order)
    if order == "attack":
        count, pay = amounts.attack.free, amounts.attack.pay
        free = ngettext("The rival makes {count} strike.", "The rival makes {count} strikes.", count)
    elif level.reach == "card":
        count, pay = level.reinforce, amounts.recruit.pay
        free = ngettext("The rival adds {count} army on its card.", "The rival adds {count} armies on its card.", count)
    else:
        count, pay = level.reinforce, amounts.recruit.pay
        free = ngettext(
            "The rival adds {count} army in the region.", "The rival adds {count} armies in the region.", count
        )
    ranked = [each for each in board.rules.ranks if each in board.handicaps & {"archers", "elites"}]
    handicaps = map(handicap_sentence, ranked if order == "recruit" else ())
    return names.sentences(free.format(count=count), names.extra_uses(level.extras, pay), *handicaps)


def _timing(board: Board, view: View, slot: str) -> Iterator[str]:
    token, place = view.slots[slot], names.ordinal(place_in_line(board, view, slot))
    if view.phase != "resolution":
        timing = (
            _("Round 1 runs south to north: a token here resolves {place} so far.")
            if view.round == 1
            else _("Round 2 runs north to south: a token here resolves {place} so far.")
        )
        yield timing.format(place=place)
    elif token is None:
        return
    elif slot == view.slot:
        yield _("It is resolving now.")
    elif board.resolution_order(view.round).index(board.slot_index[slot]) < view.turn:
        yield _("It has resolved this round.")
    else:
        yield _("It resolves {place} this round.").format(place=place)
    if view.round == 1:
        yield _("It acts again in round 2, north to south, unless it is covered.")


def _covering(board: Board, view: View, token: TokenView) -> str:
    asker = view.viewer if view.viewer in view.houses else view.to_act
    owner = house_name(board, token.house)
    if view.cover_ban(token, token.house, 2):
        return _("A round-2 token cannot be covered.")
    if view.round == 1:
        return _("It cannot be covered until round 2.")
    if view.cover_ban(token, None):
        return _("Only {owner} may cover it: that house has been covered once this era.").format(owner=owner)
    if asker is None or asker == token.house or view.houses[asker].rival:
        return _("{owner} may cover it for free, and an enemy may cover it too.").format(owner=owner)
    return _("{house} may cover it for {price}, Food or Bushido.").format(
        house=house_name(board, asker), price=names.resources(view.houses[asker].cover_price)
    )


def inspect_house(board: Board, view: View, house: str) -> list[str]:
    held, name = view.houses[house], house_name(board, house)
    sources = by_source(earned(view, house))
    lines = [
        _("{house}, a rival").format(house=name) if held.rival else _("House {house}").format(house=name),
        f"{names.points(held.points)}: {sources}." if sources else _("No points yet."),
        _("It has {food} and {bushido}.").format(
            food=names.amount_of("food", held.food), bushido=names.amount_of("bushido", held.bushido)
        ),
        _("It controls {provinces}, and has {castles} left to build.").format(
            provinces=names.provinces(held.provinces), castles=names.castles(held.castles_left)
        ),
    ]
    if view.phase != "over":
        lines += [*holdings(board, held), *_covers(view, house)]
    lines.append(dojo_line(board, held))
    if held.rival and board.handicaps:
        lines += rank_sentences(board.rules, len(board.handicaps))
    if board.dojo and not held.rival:
        rules = board.house(house)
        lines += [
            _("Elite's power: {power}.").format(power=names.power_summary(rules.elite)),
            _("General's power: {power}.").format(power=names.power_summary(rules.general)),
        ]
    if held.general:
        lines.append(_("Its General stands in {province}.").format(province=province_name(board, held.general)))
    return lines


def dojo_line(board: Board, house: HouseView) -> str:
    if house.rival or not board.dojo:
        return _("Barracks: {samurai}.").format(samurai=names.samurai(house.dojo.barracks))
    rooms = ", ".join(f"{names.room_name(room)} {count}" for room, count in house.dojo)
    return _("Dojo: {rooms}.").format(rooms=rooms)


def holdings(board: Board, house: HouseView) -> Iterator[str]:
    """A house's tokens and cards, as far as the view shows them."""
    if house.tokens:
        tokens = ", ".join(f"{count} {names.order_name(order)}" for order, count in Counter(house.tokens).items())
        yield _("Tokens left: {tokens}.").format(tokens=tokens)
    else:
        yield _("Tokens left: {tokens}.").format(tokens=house.tokens_left)
    if house.hand:
        yield _("Destiny hand: {regions}.").format(regions=listing(region_name(board, card) for card in house.hand))
    elif house.cards_in_hand:
        yield _("It holds {cards}.").format(cards=names.destiny_cards(house.cards_in_hand))
    if house.pick:
        yield _("Its secret pick is {region}.").format(region=region_name(board, house.pick))
    for card in house.played:
        yield _("Card played: {provinces}.").format(provinces=names.province_listing(board, card))
    if house.next_region:
        yield _("Its next card is for {region}.").format(region=region_name(board, house.next_region))


def _covers(view: View, house: str) -> Iterator[str]:
    if view.houses[house].rival:
        yield _("It covers enemies for free.")
    else:
        yield _("Its next cover of an enemy costs {price}.").format(
            price=names.resources(view.houses[house].cover_price)
        )
    if not view.open_to_cover(house):
        yield _("It has been covered this era, and cannot be again.")
    else:
        yield _("One of its tokens can still be covered this era.")


def inspect_track(board: Board, view: View, region: str) -> list[str]:
    land, cards, coming = board.region(region), view.destiny[region], era_projection(board, view)
    lines = [
        _("Influence in {region}").format(region=land.name),
        _("With {cards}, each influence here scores {points} at the game's end.").format(
            cards=names.destiny_cards(cards), points=names.points(cards)
        ),
    ]
    for house in sorted(view.houses, key=lambda house: -view.houses[house].influence[region]):
        influence = view.houses[house].influence[region]
        gain = coming[house].era.influence[region] if coming else 0
        line = (
            _("{house}: {influence}, worth {points}; {gain} more influence if the era ended now.")
            if gain
            else _("{house}: {influence}, worth {points}.")
        )
        lines.append(
            line.format(
                house=house_name(board, house),
                influence=influence,
                points=names.points(view.destiny_points(house)[region]),
                gain=gain,
            )
        )
    return [
        *lines,
        _("At each era's end, every province controlled here gives 1 influence."),
        _("Controlling the most scores {points}; a tie scores {half} each.").format(
            points=names.points(land.points), half=land.points // 2
        ),
    ]
