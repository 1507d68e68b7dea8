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
# What Python itself puts in LC_CTYPE when it starts in the C locale.
_COERCED: Final = ("C.UTF-8", "C.utf8", "UTF-8")


def needs_ascii() -> bool:
    """Whether standard output or the locale is not UTF-8. With no locale set at all, the terminal is taken to be."""
    if not _is_utf8(getattr(sys.stdout, "encoding", None) or "utf-8"):
        return True
    # Python answers the C locale by switching to UTF-8, so only the variables tell what was asked for.
    ctype = os.environ.get("LC_CTYPE")
    if sys.flags.utf8_mode and ctype in _COERCED:
        ctype = None
    name = os.environ.get("LC_ALL") or ctype or os.environ.get("LANG") or ""
    _, dot, charset = name.partition("@")[0].partition(".")
    return not _is_utf8(charset) if dot else name in ("C", "POSIX")


def _is_utf8(charset: str) -> bool:
    return charset.lower().replace("-", "").replace("_", "") in ("utf8", "cp65001")


def is_terminal() -> bool:
    return all(stream is not None and not stream.closed and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _outputs() -> list[io.TextIOWrapper]:
    return [stream for stream in (sys.stdout, sys.stderr) if isinstance(stream, io.TextIOWrapper)]


@contextmanager
def borrowed() -> Iterator[None]:
    """Puts the streams' encodings back afterwards."""
    before = [(stream, stream.encoding, stream.errors) for stream in _outputs()]
    try:
        yield
    finally:
        for stream, encoding, errors in before:
            with suppress(OSError, ValueError):
                stream.reconfigure(encoding=encoding, errors=errors)


def set_encoding(ascii_only: bool) -> None:
    """The streams themselves fall back to ASCII, so that nothing printed can garble or crash."""
    codecs.register_error("ascii-forms", _ascii_forms)
    for stream in _outputs():
        stream.reconfigure(encoding="ascii" if ascii_only else stream.encoding, errors="ascii-forms")


def _ascii_forms(error: UnicodeError) -> tuple[str, int]:
    from samurai_tui.text.symbols import to_ascii

    assert isinstance(error, UnicodeEncodeError)
    return to_ascii(error.object[error.start : error.end]), error.end


def say(*lines: str) -> None:
    """Prints and flushes."""
    with _output_faults():
        print("".join(f"{line}\n" for line in lines), end="", flush=True)


def flush() -> None:
    say()


def as_json(data: object) -> str:
    """One line of ASCII, so it is the same in every locale."""
    return json.dumps(data)


def complain(sentence: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            print(sentence, file=sys.stderr, flush=True)


@contextmanager
def _output_faults() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        drop_output()
        raise Fault("The answer cannot be printed. The system says: {reason}.", reason=error.strerror) from None


def drop_output() -> None:
    """Once standard output has failed, keeps Python from failing on it again at exit."""
    with suppress(OSError, ValueError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())


def typed_lines() -> Iterator[str]:
    """Standard input a line at a time, tidied, in UTF-8 or UTF-16. It ends when the input does, in whatever way."""
    source = getattr(sys.stdin, "buffer", None)
    if source is None:
        return
    with suppress(OSError):
        text = io.TextIOWrapper(source, json.detect_encoding(_first_bytes(source)), errors="replace")
        try:
            while line := text.readline(LONGEST_LINE):
                rest = line
                while rest and not rest.endswith("\n") and len(rest) == LONGEST_LINE:
                    rest = text.readline(LONGEST_LINE)
                yield tidy(line)
        finally:
            text.detach()


def _first_bytes(source: io.BufferedReader) -> bytes:
    return source.peek(4)[:4] if hasattr(source, "peek") else b""


def tidy(typed: str) -> str:
    """Without byte-order marks, zero-width spaces and extra spaces."""
    return " ".join(typed.replace("\ufeff", "").replace("\u200b", "").split())
