"""The command line, run in this process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from samurai_tui.cli import main
from tests.support import GIVEN_RULES


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def answers(self):
        return [json.loads(line) for line in self.out.splitlines()]


def samurai(*words, typed=b"", encoding="utf-8"):
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding, write_through=True) for _ in range(2))
    typed = typed.encode() if isinstance(typed, str) else typed
    stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(typed)), "utf-8")
    with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", stdin):
        status = main([str(word) for word in words])
    return Outcome(status, *(stream.buffer.getvalue().decode() for stream in (out, err)))


def started(folder, *options, seed=1):
    """The path of a new game on the given rules."""
    path = folder / "game.json"
    assert samurai("new", path, "--rules", GIVEN_RULES, "--seed", seed, "--json", "--force", *options).status == 0
    return path


def view(path, house=None):
    [shown] = samurai("show", path, "--json", *(("--as", house) if house else ())).answers
    return shown
