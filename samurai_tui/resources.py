"""Where the program's own files are, installed or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def checkout() -> Path | None:
    """The project's root, if the program runs from a checkout."""
    return _PACKAGE.parent if (_PACKAGE.parent / "pyproject.toml").is_file() else None


def asset(*parts: str) -> Path:
    """A file or folder of `assets/`."""
    packaged = _PACKAGE / "assets"
    return (packaged if packaged.is_dir() else _PACKAGE.parent / "assets").joinpath(*parts)
