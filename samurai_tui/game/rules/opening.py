"""Set-up: the position before anyone has acted."""

from samurai_tui.game.model.board import Board, Card
from samurai_tui.game.model.chance import Chance, mix
from samurai_tui.game.model.rules_file import TABLE_SIZES
from samurai_tui.game.model.state import NONE, House, State
from samurai_tui.game.model.terms import STARTING_HAND, Resource
from samurai_tui.game.rules.scoring import shuffle_rivals


def deal(board: Board, seed: int) -> State:
    """The state has a board of its own if the rules shuffle it."""
    chance = Chance(mix(seed))
    board = _shuffled(board, chance)
    seats = list(range(len(board.houses)))
    if board.solo:
        turn_order = [*chance.shuffled(seats[:-1]), seats[-1]]
    else:
        first = chance.below(len(seats))
        turn_order = seats[first:] + seats[:first]
    state = State(
        board,
        houses=[_house(board, house) for house in board.houses],
        turn_order=tuple(turn_order),
        tiles=_deal_tiles(board, chance),
        castles=[NONE] * len(board.provinces),
        slots=[None] * len(board.slots),
        destiny=[1 if board.solo else 0] * len(board.regions),
        phase="planning" if board.solo else "destiny",
    )
    deck = chance.shuffled(
        [region for region, shown in enumerate(state.destiny) for _ in range(board.destiny_per_region - shown)]
    )
    if board.solo:
        state.destiny_deck = tuple(deck)
        _deal_location_cards(state, chance)
        if "castles" in board.handicaps and board.rules.pieces.castles:
            _fortify_shrines(state)
    else:
        for seat, house in enumerate(state.houses):
            house.hand = tuple(sorted(deck[seat * STARTING_HAND : (seat + 1) * STARTING_HAND]))
        if board.hand_draw:
            state.destiny_deck = tuple(deck[len(seats) * STARTING_HAND :])
        for seat, extra in zip(turn_order, board.rules.start.by_place.get(TABLE_SIZES[len(seats)], ()), strict=False):
            state.houses[seat].food += extra.food
            state.houses[seat].bushido += extra.bushido
    state.chance = chance.word
    shuffle_rivals(state)
    return state


def _shuffled(board: Board, chance: Chance) -> Board:
    """Shuffles from the file's own layout, so a seed gives one deal whichever arrangement `board` has."""
    shuffle = board.rules.shuffle
    if not (shuffle.shrines or shuffle.slots):
        return board
    kinds, neutrals = list(board.listed_kinds), list(board.listed_neutrals)
    if shuffle.shrines:
        for region in board.regions:
            others = [p for p in region.provinces if p != region.capital]
            for province, kind in zip(others, chance.shuffled([kinds[p] for p in others]), strict=True):
                kinds[province] = kind
    return board.rearranged(kinds, chance.shuffled(neutrals) if shuffle.slots else neutrals)


def _house(board: Board, house: str) -> House:
    start, samurai = board.rules.start, [0] * len(board.provinces)
    rival = house in board.rivals
    if board.level and rival:
        food = bushido = board.level.resources
    else:
        food, bushido = start.food, start.bushido
        for region in board.regions:
            samurai[region.capital] = start.samurai_per_capital
    return House(
        house,
        rival,
        samurai,
        archers=[0] * len(board.provinces),
        influence=[0] * len(board.regions),
        tokens=list(board.rival_tokens if rival else board.tokens),
        barracks=board.rules.pieces.samurai - sum(samurai),
        food=food,
        bushido=bushido,
    )


def _deal_tiles(board: Board, chance: Chance) -> tuple[Resource | None, ...]:
    """Half Food and half Bushido, with at least one of each in every region. An odd tile may be either."""
    tiles: list[Resource | None] = [None] * len(board.provinces)
    spare = []
    for region in board.regions:
        food, bushido, *others = chance.shuffled([p for p in region.provinces if board.provinces[p].kind == "resource"])
        tiles[food], tiles[bushido] = "food", "bushido"
        spare += others
    for number, province in enumerate(chance.shuffled(spare), chance.below(2)):
        tiles[province] = "food" if number % 2 else "bushido"
    return tuple(tiles)


def _fortify_shrines(state: State) -> None:
    """Each rival, in turn order, gets a castle in a shrine: of the region with most points, then in map order."""
    board = state.board
    shrines = [number for number, province in enumerate(board.provinces) if province.kind == "shrine"]
    shrines.sort(key=lambda shrine: -board.regions[board.provinces[shrine].region].points)
    for rival, shrine in zip(state.turn_order[:-1], shrines, strict=False):
        state.castles[shrine] = rival


def _deal_location_cards(state: State, chance: Chance) -> None:
    board, set_aside = state.board, list[Card]()
    assert board.rules.solo
    for region in range(len(board.regions)):
        cards = chance.shuffled(board.location_cards(region))
        for house in state.houses:
            if house.rival:
                house.deck += tuple(cards.pop() for _ in range(board.rules.solo.location_cards))
        set_aside += cards
    state.set_aside = tuple(set_aside)
