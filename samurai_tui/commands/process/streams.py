"""Standard input and output, whatever their encoding, and even when they are closed."""

import codecs
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final

from samurai_tui.faults import Fault

LONGEST_LINE: Final = 10_000


def is_utf8() -> bool:
    """Whether standard output can show every character."""
    return not _is_c_locale() and codecs.lookup(getattr(sys.stdout, "encoding", None) or "utf-8").name == "utf-8"


def _is_c_locale() -> bool:
    """It asks for ASCII, and Python answers it with UTF-8."""
    return os.environ.get("LC_ALL") in ("C", "POSIX")


def _outputs() -> list[io.TextIOWrapper]:
    return [stream for stream in (sys.stdout, sys.stderr) if isinstance(stream, io.TextIOWrapper)]


@contextmanager
def restoring_encodings() -> Iterator[None]:
    """Puts the streams' encodings back afterwards, for a program that calls `main`."""
    before = [(stream, stream.encoding, stream.errors) for stream in _outputs()]
    try:
        yield
    finally:
        for stream, encoding, errors in before:
            with suppress(OSError, ValueError):
                stream.reconfigure(encoding=encoding, errors=errors)


def set_encoding(ascii_only: bool) -> None:
    """A character that the encoding lacks is printed in its ASCII form, so nothing can garble or crash."""
    codecs.register_error("ascii-forms", _ascii_forms)
    for stream in _outputs():
        stream.reconfigure(encoding="ascii" if ascii_only or _is_c_locale() else None, errors="ascii-forms")


def _ascii_forms(error: UnicodeError) -> tuple[str, int]:
    from samurai_tui.text.symbols import to_ascii

    assert isinstance(error, UnicodeEncodeError)
    return to_ascii(error.object[error.start : error.end]), error.end


def say(*lines: str) -> None:
    """Prints and flushes."""
    try:
        print("".join(f"{line}\n" for line in lines), end="", flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        drop_output()
        raise Fault("The answer cannot be printed. The system says: {reason}.", reason=error.strerror) from None


def json_line(data: object) -> str:
    """One line of ASCII, so it is the same in every locale."""
    return json.dumps(data)


def complain(sentence: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            print(sentence, file=sys.stderr, flush=True)


def drop_output() -> None:
    """Once standard output has failed, keeps Python from failing on it again at exit."""
    with suppress(OSError, ValueError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())


def typed_lines() -> Iterator[str]:
    """Standard input a line at a time, tidied. It ends when the input does, in whatever way.

    It reads without Python's buffer, whose lock would stop the program's exit while a thread waits here.
    """
    if (buffer := getattr(sys.stdin, "buffer", None)) is None:
        return
    with suppress(OSError, ValueError):
        lines = io.TextIOWrapper(getattr(buffer, "raw", buffer), sys.stdin.encoding, errors="replace")
        try:
            yield from (tidy(line[:LONGEST_LINE]) for line in lines)
        finally:
            lines.detach()  # or it would close standard input


def tidy(typed: str) -> str:
    """Without byte-order marks, zero-width spaces and extra spaces."""
    return " ".join(typed.replace("\ufeff", "").replace("\u200b", "").split())


def path_of(typed: str) -> Path:
    """A script with Windows line ends leaves a CR on its last word, and not every shell expands `~`."""
    path = Path(typed.strip("\r\n\ufeff"))
    return Path.home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else path
