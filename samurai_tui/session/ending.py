"""The ending of a finished game, with its scenario or its day, and the games that can follow it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from samurai_tui.game.content.scenario import Scenario
from samurai_tui.game.model.events import Placed, Revealed
from samurai_tui.session.campaign import ScenarioResult, daily_line, scenario_result, scenario_session
from samurai_tui.session.history import GameHistory
from samurai_tui.session.opening import fresh_seed, new_session
from samurai_tui.session.session import Session
from samurai_tui.storage.records import load_records
from samurai_tui.storage.rules_files import with_ranks
from samurai_tui.storage.scenarios import load_scenarios
from samurai_tui.text.language import _
from samurai_tui.text.names import house_name
from samurai_tui.text.reference.ranks import rank_sentences
from samurai_tui.text.reference.report import score_lines
from samurai_tui.text.story.destiny import last_card, look_back, turned_sentence
from samurai_tui.text.story.ending import Ending, NextGameKind, OfferedGame, Projection, ending, in_words, projections


def ending_of(history: GameHistory, houses: Sequence[str], *, local: bool = False) -> Ending:
    """As told to whoever plays `houses`. Only a `local` game is in this machine's records, and has next games."""
    house = houses[0] if len(houses) == 1 else None
    told = ending(history.board, history.view(-1), house, last_card(history.entries), history.assisted)
    if result := _scenario_result(history):
        emperor = next(house for house in told.ranking if (house == result.scenario.player) == result.won)
        told = replace(told, headline=result.headline, emperor=emperor, paragraphs=tuple(result.lines))
    if local:
        told = replace(told, share=daily_line(history.info.challenge), next_games=tuple(_next_games(history)))
        if rank := _next_rank(history):
            handicap = rank_sentences(with_ranks(history.board.rules), rank)[-1]
            opened = _("Rank {rank} is open: {handicap}").format(rank=rank, handicap=handicap)
            told = replace(told, paragraphs=(*told.paragraphs, opened))
    return told


def ending_lines(history: GameHistory, houses: Sequence[str], *, local: bool = False) -> list[str]:
    """The ending, to be read aloud: the last Destiny card, the final score, and the result."""
    board, view, told = history.board, history.view(-1), ending_of(history, houses, local=local)
    last = look_back(board, view, last_card(history.entries))
    headline = told.headline if _scenario_result(history) else ""
    lines = [*([turned_sentence(board, last)] if last else []), *score_lines(board, view)]
    return lines + [in_words(line) for line in (headline, *told.paragraphs, told.share) if line]


def race(history: GameHistory) -> list[Projection]:
    """The projected scores before each token is laid or carried out, and last the real result."""
    entries = history.entries
    ends = [number for number, entry in enumerate(entries[1:]) if isinstance(entry.event, Placed | Revealed)]
    return projections(history.board, map(history.view, [*ends, len(entries) - 1]))


def next_session(history: GameHistory, kind: NextGameKind) -> Session:
    """Begins one of the ending's `next_games`, or goes on with a battle that is in progress. Raises a Fault."""
    if result := _scenario_result(history):
        following = _battle_after(result.scenario) if kind == "next_battle" else None
        return scenario_session(following or result.scenario)
    if kind == "same_deal":
        return history.same_deal()
    rules, setup = history.board.rules, history.record.setup.model_copy(update={"seed": fresh_seed()})
    if kind == "next_rank":
        return new_session(with_ranks(rules), setup.model_copy(update={"rank": setup.rank + 1}))
    return new_session(rules, setup)


def _next_games(history: GameHistory) -> Iterator[OfferedGame]:
    if result := _scenario_result(history):
        if result.won and (following := _battle_after(result.scenario)):
            yield OfferedGame("next_battle", _("Next: {battle}").format(battle=following.title))
        yield OfferedGame("try_again", _("Try again"))
    else:
        if rank := _next_rank(history):
            yield OfferedGame("next_rank", _("Play rank {rank}").format(rank=rank))
        yield OfferedGame("rematch", _("Rematch, with a new deal"))
        yield OfferedGame("same_deal", _("The same deal again"))


def _next_rank(history: GameHistory) -> int:
    """After a win on hard or above, the rank after it, if that is open. Otherwise 0."""
    setup, rules = history.record.setup, with_ranks(history.board.rules)
    if setup.solo != "hard" or (house := setup.lone_human) not in history.view(-1).winners or _scenario_result(history):
        return 0
    highest = min(load_records()[0].highest_open_rank(house_name(history.board, house)), len(rules.ranks))
    return setup.rank + 1 if setup.rank < highest else 0


def _scenario_result(history: GameHistory) -> ScenarioResult | None:
    return scenario_result(history.info.challenge, history.view(-1), history.assisted)


def _battle_after(scenario: Scenario) -> Scenario | None:
    return {one.id: following for one, following in pairwise(load_scenarios())}.get(scenario.id)
