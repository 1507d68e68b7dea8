"""Answers to `look` and `rules` in plain text: whatever is on the board, or in the rules, under a typed name."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches

from samurai_tui.faults import Fault
from samurai_tui.game.model.board import Board
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.queries.view import View
from samurai_tui.text import names
from samurai_tui.text.language import _
from samurai_tui.text.reference import inspection, rulebook
from samurai_tui.text.reference.provinces import inspect_province, province_line
from samurai_tui.user_text import folded


def look(board: Board, view: View, typed: str) -> list[str]:
    """Anything on the board, by its id or its name. Raises a Fault if there is no such thing."""
    kinds: list[tuple[Callable[[Board, View, str], list[str]], dict[str, str]]] = [
        (inspection.inspect_slot, {slot.id: names.slot_name(board, slot.id) for slot in board.slots}),
        (inspection.inspect_house, {house: names.house_name(board, house) for house in board.houses}),
        (_inspect_region, {region.id: region.name for region in board.regions}),
        (inspect_province, {province.id: province.name for province in board.provinces}),
    ]
    wanted, lines, known = folded(typed), list[str](), list[str]()
    for inspect, things in kinds:
        known += things
        for thing, name in things.items():
            if wanted in (folded(thing), folded(name)):
                lines += inspect(board, view, thing)
    if lines:
        return lines
    if close := get_close_matches(wanted[:60], known, n=1):
        raise Fault('Nothing here is called "{name}". Did you mean "{close}"?', name=typed[:40], close=close[0])
    raise Fault(
        "Look at a province, a region, a slot or a house, such as {province}, {region}, {slot} or {house}.",
        province=board.provinces[0].id,
        region=board.regions[0].id,
        slot=board.slots[0].id,
        house=board.houses[0],
    )


def _inspect_region(board: Board, view: View, region: str) -> list[str]:
    provinces = (board.provinces[number].id for number in board.region(region).provinces)
    return inspection.inspect_track(board, view, region) + [province_line(board, view, p) for p in provinces]


def rules_text(rules: Rules, topic: str) -> list[str]:
    """All the rules, or the chapter that best fits a topic. Raises a Fault if none does."""
    chapters = rulebook.chapters(rules)
    if not topic:
        return ["\n\n".join(map(rulebook.plain, chapters))]
    named = [chapter for chapter in chapters if folded(topic) in (folded(chapter.id), folded(chapter.title))]
    if not (found := named or rulebook.search(rules, topic)):
        topics = _titles(chapters)
        raise Fault('The rules say nothing of "{topic}". Try one of: {topics}.', topic=topic[:40], topics=topics)
    others = _titles(found[1:])
    return [rulebook.plain(found[0]), *([_("See also: {topics}.").format(topics=others)] if others else [])]


def _titles(chapters: Iterable[rulebook.Chapter]) -> str:
    return "; ".join(chapter.title for chapter in chapters)


def rules_answer(board: Board, view: View, topic: str) -> list[str]:
    """With no topic, the chapter for the decision at hand, and the list of the rest."""
    if topic:
        return rules_text(board.rules, topic)
    topics = _titles(rulebook.chapters(board.rules))
    return [
        *rules_text(board.rules, rulebook.chapter_for(board, view)),
        _("For more, type rules and a topic: {topics}.").format(topics=topics),
    ]
