"""The solo rivals' fixed procedure, with the handicaps that the ranks add to it."""

from samurai_tui.game.model import events
from samurai_tui.game.model.board import Card
from samurai_tui.game.model.moves import Strike
from samurai_tui.game.model.state import NONE, Pending, State, Token
from samurai_tui.game.model.terms import Piece
from samurai_tui.game.rules import building, combat, orders, planning, recruiting
from samurai_tui.game.rules.control import is_walled, lead, ruler


def plan(state: State) -> None:
    """A rival's turn in Planning."""
    board, rival = state.board, state.houses[state.actor]
    card, slot, reused = _draw_card(state)
    covered = planning.lay(state, rival.tokens[0], slot, card)
    if state.on_event:
        state.on_event(events.Placed(rival.id, board.slots[slot].id, board.card_ids(card), covered, card_reused=reused))
    if "generals" in board.handicaps and rival.general == NONE:
        rival.general = board.regions[board.slots[slot].region].capital
        _announce(state, "general", rival.general)
    if "sorties" in board.handicaps:
        _sortie(state, board.slots[slot].region)
    lacking = [province for province in card if not (rival.samurai[province] or rival.archers[province])]
    for province in lacking:
        if not rival.barracks:
            _idle(state, Pending("levy", "turn", board.slots[slot].region))
            break
        recruiting.recruit(state, board.moves.recruit["samurai"][province], None, "card")
    if (not lacking or "neutrals" in board.handicaps) and (neutral := planning.begin_neutral(state)):
        _use_all(state, neutral, card)


def resolve(state: State, token: Token) -> None:
    """A rival's order."""
    board, region = state.board, state.board.slots[state.slot].region
    level, amounts = board.level, board.rules.orders
    assert level and token.card
    if token.order == "recruit":
        if "archers" in board.handicaps:
            _besiege(state, region)
        uses = Pending("recruit", "order", region, level.reinforce, level.extras, amounts.recruit.pay)
        _use_all(state, uses, token.card)
        if "elites" in board.handicaps:
            _strike(state, Pending("strike", "order", region))
    elif token.order == "attack":
        uses = Pending("strike", "order", region, amounts.attack.free, level.extras, amounts.attack.pay)
        _use_all(state, uses, token.card)
    elif token.order == "harvest":
        orders.harvest(state, region)
    elif sites := building.building_sites(state, region):
        site = min(sites, key=lambda province: board.provinces[province].kind != "shrine")
        building.put_castle(state, site)
    else:
        _idle(state, Pending("build", "order", region))


def _besiege(state: State, region: int) -> None:
    """An Archer, if one is left, goes to the first of the player's castles in the region that is not besieged."""
    rival, player = state.houses[state.actor], len(state.houses) - 1
    castles = [province for province in state.board.regions[region].provinces if is_walled(state, player, province)]
    if castles and sum(rival.archers) < state.board.rules.pieces.archers:
        rival.archers[castles[0]] += 1
        _announce(state, "archer", castles[0])


def _sortie(state: State, region: int) -> None:
    """The first of the rival's castles in the region that the player besieges strikes one of those Archers."""
    player = len(state.houses) - 1
    for province in state.board.regions[region].provinces:
        if state.castles[province] == state.actor and state.houses[player].archers[province]:
            combat.strike(state, state.board.moves.strike["archer"][player][province], None)
            return


def _announce(state: State, piece: Piece, province: int) -> None:
    """A rival's Archers and General enter play with no training, and use no power."""
    if state.on_event:
        state.on_event(events.Recruited(state.houses[state.actor].id, piece, state.board.provinces[province].id, None))


