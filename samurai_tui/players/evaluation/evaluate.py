"""The evaluation of a position between two rounds: each house's expected final score."""

from typing import Final, Literal

from samurai_tui.game.model.state import NONE, State
from samurai_tui.game.rules.control import is_walled
from samurai_tui.players.evaluation.context import Context
from samurai_tui.players.evaluation.lookahead import act_again
from samurai_tui.players.evaluation.map_features import map_features
from samurai_tui.players.evaluation.move_value import FEW, PLENTY
from samurai_tui.players.evaluation.province_codes import CONTROL_COUNT, encode_provinces, margins
from samurai_tui.players.evaluation.sieges import besieging_archers, castles_to_besiege
from samurai_tui.players.evaluation.threat import threat_levels
from samurai_tui.players.evaluation.weights import STAGES, Features, stage_before, stage_of, weigh

# Once the game is over, winning counts for so many average provinces on top of the lead.
_VICTORY: Final = 1.5


def lead(state: State, house: int, context: Context) -> float:
    """By how much a house can expect to beat its enemies, the strongest counting most."""
    context.checkpoint()
    if state.phase == "over":
        totals, stage = [float(each.points) for each in state.houses], STAGES
    else:
        totals, stage = expected_scores(state, context), stage_of(state)
    total = 0.0
    for stake, points in zip(context.stakes_of(house, totals, stage), totals, strict=True):
        total += stake * points
    if goal := context.goal:
        total += goal.position(state) if goal.house == house else -goal.position(state)
    return total


def utility(state: State, house: int, context: Context) -> float:
    """What the master seeks: the lead, and in the end the victory."""
    return lead(state, house, context) + (_VICTORY * context.unit if house in state.winners else 0.0)


def expected_scores(state: State, context: Context) -> list[float]:
    terms = context.weights.evaluation[stage_before(state)]
    return [held + context.unit * weigh(terms, had + reach) for held, had, reach in score_parts(state, context)]


def score_parts(state: State, context: Context) -> list[tuple[float, Features, Features]]:
    """By house: its score from the map as it stands, the features of what it has, and those of what it can do next."""
    codes = encode_provinces(state)
    scores = _held_scores(state, context, codes)
    reach = map_features(state, context, [context.decoder[code].ruler for code in codes])
    if state.round == 2:
        later, later_codes, gains = act_again(state, context, codes)
        for house, held in enumerate(_held_scores(later, context, later_codes)):
            reach[house] += [*gains[house], ("again: held", (held - scores[house]) / context.unit)]
    return [(held, _assets(state, house, context, held), reach[house]) for house, held in enumerate(scores)]


def _held_scores(state: State, context: Context, codes: list[int]) -> list[float]:
    """What is banked, and what the provinces, regions and castles are likely to bring."""
    totals = context.banked(state)
    weights, stage, decoder, worth = context.weights, stage_of(state), context.decoder, context.worth
    for number, region in enumerate(state.board.regions):
        statuses = [(worth[province], decoder[codes[province]]) for province in region.provinces]
        threat = threat_levels(state, number, None)
        margin = margins(sum([CONTROL_COUNT[status.ruler] for _, status in statuses]), len(totals))
        for index, house in enumerate(state.houses):
            odds = weights.provinces[house.rival][stage][threat[index]]
            total = region.points * weights.regions[house.rival][stage][threat[index]][margin[index]]
            for points, status in statuses:
                total += points * odds[status.situations[index]]
            totals[index] += total
        for province in region.provinces:
            if (owner := state.castles[province]) != NONE:
                besiegers = decoder[codes[province]].besiegers
                for index, points in enumerate(context.castle_points.by_house(owner, besiegers, threat)):
                    totals[index] += points
    return totals


def card_values(state: State, house: int, context: Context) -> list[float]:
    """By region, what one more Destiny card there would add to a house's lead: its expected lead in influence."""
    codes, stage, values = encode_provinces(state), stage_of(state), []
    for number, region in enumerate(state.board.regions):
        threat, value = threat_levels(state, number, None), 0.0
        for index, (each, stake) in enumerate(zip(state.houses, context.stakes(house), strict=True)):
            odds = context.weights.provinces[each.rival][stage][threat[index]]
            value += stake * each.influence[number]
            for province in region.provinces:
                value += stake * odds[context.decoder[codes[province]].situations[index]]
        values.append(value)
    return values


