import pyperclip
import pytest

from samurai_tui.ui.board.canvas import Canvas
from tests.ui.driving import Player


@pytest.fixture(autouse=True)
def truecolour(monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")


@pytest.fixture(autouse=True)
def clipboard(monkeypatch):
    """Stands in for the system's, and lists what was copied."""
    copied = []
    monkeypatch.setattr(pyperclip, "copy", copied.append)
    monkeypatch.setattr(pyperclip, "paste", lambda: copied[-1] if copied else "")
    return copied


@pytest.fixture
def clipped(monkeypatch):
    """Collects the words that ran off a picture's edge, and the lines that were cut short with an ellipsis."""
    found, write, settle = set(), Canvas.write, Player.settle

    def watched_write(self, x, y, text, pen):
        words = text.rstrip()
        outside = x + len(words) > self.width or x + len(text) - len(text.lstrip()) < 0 or not 0 <= y < self.height
        if sum(map(str.isalpha, words)) > 1 and outside:
            found.add(words.strip())
        return write(self, x, y, text, pen)

    async def watched_settle(self):
        await settle(self)
        found.update(line.strip() for line in self.lines if "…" in line)

    monkeypatch.setattr(Canvas, "write", watched_write)
    monkeypatch.setattr(Player, "settle", watched_settle)
    return found
