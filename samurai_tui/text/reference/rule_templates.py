"""Fills the Jinja templates of `assets/rules` from a rules file.

A template reads the file's keys, as in `{{ points.shrine }}`. Every value is escaped as Markdown, unless it is `safe`.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, Final, TypeVar

from samurai_tui.game.model.rules_file import RegionRules, Rules
from samurai_tui.game.model.terms import STARTING_HAND
from samurai_tui.resources import asset
from samurai_tui.text import names
from samurai_tui.text.language import _
from samurai_tui.text.reference.ranks import handicap_sentence
from samurai_tui.user_text import printable

if TYPE_CHECKING:
    from jinja2 import Template

T = TypeVar("T")

# All that could start Markdown, HTML or an automatic link.
_MARKUP: Final = re.compile(r"[\\`*_\[\]<>|&#!~+=@:.-]|(?<=\d)\)")


def fill(language: str, rules: Rules) -> str:
    base, name_of = rules.regions_in_play(new_region=False), {each.id: each.name for each in rules.provinces}
    text = _template(language).render(
        dict(rules),
        rules=rules,
        base=base,
        new_regions=[region for region in rules.regions if region.new_region],
        hand=STARTING_HAND,
        provinces=lambda region: _provinces(rules, region),
        pairs=lambda pairs: "; ".join(names.listing(name_of[end] for end in pair) for pair in pairs),
        house_names=lambda ids: [rules.houses[house].name for house in ids],
    )
    return re.sub(r"\n{3,}", "\n\n", text)


@cache
def _template(language: str) -> "Template":
    from jinja2 import Environment, StrictUndefined  # here, so that the game starts without it

    environment = Environment(trim_blocks=True, undefined=StrictUndefined, finalize=_escaped)
    environment.filters |= {
        "noun": lambda count, singular, plural: f"{count} {singular if count == 1 else plural}",
        "listing": names.listing,
        "either": _either,
        "goods": lambda goods: names.goods(goods.food, goods.bushido),
        "price": lambda uses: names.amount_of(uses.pay, 1),
        "power": names.power_summary,
        "handicap": handicap_sentence,
        "difficulty": names.difficulty_name,
        "slots": lambda slots: ", ".join(map(names.neutral_name, slots)) or _("no slots"),
        "mix": lambda lists: _counted(names.neutral_name, [slot for slots in lists for slot in slots]) or _("no slots"),
        "kinds": lambda region: _counted(names.kind_name, [p.kind for p in region.provinces if p.kind != "capital"]),
        "by_place": lambda extras: "; ".join(
            f"{names.ordinal(place)}, {names.goods(each.food, each.bushido)}" for place, each in enumerate(extras, 1)
        ),
        "by_era": lambda draws: names.listing(
            _("{cards} after era {era}").format(cards=cards, era=era) for era, cards in enumerate(draws, 1)
        ),
    }
    return environment.from_string(asset("rules", f"{language}.md").read_text(encoding="utf-8"))


def _escaped(value: object) -> object:
    return value if hasattr(value, "__html__") else _MARKUP.sub(r"\\\g<0>", printable(str(value)).strip())


def _provinces(rules: Rules, region: RegionRules) -> str:
    shown = ("capital",) if rules.shuffle.shrines else ("capital", "shrine", "plain")
    return ", ".join(f"{p.name} ({names.kind_name(p.kind)})" if p.kind in shown else p.name for p in region.provinces)


def _counted(name: Callable[[T], str], things: Iterable[T]) -> str:
    """As in "+Step (4), +Food (2)"."""
    return ", ".join(f"{name(thing)} ({count})" for thing, count in Counter(things).most_common())


def _either(words: Iterable[object]) -> str:
    *others, last = map(str, words)
    return _("{others} or {last}").format(others=", ".join(others), last=last) if others else last
