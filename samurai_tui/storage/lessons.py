"""The lessons in `assets/lessons`, in the order of their file names."""

import tomllib
from functools import cache

from samurai_tui.game.content.lesson import Lesson
from samurai_tui.resources import asset


@cache
def load_lessons() -> tuple[Lesson, ...]:
    paths = sorted(asset("lessons").glob("*.toml"))
    return tuple(Lesson.model_validate(tomllib.loads(path.read_text(encoding="utf-8"))) for path in paths)
