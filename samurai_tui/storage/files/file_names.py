"""What a player types as a name or a path, and file names that every system accepts."""

import os
import re
import unicodedata
from itertools import count
from pathlib import Path
from typing import Final

from samurai_tui.storage.files.folders import is_example
from samurai_tui.user_text import printable

_LONGEST_STEM: Final = 80  # bytes of UTF-8
_WINDOWS_DEVICE: Final = r"con|prn|aux|nul|(com|lpt)\d"


def typed_path(typed: str) -> str | None:
    """The path that a player means, or None if the text is a name such as "Oda/Mori: 2".

    It is a path if it starts at a root, a drive, a home or a dot, or if it has a folder in it and either that folder
    exists or it ends in ".json".
    """
    text = typed.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":  # as file managers copy and drop paths
        text = text[1:-1]
    elif os.path.sep == "/":
        text = text.replace("\\ ", " ")
    if text.startswith(("$", "%")):
        text = os.path.expandvars(text)
    text = os.path.expanduser(text)  # noqa: PTH111 (Path.expanduser raises for an unknown user)
    folder = os.path.dirname(text)  # noqa: PTH120 (Path drops a trailing separator)
    drive, rest = os.path.splitdrive(text)
    if printable(text) != text or not (folder or text in (".", "..")):
        return None
    if drive and rest and not rest.startswith(("\\", "/")):  # "A: the rematch"
        return text if text.lower().endswith(".json") else None
    starts_as_path = drive or re.match(r"\.{0,2}([/\\]|$)", text)
    return text if starts_as_path or text.lower().endswith(".json") or os.path.isdir(folder) else None  # noqa: PTH112


def stem_for(name: str) -> str:
    """Lower-case letters and digits joined by hyphens: "A/b: c" gives "a-b-c"."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).lower().removesuffix(".json"))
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