def _assets(state: State, number: int, context: Context, held: float) -> Features:
    """What a house has besides its `held` score."""
    house, board = state.houses[number], state.board
    armies, archers = sum(house.samurai), sum(house.archers)
    features: Features = [
        # Enemies turn on whoever leads. Without this term, all else that a leader has would take the blame.
        ("held", held / context.unit),
        ("armies", armies + archers),
        ("castles", state.castles.count(number)),
        ("food: few", min(house.food, FEW)),
        ("food: plenty", min(house.food, PLENTY) - min(house.food, FEW)),
        ("bushido: few", min(house.bushido, FEW)),
        ("bushido: plenty", min(house.bushido, PLENTY) - min(house.bushido, FEW)),
    ]
    if house.rival:
        return [("rival", 1), features[0], *((f"rival {name}", amount) for name, amount in features[1:])]
    features += [
        ("archers", archers),
        ("archers trained", house.archery_range),
        ("general", house.general != NONE),
        ("turn order", state.turn_order.index(number) / len(state.houses)),
    ]
    if archers or house.archery_range:
        besieging, targets = besieging_archers(state, number), len(castles_to_besiege(state, number))
        ready = min(targets, archers - besieging)
        features += [
            ("sieges", besieging * board.rules.points.siege / context.unit),
            ("archers: castle to besiege", ready),
            ("archers trained: castle to besiege", min(targets - ready, house.archery_range)),
        ]
    if board.dojo:
        # Only the first few that wait are likely to be fielded.
        features += piece_features(state, number, context, "elite", min(house.armoury, 3))
        features += piece_features(state, number, context, "general", house.headquarters)
        features += [
            (f"house of {name}", amount) for name, amount in piece_features(state, number, context, "elite", 1)[1:]
        ]
    if state.round == 2:
        features += _standing_orders(state, number)
    return features


def piece_features(
    state: State, number: int, context: Context, piece: Literal["elite", "general"], count: float
) -> Features:
    """So many of a trained piece, and of its power. A power is weighed by its effects, never by its name."""
    power = state.board.house(state.houses[number].id).power_of(piece)
    features: Features = [(f"{piece} trained", count)]
    if power.effect.action:
        # Later uses of an action find less to do.
        features.append((f"{piece} {power.effect.action}", count * (min(power.amount, 2) + min(power.amount, 6) / 4)))
    if points := power.effect.points + power.effect.influence * context.mean_cards:
        features.append((f"{piece} points", count * power.amount * points / context.unit))
    return features


def _standing_orders(state: State, number: int) -> Features:
    """The tokens of round 1, which will act again, and how much each will find to do."""
    house, board = state.houses[number], state.board
    ready = house.barracks + house.archery_range + house.armoury + house.headquarters
    trained = ready - house.barracks
    features: Features = []
    for slot, token in enumerate(state.slots):
        if not token or token.house != number:
            continue
        region = board.regions[board.slots[slot].region]
        present = [p for p in region.provinces if house.samurai[p] or house.archers[p]]
        if token.order == "recruit":
            work = min(ready, 3)
            features.append(("trained and called", min(trained, 3)))
            ready, trained = ready - work, max(0, trained - 3)
        elif token.order == "attack":
            enemies = [(other, each) for other, each in enumerate(state.houses) if other != number]
            targets = [e.samurai[p] + e.archers[p] for p in present for o, e in enemies if not is_walled(state, o, p)]
            work = min(3, sum(targets))
        elif token.order == "move":
            work = min(3, sum([house.samurai[p] + house.archers[p] - 1 for p in present]))
        else:
            work = min(2, sum([p != region.capital and state.castles[p] == NONE for p in present]))
        if token.order == "build" and not house.can_pay(board.castle_price("order")):
            features.append(("build again: cannot pay", work))
        features += [(f"{token.order} again", 1), (f"{token.order} again: work", work)]
    return features
