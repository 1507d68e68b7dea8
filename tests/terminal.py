"""The real program in a pseudo-terminal, read through a terminal emulator. POSIX only."""

import contextlib
import fcntl
import os
import re
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

ENTER, ESCAPE, RIGHT, CTRL_C = b"\r", b"\x1b", b"\x1b[C", b"\x03"
_PATIENCE = 60
_USUAL = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "COLUMNS": None, "LINES": None, "SSH_CONNECTION": None}
_KITTY_REQUEST = re.compile(rb"\x1b\[[<=>][0-9;]*u")  # the emulator would print part of it


class Terminal:
    """`code` is run in place of the `samurai` command. A variable set to None is removed."""

    def __init__(self, *words, size=(80, 24), code=None, **variables):
        self.master, self.slave = os.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self._set_size(*size)
        self.output, self._text = b"", ""
        self.modes_before = termios.tcgetattr(self.slave)
        environment = os.environ | _USUAL | variables
        self.process = subprocess.Popen(
            [sys.executable, *(["-c", code] if code else ["-m", "samurai_tui"]), *map(str, words)],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={name: value for name, value in environment.items() if value is not None},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),  # noqa: PLW1509
        )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        """As when a window is closed, or a connection is lost."""
        for descriptor in (self.master, self.slave):
            with contextlib.suppress(OSError):
                os.close(descriptor)
        self.master = self.slave = -1

    def _set_size(self, columns, rows):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)

    def send(self, keys):
        os.write(self.master, keys)

    def receive(self, seconds):
        """What the program writes within so long, without drawing it."""
        return os.read(self.master, 1 << 16) if select.select([self.master], [], [], seconds)[0] else b""

    def read(self, seconds=0.05):
        self.draw(chunk := self.receive(seconds))
        return chunk

    def draw(self, chunk):
        self.output += chunk
        self._stream.feed(_KITTY_REQUEST.sub(b"", chunk))

    def cells(self):
        return [dict(self.screen.buffer[y]) for y in range(self.screen.lines)]

    @property
    def text(self):
        if self.screen.dirty:
            self.screen.dirty.clear()
            self._text = " ".join(" ".join(self.screen.display).split())
        return self._text

    def until(self, holds):
        deadline = time.monotonic() + _PATIENCE
        while not holds():
            assert time.monotonic() < deadline, "\n".join(["It never happened:", *self.screen.display])
            if not self.read(0.02) and self.process.poll() is not None:
                deadline = min(deadline, time.monotonic() + 1)  # nothing more will come

    def wait_for(self, words):
        """And for the rest of that frame."""
        self.until(lambda: words in self.text)
        while self.read(0.02):
            pass

    def wait_for_exit(self):
        self.until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    @property
    def restored(self):
        """Its own screen again, with the cursor, echo and no mouse reports."""
        undone = [(b"?1049h", b"?1049l"), (b"?25l", b"?25h"), (b"?1003h", b"?1003l")]
        in_order = all(self.output.rindex(on) < self.output.rindex(off) for on, off in undone)
        return in_order and termios.tcgetattr(self.master) == self.modes_before

    @property
    def last_words(self):
        """The lines printed after the program left the screens."""
        screen = pyte.Screen(400, 50)
        pyte.ByteStream(screen).feed(self.output.rpartition(b"\x1b[?1049l")[2])
        return [line.strip() for line in screen.display if line.strip()]
