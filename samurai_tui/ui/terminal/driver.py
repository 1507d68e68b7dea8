"""Textual's POSIX driver, made to outlive a lost connection, a slow one, and a byte that is no letter."""

import asyncio
import codecs
import os
import select
import signal
import sys
from contextlib import suppress
from time import monotonic
from typing import Any, Final, TextIO

from textual import constants, messages
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver

from samurai_tui.ui.terminal.private import set_output
from samurai_tui.ui.terminal.reader import InputReader

_REPORT_KEY_PLACES: Final = "\x1b[=4;2u"  # kitty's "alternate keys", which Textual turns off with the rest
_POLL: Final = 0.1  # seconds between looks at whether the app has ended
_ESCAPE_DELAY: Final = 0.2
_REMOTE_ESCAPE_DELAY: Final = 0.4


class PosixDriver(LinuxDriver):
    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self.app = app
        self._started = False
        # Standard output is known to be the terminal. Textual would draw on standard error, which may not be.
        assert sys.__stdout__
        set_output(self, _Output(sys.__stdout__))
        asyncio.get_running_loop().add_signal_handler(signal.SIGCONT, self._resume)

    def _resume(self) -> None:
        """Textual's own handler would not repaint, and after a SIGSTOP would read the input with a second thread."""
        if self.app.is_running:
            if self._started:
                self.suspend_application_mode()
            self.resume_application_mode()
            self.app.refresh()

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._started = self.attrs_before is not None
        if self._started and not constants.DISABLE_KITTY_KEY:
            self.write(_REPORT_KEY_PLACES)

    def stop_application_mode(self) -> None:
        self._started = False
        super().stop_application_mode()

    def run_input_thread(self) -> None:
        try:
            self._read_input()
        except (OSError, EOFError):  # the terminal has gone
            self.send_message(messages.ExitApp())
        except Exception as error:
            self.app.call_later(_raise, error)

    def _read_input(self) -> None:
        assert sys.__stdin__
        reader, decoder = InputReader(_escape_delay()), codecs.getincrementaldecoder(sys.__stdin__.encoding)("replace")
        while not self.exit_event.is_set():
            wait = _POLL if reader.deadline is None else min(_POLL, max(0, reader.deadline - monotonic()))
            if select.select([self.fileno], [], [], wait)[0]:
                if not (data := os.read(self.fileno, 4096)):
                    raise EOFError
                text = decoder.decode(data)
            else:
                text = ""
            for message in reader.feed(text, monotonic()) if text else reader.expire(monotonic()):
                self.process_message(message)


def _raise(error: Exception) -> None:
    raise error


def _escape_delay() -> float:
    if "ESCDELAY" in os.environ:
        return constants.ESCAPE_DELAY
    return _REMOTE_ESCAPE_DELAY if "SSH_CONNECTION" in os.environ else _ESCAPE_DELAY


class _Output:
    """A stream that drops what cannot be written."""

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
