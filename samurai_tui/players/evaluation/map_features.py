"""What a house can do next, as the evaluation sees it between two rounds: spare armies, and what they can reach."""

from samurai_tui.game.model.state import State
from samurai_tui.game.rules.control import powers
from samurai_tui.players.evaluation.context import Context
from samurai_tui.players.evaluation.weights import Features


def map_features(state: State, context: Context, ruling: list[int]) -> list[Features]:
    """By house. `ruling` holds each province's ruler. Solo rivals never move, so they have none."""
    power = [powers(state, province) for province in range(len(ruling))]
    highest = [sorted(each)[-2:] for each in power]
    features: list[Features] = []
    for number, house in enumerate(state.houses):
        if house.rival:
            features.append([])
            continue
        own = [each[number] for each in power]
        enemy = [second if mine == first else first for mine, (second, first) in zip(own, highest, strict=True)]
        armies = [samurai + archers for samurai, archers in zip(house.samurai, house.archers, strict=True)]
        found = _provinces(state, context, [ruler == number for ruler in ruling], armies, own, enemy)
        found += [("barracks", min(house.barracks, 3)), ("any food", house.food > 0)]
        features.append(found + _tokens(state, context, number, armies, enemy) if state.round == 2 else found)
    return features


def _provinces(
    state: State, context: Context, ruled: list[bool], armies: list[int], own: list[int], enemy: list[int]
) -> Features:
    """An army is spare if its house would lose no province by taking it away."""
    board, army = state.board, state.board.rules.power.army or 1
    spare = [
        max(0, min(here, (mine - theirs - 1) // army)) if rules else here
        for here, mine, theirs, rules in zip(armies, own, enemy, ruled, strict=True)
    ]
    held = empty_in_reach = held_in_reach = 0.0
    for number, province in enumerate(board.provinces):
        if ruled[number]:
            held += context.worth[number]
        elif own[number] + army * sum([spare[other] for other in province.neighbours]) > enemy[number]:
            if enemy[number]:
                held_in_reach += context.worth[number]
            else:
                empty_in_reach += context.worth[number]
    tiles = [tile for tile, rules in zip(state.tiles, ruled, strict=True) if rules]
    return [
        ("provinces", len(tiles)),
        ("provinces: worth", held / context.unit),
        ("provinces: food", tiles.count("food")),
        ("provinces: bushido", tiles.count("bushido")),
        ("in reach: empty", empty_in_reach / context.unit),
        ("in reach: held", held_in_reach / context.unit),
        ("spare armies", sum([min(3, sum([spare[p] for p in region.provinces])) for region in board.regions])),
        ("regions", sum([any(armies[p] for p in region.provinces) for region in board.regions])),
    ]


def _tokens(state: State, context: Context, house: int, armies: list[int], enemy: list[int]) -> Features:
    """Where and when the tokens of round 1 will act again."""
    board, army, features = state.board, state.board.rules.power.army or 1, Features()
    recruited: set[int] = set()
    for turn, slot in enumerate(board.resolution_order(2)):
        token = state.slots[slot]
        if not token or token.house != house:
            continue
        region, name = board.slots[slot].region, f"{token.order} again"
        provinces = board.regions[region].provinces
        features += [
            (f"{name}: region", context.destiny[region] / context.unit),
            (f"{name}: late", turn / len(board.slots)),
            (f"{name}: armies", min(4, sum([armies[p] for p in provinces]))),
            (f"{name}: enemies", min(4, sum([enemy[p] for p in provinces]) / army)),
            (f"{name}: after a recruit", region in recruited),
        ]
        if token.order == "recruit":
            recruited.add(region)
    return features
