"""The Jinja templates of `assets/web/templates`, and what they may call. Everything that they print is escaped."""

import json
import operator
import re
import tomllib
from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from samurai_tui import __version__
from samurai_tui.game.queries.standings import region_leaders
from samurai_tui.resources import asset
from samurai_tui.table import reading
from samurai_tui.table.actions import SHORTCUTS, Shortcut
from samurai_tui.table.inputs import Target
from samurai_tui.text import names
from samurai_tui.text.language import _
from samurai_tui.text.reference.provinces import province_line
from samurai_tui.text.story.ledger import era_projection
from samurai_tui.text.symbols import price_tag
from samurai_tui.web import pieces
from samurai_tui.web.geography import Point, path


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def macro(name: str, *arguments: object) -> Markup:
    """Calls a macro by its file's name and its own, as in "map.lands"."""
    template, _dot, called = name.partition(".")
    return Markup(getattr(_environment().get_template(f"{template}.html").module, called)(*arguments))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(asset("web", "templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["item"] = operator.getitem
    callables = (
        *(reading.Timeline, reading.bright_provinces, reading.lit_provinces, reading.score_leaders),
        *(pieces.stacks_in, pieces.planned, pieces.happening, path, points, complex, crest_path),
        *(Target, era_projection, price_tag, province_line, region_leaders, shown_key),
    )
    environment.globals |= {each.__name__: each for each in callables}
    environment.globals |= {"names": names, "translate": _, "release": __version__, "SHORTCUTS": SHORTCUTS}
    return environment


def points(way: Sequence[Point]) -> str:
    return json.dumps([(round(point.real), round(point.imag)) for point in way])


def shown_key(shortcut: Shortcut) -> str:
    """Tab is the browser's, so an action that has it goes by its other key."""
    return shortcut.keys[-1] if shortcut.keys[0] == "tab" else shortcut.shown


@cache
def crest_path(house: str) -> str:
    """A house's crest as an SVG path, with a unit to a pixel."""
    crests = tomllib.loads(asset("crests.toml").read_text(encoding="utf-8"))
    rows = enumerate(crests.get(house, crests["other"]).split())
    runs = ((y, *run.span()) for y, row in rows for run in re.finditer("#+", row))
    return "".join(f"M{left} {y}H{right}v1H{left}z" for y, left, right in runs)
