"""The Destiny card to show and the piece to train, judged without looking ahead."""

from samurai_tui.game.model.moves import Move, Pick, Train
from samurai_tui.game.model.state import State
from samurai_tui.game.model.terms import Order
from samurai_tui.game.rules.control import rulers
from samurai_tui.players.evaluation.context import Context, share_played
from samurai_tui.players.evaluation.evaluate import card_values, piece_features
from samurai_tui.players.evaluation.sieges import castles_to_besiege, idle_archers
from samurai_tui.players.evaluation.tactics import Scored
from samurai_tui.players.evaluation.threat import orders_to_come
from samurai_tui.players.evaluation.weights import STAGES, Features, stage_of, weigh


def score_picks(state: State, context: Context) -> Scored:
    """The card that adds most to the house's lead; but if all will be played, the one that gives least away."""
    house, ruling = state.houses[state.actor], rulers(state)
    worth = card_values(state, state.actor, context) if share_played(state, state.actor) < 1 else None
    scored: Scored = []
    for move in state.legal:
        assert isinstance(move, Pick)
        region = state.board.region_index[move.region]
        if worth:
            scored.append((worth[region], move))
        else:
            held = [ruling[province] for province in state.board.regions[region].provinces].count(state.actor)
            scored.append((-(2 * house.hand.count(region) + held + context.destiny[region]), move))
    return scored


def score_trainings(state: State, context: Context) -> Scored:
    terms = context.weights.training[stage_of(state)]
    return [(context.unit * weigh(terms, features), move) for features, move in trainings(state, context)]


def trainings(state: State, context: Context) -> list[tuple[Features, Move]]:
    """The moves worth weighing, each with its features. `done` comes first, with none."""
    house, board = state.houses[state.actor], state.board
    own = [(token.order, board.slots[slot].region) for slot, token in orders_to_come(state, state.actor)]
    calls = sum([order == "recruit" for order, _ in own])
    builds, castle = any(order == "build" for order, _ in own), board.castle_price("order")
    *choices, done = state.legal
    options: list[tuple[Features, Move]] = [([], done)]
    if stage_of(state) == STAGES - 1 and not calls:
        return options
    waiting = house.archery_range + house.armoury + house.headquarters
    for move in choices:
        assert isinstance(move, Train)
        cost = board.rules.training.of(move.piece)
        if move.piece == "archer":
            features = _archer_features(state, context, own)
        else:
            features = piece_features(state, state.actor, context, move.piece, 1)
        if calls:
            features += [(f"{name}, called", amount) for name, amount in features]
        if move.promoted:
            features.append((f"from {move.promoted}", 1))
        else:
            features += [("queue", min(4, max(0, waiting - 2 * calls))), ("last in the barracks", house.barracks <= 2)]
            features.append(("opens the way to a general", not waiting and house.general < 0))
        for name, price, stock in (("food", cost.food, house.food), ("bushido", cost.bushido, house.bushido)):
            features += [(name, price), (f"{name} runs short", min(price, max(0, 2 + price - stock)))]
        if builds and house.can_pay(castle):
            spoils = house.food - cost.food < castle.food or house.bushido - cost.bushido < castle.bushido
            features.append(("leaves too little for a castle", spoils))
        options.append((features, move))
    return options


def _archer_features(state: State, context: Context, own: list[tuple[Order, int]]) -> Features:
    """Whether one more Archer has a castle to besiege, and whether the house's `own` orders can take it there."""
    house, provinces = state.houses[state.actor], state.board.provinces
    features: Features = [("archer", 1), ("archer: barracks low", house.barracks <= 3)]
    castles = castles_to_besiege(state, state.actor)
    if len(castles) <= house.archery_range + idle_archers(state, state.actor):
        return features
    near = [castle for castle in castles if ("recruit", provinces[castle].region) in own]
    return [
        *features,
        ("archer: castle", 1),
        ("archer: castle's worth", max([context.worth[castle] for castle in near or castles]) / context.unit),
        ("archer: castle by a recruit", bool(near)),
        ("archer: castle by a recruit and a move", any(("move", provinces[castle].region) in own for castle in near)),
    ]
