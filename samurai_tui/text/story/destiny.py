"""The Destiny cards of a solo game, in words: the odds before they are turned, and what the last one did."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.events import DestinyShown, GameEnded
from samurai_tui.game.model.log import Entry
from samurai_tui.game.queries.destiny import CardOdds, card_odds
from samurai_tui.game.queries.view import View
from samurai_tui.game.rules.scoring import final_destiny_cards
from samurai_tui.text import names
from samurai_tui.text.language import _, ngettext


class LastCard(NamedTuple):
    """The card that ended a solo game, among the `odds` of all that it might have been."""

    card: CardOdds
    odds: list[CardOdds]

    @property
    def scores_before(self) -> dict[str, int]:
        return {house: score - self.card.gains[house] for house, score in self.card.scores.items()}

    @property
    def could_decide(self) -> bool:
        return any(each.winners != self.card.winners for each in self.odds)

    @property
    def decided(self) -> bool:
        """Whether it brought in a winner who was not already ahead."""
        before = self.scores_before
        ahead = tuple(house for house, score in before.items() if score == max(before.values()))
        return self.could_decide and ahead != self.card.winners


def last_card(entries: Sequence[Entry]) -> str | None:
    """The region of the Destiny card that was turned as the game ended. None at a table, and before the end."""
    if entries and isinstance(entries[-1].event, GameEnded):
        last_era = (entry.event for entry in reversed(entries) if entry.eras_scored == entries[-1].eras_scored)
        return next((event.region for event in last_era if isinstance(event, DestinyShown) and not event.house), None)
    return None


def look_back(board: Board, view: View, turned: str | None) -> LastCard | None:
    """For a game's last view, and its `last_card`."""
    odds = card_odds(board, view, turned) if turned else []
    return next((LastCard(card, odds) for card in odds if card.region == turned), None)


def cards_to_come(board: Board, view: View) -> int:
    return max(0, final_destiny_cards(board) - sum(view.destiny.values()))


def next_cards(board: Board, view: View) -> tuple[int, list[CardOdds]]:
    """Once an era has been scored: how many cards are turned now, and the odds, which are the same for each."""
    count = min(board.solo_draws[view.era - 1], cards_to_come(board, view)) if board.solo else 0
    return count, card_odds(board, view) if count else []


def is_last(board: Board, view: View) -> bool:
    """Whether one card is all that stands between a scored era and the final count."""
    return view.era == board.eras and next_cards(board, view)[0] == 1


def percent(odds: Iterable[CardOdds]) -> str:
    return f"{sum(card.chance for card in odds):.0%}"


def turning_sentence(count: int) -> str:
    return ngettext(
        "{count} Destiny card is turned next. It adds each house's influence in its region to the final score.",
        "{count} Destiny cards are turned next. Each adds each house's influence in its region to the final score.",
        count,
    ).format(count=count)


def stakes_sentence(board: Board, odds: Sequence[CardOdds]) -> str:
    """Who wins with which last card."""
    outcomes = _by_winners(odds)
    if len(outcomes) == 1:
        return _("The last Destiny card cannot change who has most points.")
    ways = (
        _("{houses} with {regions} ({chance})").format(
            houses=names.house_listing(board, winners), regions=_either(board, cards), chance=percent(cards)
        )
        for winners, cards in outcomes.items()
    )
    return _("The last Destiny card decides who wins: {ways}.").format(ways="; ".join(ways))


def odds_lines(board: Board, view: View) -> list[str]:
    """What the era's sheet shows of the coming cards, to be read aloud. Empty if none is coming."""
    (count, odds), last = next_cards(board, view), is_last(board, view)
    lines = [stakes_sentence(board, odds) if last else turning_sentence(count)] if count else []
    for card in odds:
        line = _("{region}, {chance}, would end it: {points}.") if last else _("{region}, {chance}: {points}.")
        points = _scores(board, card.scores) if last else _gains(board, card)
        lines.append(line.format(region=names.region_name(board, card.region), chance=percent([card]), points=points))
    return lines


def turned_sentence(board: Board, last: LastCard) -> str:
    return _("The last card is {region}, a chance of {chance}: {gains}. Before it: {before}.").format(
        region=names.region_name(board, last.card.region),
        chance=percent([last.card]),
        gains=_gains(board, last.card),
        before=_scores(board, last.scores_before),
    )


def decided_sentence(board: Board, last: LastCard) -> str:
    """For a card that `decided`: the house that was ahead, against the one that won."""
    before, after = last.scores_before, last.card.scores
    winner = min(last.card.winners, key=before.__getitem__)
    other = max((house for house in before if house != winner), key=before.__getitem__)
    return _(
        "The last Destiny card decided the game: {other} and {winner} stood at {before}, and {region} made it {after}."
    ).format(
        other=names.house_name(board, other),
        winner=names.house_name(board, winner),
        before=f"{before[other]}-{before[winner]}",
        after=f"{after[other]}-{after[winner]}",
        region=names.region_name(board, last.card.region),
    )


def missed_sentences(board: Board, last: LastCard) -> list[str]:
    """The cards with which another house would have won."""
    return [
        _("Had the last card been {regions} ({chance}), {houses} would have won.").format(
            regions=_either(board, cards), chance=percent(cards), houses=names.house_listing(board, winners)
        )
        for winners, cards in _by_winners(last.odds).items()
        if winners != last.card.winners
    ]


def _by_winners(odds: Sequence[CardOdds]) -> dict[tuple[str, ...], list[CardOdds]]:
    """The likeliest first."""
    groups = {card.winners: [each for each in odds if each.winners == card.winners] for card in odds}
    return dict(sorted(groups.items(), key=lambda group: -sum(card.chance for card in group[1])))


def _either(board: Board, cards: Sequence[CardOdds]) -> str:
    *others, last = (names.region_name(board, card.region) for card in cards)
    return _("{others} or {last}").format(others=", ".join(others), last=last) if others else last


def _gains(board: Board, card: CardOdds) -> str:
    return ", ".join(f"{names.house_name(board, house)} +{gain}" for house, gain in card.gains.items())


def _scores(board: Board, scores: dict[str, int]) -> str:
    ranking = sorted(scores, key=scores.__getitem__, reverse=True)
    return ", ".join(f"{names.house_name(board, house)} {scores[house]}" for house in ranking)
