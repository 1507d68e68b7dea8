"""File names that every system accepts, made from whatever a player types."""

import os
import re
import unicodedata
from itertools import count
from pathlib import Path
from typing import Final

from samurai_tui.storage.folders import is_example

_LONGEST_STEM: Final = 80  # bytes of UTF-8
_WINDOWS_DEVICE: Final = r"con|prn|aux|nul|(com|lpt)\d"


def stem_for(name: str) -> str:
    """Lower-case letters and digits joined by hyphens: "A/b: c" gives "a-b-c"."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).lower())
    stem = "-".join(words).encode()[:_LONGEST_STEM].decode(errors="ignore")
    try:
        os.fsencode(stem)
    except UnicodeEncodeError:  # a locale that cannot spell it
        stem = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode()
    stem = stem.strip("-") or "game"
    return f"{stem}-game" if re.fullmatch(_WINDOWS_DEVICE, stem) else stem


def unused_path(folder: Path, stem: str, suffix: str = ".json") -> Path:
    """The first of `stem`, `stem-2`, `stem-3`... that is free."""
    paths = (folder / (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix) for number in count(1))
    return next(path for path in paths if not os.path.lexists(path) and not is_example(path))
