"""Games of veterans against themselves, and the observations that tune.py fits its weights to."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import product
from statistics import fmean

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.chance import Chance, mix
from samurai_tui.game.model.setup import Seat, Setup
from samurai_tui.game.model.terms import DIFFICULTIES
from samurai_tui.game.queries.masked_state import mask_state
from samurai_tui.game.rules import engine
from samurai_tui.game.rules.control import rulers
from samurai_tui.game.rules.opening import deal
from samurai_tui.players.evaluation.context import Context, context_of
from samurai_tui.players.evaluation.evaluate import expected_scores, lead, score_parts
from samurai_tui.players.evaluation.province_codes import CONTROL_COUNT, decoder_for, encode_provinces, margins
from samurai_tui.players.evaluation.tactics import best_of, with_noise
from samurai_tui.players.evaluation.threat import threat_levels
from samurai_tui.players.evaluation.weights import Weights, mode_of, stage_before, stage_of, weigh
from samurai_tui.players.levels import estimates
from samurai_tui.players.search.placing import PlacingScorer
from samurai_tui.players.search.playouts import Search
from samurai_tui.players.search.strategy import trainings

# One decision in so many is probed, by playing several of its moves out to the end of the round.
PROBE_EVERY = {"place": 4, "train": 6}
PROBED_MOVES = 9
KEEN_ONE_IN = 3
KEENNESS = {"general": 1.0, "archer": 0.2, "elite": 0.05}
# How much of the outcome beyond the next round is trusted, against the evaluation there: TD(lambda).
LAMBDA = 0.6
# A region's share for each margin.
PRIZES = (0, 0, 0, 0.5, 1, 1)


@dataclass
class Observations:
    """`counts` feed the tables of odds. Each of `rows` is a mode, a stage, features and what they should add up to."""

    evaluation_only: bool
    counts: dict = field(default_factory=dict)
    rows: dict = field(default_factory=lambda: defaultdict(list))

    def count(self, cell, outcome):
        count, total = self.counts.get(cell, (0, 0))
        self.counts[cell] = count + 1, total + outcome

    def compare(self, kind, mode, stage, options):
        """Only the differences between options, which are pairs of features and a value, say anything."""
        if self.evaluation_only and kind != "evaluation":
            return
        mean = defaultdict(float)
        for features, _ in options:
            for name, amount in features:
                mean[name] += amount / len(options)
        usual = fmean(value for _, value in options)
        for features, value in options:
            row = {name: -amount for name, amount in mean.items()}
            for name, amount in features:
                row[name] += amount
            self.rows[kind].append((mode, stage, row, value - usual))


def observe_games(rules, learnt, tables, evaluation_only, seeds):
    """`tables` are the numbers of houses to take in turn; 1 is solo."""
    observations = Observations(evaluation_only)
    for seed in seeds:
        chance = Chance(mix(seed, 1))
        size = tables[seed % len(tables)]
        houses = chance.shuffled(rules.solo_houses if size == 1 else list(rules.houses))[:size]
        solo = (*DIFFICULTIES, "hard")[chance.below(4)] if size == 1 else None
        setup = Setup(seats=[Seat(house=house) for house in houses], solo=solo, new_region=size == 5, seed=seed)
        board = Board(rules, setup)
        play_game(observations, deal(board, seed), Weights(learnt, mode_of(board)), chance)
    return observations


def play_game(observations, state, weights, chance):
    samples, pauses, era_ends = [], [], []

    def watch(event):
        # Read before the rivals withdraw.
        if event.kind == "score":
            era_ends.append(rulers(state))

    # Some houses take every chance of a General, and lean to Archers, or their worth would never be seen.
    keen = [chance.below(KEEN_ONE_IN) == 0 for _ in state.houses]
    state.on_event = watch
    engine.start(state)
    while state.phase != "over":
        while state.legal:
            engine.act(state, choose(observations, state, weights, chance, keen[state.actor]))
        if (
            not observations.evaluation_only
            and chance.below(1 if state.round == 2 and state.phase == "resolution" else 4) == 0
        ):
            samples.append(map_sample(state))
        while state.phase != "over" and not engine.advance_in_round(state):
            pauses.append(state.copy())
    if not observations.evaluation_only:
        note_odds(observations, state, samples + [map_sample(pause) for pause in pauses[:-1]], era_ends)
    note_assets(observations, pauses, weights)


def choose(observations, state, weights, chance, keen):
    """As a veteran would, but for a stray choice now and then, so that the others are seen too."""
    masked, action = mask_state(state, state.actor), state.pending[-1].action
    context = context_of(masked, weights=weights)
    if action not in PROBE_EVERY:
        return best_of(estimates(masked.state, context, width=1))
    if action == "place":
        options = [
            (slot.features + order.features, move)
            for move, slot, order in PlacingScorer(masked.state, context).placings()
        ]
    else:
        options = trainings(masked.state, context)
    terms = (weights.placing if action == "place" else weights.training)[stage_of(state)]
    scored = [(weigh(terms, features), move) for features, move in options]
    probe = chance.below(PROBE_EVERY[action] // (2 if state.board.solo else 1)) == 0
    if probe and len(options) > 1 and not observations.evaluation_only:
        ranked = sorted(zip(with_noise(scored, 1.5, chance), options, strict=True), key=lambda pair: -pair[0][0])
        probed = [option for _, option in ranked[:PROBED_MOVES]]
        values = Search(masked, context, chance).compare([move for _, move in probed], lead)
        found = [(features, value / context.unit) for (features, _), value in zip(probed, values, strict=True)]
        observations.compare(
            "placing" if action == "place" else "training", mode_of(state.board), stage_of(state), found
        )
    if keen and action == "train":
        scored = [(value + KEENNESS.get(getattr(move, "piece", ""), 0), move) for value, move in scored]
    return best_of(with_noise(scored, 1.5 if chance.below(8) == 0 else 0.1, chance))


def map_sample(state):
    decoder = decoder_for(state.board.rules.power, len(state.houses))
    threats = [threat_levels(state, region, None) for region in range(len(state.board.regions))]
    return state.era, stage_of(state), threats, [decoder[code] for code in encode_provinces(state)]


def note_odds(observations, state, samples, era_ends):
    """How often a house that stood so went on to score the province, or the region."""
    board, houses = state.board, len(state.houses)
    for (number, region), house in product(enumerate(board.regions), range(houses)):
        role = "rival" if state.houses[house].rival else mode_of(board)
        won = {p: [ruling[p] == house for ruling in era_ends] for p in region.provinces}
        by_era = [margins(sum(CONTROL_COUNT[ruling[p]] for p in region.provinces), houses) for ruling in era_ends]
        shares = [PRIZES[margin[house]] for margin in by_era]
        for era, stage, threat, statuses in samples:
            seen = [("provinces", statuses[p].situations[house], won[p]) for p in region.provinces]
            margin = margins(sum(CONTROL_COUNT[statuses[p].ruler] for p in region.provinces), houses)
            for part, column, scored in (*seen, ("regions", margin[house], shares)):
                observations.count((role, part, "now", threat[number][house], column), scored[era - 1])
                if era < board.eras:
                    observations.count((role, part, "later", stage, column), sum(scored[era:]))


def note_assets(observations, pauses, weights):
    """What each house went on to score beyond its hold on the map. Hindsight gives the true Destiny cards."""
    *pauses, end = pauses
    targets = [house.points for house in end.houses]
    for state in reversed(pauses):
        context = Context(state, [float(cards) for cards in end.destiny], weights=weights)
        parts = score_parts(state, context)
        beyond = [(target - held) / context.unit for target, (held, _, _) in zip(targets, parts, strict=True)]
        for kind, features in (
            ("assets", [had for _, had, _ in parts]),
            ("evaluation", [had + reach for _, had, reach in parts]),
        ):
            observations.compare(
                kind, mode_of(state.board), stage_before(state), list(zip(features, beyond, strict=True))
            )
        expected = expected_scores(state, context)
        targets = [LAMBDA * target + (1 - LAMBDA) * value for target, value in zip(targets, expected, strict=True)]
