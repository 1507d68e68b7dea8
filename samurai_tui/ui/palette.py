"""The colours, for each kind of terminal."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from samurai_tui.resources import asset


class HouseColours(NamedTuple):
    fill: str
    on_fill: str
    text: str
    deep: str


class Land(NamedTuple):
    fill: str
    line: str
    ink: str
    dark: bool


@dataclass(frozen=True, eq=False)
class Palette:
    """`assets/palettes.toml` says what each colour is for."""

    name: str
    dark: bool
    houses: Mapping[str, HouseColours]
    lands: Mapping[str, Land]
    dim_lands: Mapping[str, Land]
    half_cells: bool = True  # ASCII has no half blocks, so its pictures are made of whole cells
    paper: str = "default"
    raised: str = "default"
    ink: str = "default"
    faint: str = "default"
    accent: str = "default"
    alert: str = "default"
    rule: str = "default"
    sea: str = "default"
    surf: str = "default"
    wave: str = "default"
    slot: str = "default"
    slot_lit: str = "default"
    arrow: str = "default"
    land_ink: str = "default"
    frontier: str = "default"
    plate: str = "default"
    key: str = "default"
    key_ink: str = "default"
    warning: str = "default"
    route: str = "default"
    cursor: str = "default"
    cursor_ink: str = "default"
    roof: str = "default"
    timber: str = "default"
    sky: tuple[str, ...] = ("default",)
    sun: str = "default"
    mountain: tuple[str, ...] = ("default", "default")
    snow: tuple[str, ...] = ("default", "default")

    @property
    def colourless(self) -> bool:
        return self.name == "plain"


@cache
def _tables() -> dict[str, dict[str, Any]]:
    return tomllib.loads(asset("palettes.toml").read_text(encoding="utf-8"))


@cache
def palette_named(name: str, half_cells: bool = True) -> Palette:
    colours = _tables()[name.removesuffix("_256")] | _tables()[name]
    land_ink = colours.get("land_ink", "default")
    fields: dict[str, Any] = {key: tuple(value) if isinstance(value, list) else value for key, value in colours.items()}
    fields["houses"] = {colour: HouseColours(*shades) for colour, shades in colours["houses"].items()}
    for kind in ("lands", "dim_lands"):
        fields[kind] = {
            hue: Land(fill, line, ink[0] if ink else land_ink, bool(ink))
            for hue, (fill, line, *ink) in colours.get(kind, colours["lands"]).items()
        }
    return Palette(name, half_cells=half_cells, **fields)


def palette_name(theme: str, colour_system: str | None) -> str:
    """`theme` is the setting. `colour_system` is Rich's name for what the terminal shows, or None for no colours."""
    if colour_system is None:
        return "plain"
    if colour_system not in ("truecolor", "256"):
        return "sixteen"
    if theme == "auto":
        theme = "light" if os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15") else "dark"
    return theme if colour_system == "truecolor" else f"{theme}_256"
