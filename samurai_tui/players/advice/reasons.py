"""What a move is for, read from the parts of the evaluation that it raises."""

from operator import itemgetter
from typing import Final

from samurai_tui.game.model.moves import Done, Move, Pick, Place, Recruit, Step, Strike, Train
from samurai_tui.game.model.state import NONE, State
from samurai_tui.game.queries.advice import Aim, AimKind
from samurai_tui.game.rules import engine
from samurai_tui.game.rules.control import lead, ruler
from samurai_tui.players.evaluation.context import Context, share_played
from samurai_tui.players.evaluation.evaluate import card_values
from samurai_tui.players.evaluation.lookahead import carry_out, in_resolution
from samurai_tui.players.evaluation.move_value import MoveValuer
from samurai_tui.players.evaluation.province_codes import BALANCES, LEVEL, TIED, encode_provinces, margins
from samurai_tui.players.evaluation.tactics import finish_uses, score_uses
from samurai_tui.players.evaluation.threat import orders_to_come

# In average provinces: less than this is no reason.
_SLIGHT: Final = 0.1


def reasons_for(state: State, context: Context, move: Move) -> tuple[Aim, ...]:
    """The weightiest first."""
    if len(state.legal) == 1:
        return (Aim("forced"),)
    match move:
        case Pick():
            return (_of_pick(state, context, move),)
        case Train():
            return (Aim("train", move.piece),)
        case Done():
            priced = state.pending[-1].action == "train" or MoveValuer(state, context, context.codes).use_price()
            return (Aim("save" if priced else "rest"),)
    aims = _of_placing(state, context, move) if isinstance(move, Place) else _of_use(state, context, move)
    weightiest = {(aim.kind, aim.subject): aim for aim in sorted(aims, key=lambda aim: aim.points)}
    return tuple(sorted(weightiest.values(), key=lambda aim: -aim.points)) or (Aim("search"),)


def reasons_to_prefer(state: State, context: Context, better: Move, played: Move) -> tuple[Aim, ...]:
    """What `better` achieves and `played` does not, the weightiest first."""
    shared = {(aim.kind, aim.subject) for aim in reasons_for(state, context, played)}
    reasons = tuple(aim for aim in reasons_for(state, context, better) if (aim.kind, aim.subject) not in shared)
    return reasons or (Aim("search"),)


def _of_pick(state: State, context: Context, move: Pick) -> Aim:
    if share_played(state, state.actor) == 1:
        return Aim("conceal", move.region)
    values, region = card_values(state, state.actor, context), state.board.region_index[move.region]
    if values[region] > _SLIGHT:
        return Aim("multiply", move.region, values[region])
    best_held = max(values[card] for card in state.houses[state.actor].hand)
    return Aim("concede", move.region) if values[region] > best_held - _SLIGHT else Aim("search")


def _of_use(state: State, context: Context, move: Move) -> list[Aim]:
    before = MoveValuer(state, context, context.codes)
    after = before.copy()
    after.play(move)
    if isinstance(move, Step) and state.pending[-1].action == "move" and len(after.state.pending) == len(state.pending):
        _journey_on(after, move)
    aims = _on_the_map(state, before, after)
    if isinstance(move, Recruit) and move.piece != "samurai":
        aims.append(Aim("field", move.piece, before.piece_bonus(move)))
    elif isinstance(move, Recruit) and not aims:
        aims.append(Aim("muster", points=before.army))
    elif isinstance(move, Strike) and not aims:
        aims.append(Aim("weaken", move.house, before.kill_bonus(move, state.board.house_index[move.house])))
    return aims


def _journey_on(valuer: MoveValuer, step: Step) -> None:
    """Takes the army that has just stepped on, for as long as that gains: it is judged by where it stays."""
    state, depth = valuer.state, len(valuer.state.pending)
    while state.legal and state.pending[-1].action == "move" and len(state.pending) == depth:
        onward = [
            (gain, move)
            for gain, move in score_uses(valuer)
            if isinstance(move, Step) and (move.piece, move.origin) == (step.piece, step.province)
        ]
        if not onward:
            return
        step = max(onward, key=itemgetter(0))[1]
        valuer.play(step)


def _of_placing(state: State, context: Context, move: Place) -> list[Aim]:
    """The neutral action, the token that it covers, and its order after the house's earlier ones."""
    board, house, slot = state.board, state.actor, state.board.slot_index[move.slot]
    region, under = board.slots[slot].region, state.slots[slot]
    laid = state.copy()
    engine.act(laid, move)
    before = MoveValuer(laid, context, encode_provinces(laid))
    after = before.copy()
    finish_uses(after)
    aims = [aim._replace(neutral=True) for aim in _on_the_map(state, before, after)]

    before = in_resolution(after.state, house, context, after.codes)
    for other, token in orders_to_come(after.state, house):
        if other == slot:
            break
        if board.slots[other].region == region:
            carry_out(before, token.order, region)
    after = before.copy()
    gain = carry_out(after, move.order, region)
    aims += _on_the_map(state, before, after)
    if move.order == "harvest" and gain > 0:
        aims.append(Aim("goods", points=gain))
    elif move.order == "recruit" and gain > 0 and not aims:
        aims.append(Aim("muster", points=gain))
    if under and under.house != house:
        threat = carry_out(in_resolution(state, under.house, context, context.codes), under.order, region)
        aims.append(Aim("cover", board.houses[under.house], -context.stakes(house)[under.house] * threat))
    return aims


def _is_better_placed(before: State, after: State, house: int, province: int) -> bool:
    """By the rules, whatever the learnt odds say: a better lead, or a tie that goes its way."""
    gained = lead(after, house, province) - lead(before, house, province)
    was, now = ruler(before, province), ruler(after, province)
    return gained > 0 or (gained == 0 and house != was != now and now in (house, NONE))


def _on_the_map(state: State, before: MoveValuer, after: MoveValuer) -> list[Aim]:
    """The provinces and regions that gained between two valuers, named for how they stand in `state`."""
    board, house, decoder = state.board, before.house, before.context.decoder
    aims = []
    for province, (old, new) in enumerate(zip(before.codes, after.codes, strict=True)):
        gain = before.shift(province, new - old) if new != old else 0.0
        if gain > _SLIGHT * before.context.unit and _is_better_placed(before.state, after.state, house, province):
            holder, status = ruler(state, province), decoder[new]
            kind: AimKind = "contest"
            if after.state.castles[province] != before.state.castles[province]:
                kind = "fortify"
            elif status.ruler == house:
                kind = "hold" if holder == house else "take"
            elif status.besiegers and status.besiegers != decoder[old].besiegers and status.besiegers[house]:
                kind = "besiege"
            elif holder not in (NONE, house) and (
                status.ruler != holder or status.situations[house] % BALANCES < TIED - 1
            ):
                kind = "deny"
            aims.append(Aim(kind, board.provinces[province].id, gain))
    for number in sorted({board.province(aim.subject).region for aim in aims}):
        controls = before.control(number), after.control(number)
        was, now = (margins(control, len(state.houses))[house] for control in controls)
        if was < now and was <= LEVEL <= now:
            majority = before.values(number).majority
            aims.append(Aim("majority", board.regions[number].id, (majority[controls[1]] - majority[controls[0]]) / 2))
    return aims