def _draw_card(state: State) -> tuple[Card, int, bool]:
    """The first card whose region has a slot, that slot, and whether the card was played before."""
    board, rival = state.board, state.houses[state.actor]
    for _ in rival.deck:
        card, rival.deck = rival.deck[0], rival.deck[1:]
        if (slot := _choose_slot(state, board.card_region(card))) is not None:
            rival.played += (card,)
            return card, slot, False
        rival.deck += (card,)
        if state.on_event:
            state.on_event(events.CardSkipped(rival.id, board.regions[board.card_region(card)].id))
    for card in rival.played:
        if (slot := _choose_slot(state, board.card_region(card))) is not None:
            return card, slot, True
    raise AssertionError("a rival has a card of every region, and checked rules always leave it a slot")


def _choose_slot(state: State, region: int) -> int | None:
    """Round 1: the southernmost empty slot. Round 2: the northernmost empty one, else an enemy's, else its own."""
    slots = state.board.regions[region].slots
    if state.round == 1:
        return next((slot for slot in slots if state.slots[slot] is None), None)
    ranked = [
        (_slot_preference(state, token), -slot)
        for slot in slots
        if (token := state.slots[slot]) is None or not planning.token_ban(state, token)
    ]
    return -min(ranked)[1] if ranked else None


def _slot_preference(state: State, token: Token | None) -> int:
    """The lowest is taken."""
    if token is None:
        return 1
    if "covers" in state.board.handicaps and not state.houses[token.house].rival:
        return 0
    return 2 if token.house != state.actor else 3


def _use_all(state: State, uses: Pending, card: Card) -> None:
    """A rival always uses all that it can, and pays only for uses that it makes. It never moves."""
    rival = state.houses[state.actor]
    while orders.has_use(rival, uses):
        if uses.action == "strike" and _strike(state, uses):
            continue
        if uses.action in ("recruit", "levy") and rival.barracks:
            _reinforce(state, uses, card)
        else:
            if not uses.used or (uses.action == "recruit" and uses.free):
                _idle(state, uses)
            return


def _reinforce(state: State, uses: Pending, card: Card) -> None:
    """Prefers a province that it does not control; then the one whose lead is nearest 0; then map order."""
    board, actor = state.board, state.actor
    assert board.level
    reach = card if board.level.reach == "card" else board.regions[uses.region].provinces
    held, _, province = min((ruler(state, p) == actor, abs(lead(state, actor, p)), p) for p in reach)
    paid = orders.spend_use(state.houses[actor], uses)
    recruiting.recruit(state, board.moves.recruit["samurai"][province], paid, "hold" if held else "contest")


def _strike(state: State, uses: Pending) -> bool:
    """Makes one strike, if it has a target."""
    targets = [move for move in combat.strikes(state, uses) if isinstance(move, Strike)]
    if targets:
        target, motive = _choose_strike(state, targets)
        combat.strike(state, target, orders.spend_use(state.houses[state.actor], uses), motive)
    return bool(targets)


def _choose_strike(state: State, targets: list[Strike]) -> tuple[Strike, events.StrikeMotive]:
    """Takes control, else breaks the victim's, else any. Then the player; a shrine; map order; an Archer."""
    board = state.board

    def rank(target: Strike) -> tuple[int, bool, bool, int, bool]:
        province, victim = board.province_index[target.province], board.house_index[target.house]
        armies = state.houses[victim].armies(target.piece)
        before = ruler(state, province)
        armies[province] -= 1
        after = ruler(state, province)
        armies[province] += 1
        effect = 0 if after == state.actor != before else 1 if before == victim != after else 2
        no_shrine = board.provinces[province].kind != "shrine"
        return effect, state.houses[victim].rival, no_shrine, province, target.piece != "archer"

    target = min(targets, key=rank)
    effect, against_rival, no_shrine, _, _ = rank(target)
    if effect < 2:
        return target, "take" if effect == 0 else "break"
    return target, "player" if not against_rival else "first" if no_shrine else "shrine"


def _idle(state: State, uses: Pending) -> None:
    if state.on_event:
        region = state.board.regions[uses.region].id
        state.on_event(events.Idled(state.houses[state.actor].id, uses.action, uses.source, region))
