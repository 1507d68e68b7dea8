"""Textual's POSIX driver, made to outlive a lost connection and a keyboard that does not send UTF-8."""

import codecs
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TextIO

from textual.drivers import linux_driver


class _Output:
    """Textual's writer thread dies on an error, and the app then waits for it for ever."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> None:
        with suppress(OSError):
            self._stream.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self._stream.flush()

    def fileno(self) -> int:
        return self._stream.fileno()


def _as_western(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


def _forgiving_decoder(encoding: str) -> Callable[[], codecs.IncrementalDecoder]:
    codecs.register_error("as-western", _as_western)
    return partial(codecs.getincrementaldecoder(encoding), "as-western")


class SturdyDriver(linux_driver.LinuxDriver):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # Standard output is known to be the terminal. Textual would draw on standard error, which may not be.
        assert sys.__stdout__
        vars(self)["_file"] = _Output(sys.__stdout__)
        vars(linux_driver)["getincrementaldecoder"] = _forgiving_decoder

    def run_input_thread(self) -> None:
        try:
            super().run_input_thread()
        except OSError:
            self._loop.call_soon_threadsafe(self._app.exit)
