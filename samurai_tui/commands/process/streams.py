"""Standard input and output, whatever their encoding, and even when they are closed."""

import codecs
import io
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Final, TextIO

from samurai_tui.faults import Fault

LONGEST_LINE: Final = 10_000
# What Python itself puts in LC_CTYPE when it starts in the C locale.
_COERCED: Final = ("C.UTF-8", "C.utf8", "UTF-8")


def is_utf8() -> bool:
    """Whether standard output can show every character."""
    return _encoding(sys.stdout) == "utf-8"


def _encoding(stream: TextIO | None) -> str:
    """The stream's own encoding; but where that is UTF-8, the one that the locale's variables ask for."""
    own = _codec(getattr(stream, "encoding", None) or "utf-8")
    if own != "utf-8":
        return own
    # Python answers the C locale, and one that is not installed, by switching to UTF-8.
    ctype = os.environ.get("LC_CTYPE")
    if sys.flags.utf8_mode and ctype in _COERCED:
        ctype = None
    name = os.environ.get("LC_ALL") or ctype or os.environ.get("LANG") or ""
    _, dot, charset = name.partition("@")[0].partition(".")
    return _codec(charset) if dot else "ascii" if name in ("C", "POSIX") else own


def _codec(charset: str) -> str:
    """Python's name for a charset. One that it does not know, or that does not extend ASCII, counts as ASCII."""
    with suppress(LookupError, ValueError):
        if "a\n".encode(charset) == b"a\n":
            return codecs.lookup(charset).name
    return "ascii"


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
        stream.reconfigure(encoding="ascii" if ascii_only else _encoding(stream), errors="ascii-forms")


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


def json_line(data: object) -> str:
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
    """Standard input a line at a time, tidied. It ends when the input does, in whatever way.

    It reads without Python's buffer, whose lock would stop the program's exit while a thread waits here.
    """
    buffer = getattr(sys.stdin, "buffer", None)
    if buffer is None:
        return
    unfinished = ""
    with suppress(OSError, ValueError):
        for text in _texts(getattr(buffer, "raw", buffer)):
            *lines, unfinished = (line[:LONGEST_LINE] for line in (unfinished + text).split("\n"))
            yield from map(_readable, lines)
    if unfinished:
        yield _readable(unfinished)


def _texts(source: BinaryIO) -> Iterator[str]:
    """What arrives, as UTF-8 or UTF-16 with plain line ends. Bytes that are not UTF-8 are kept for `_readable`."""
    chunk = source.read(io.DEFAULT_BUFFER_SIZE) or b""
    encoding = json.detect_encoding(chunk)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    while chunk:
        yield decoder.decode(chunk)
        chunk = source.read(io.DEFAULT_BUFFER_SIZE)
    yield decoder.decode(b"", final=True)


def _readable(line: str) -> str:
    """A line that is not UTF-8 is in the locale's encoding."""
    try:
        line.encode()
    except UnicodeEncodeError:
        line = line.encode(errors="surrogateescape").decode(_encoding(sys.stdin), errors="replace")
    return tidy(line)


def tidy(typed: str) -> str:
    """Without byte-order marks, zero-width spaces and extra spaces."""
    return " ".join(typed.replace("\ufeff", "").replace("\u200b", "").split())


def path_of(typed: str) -> Path:
    """A script with Windows line ends leaves a CR on its last word, and not every shell expands `~`."""
    path = Path(typed.strip("\r\n\ufeff"))
    return Path.home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else path
