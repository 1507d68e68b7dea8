import pytest

from samurai_tui.ui import canvas
from samurai_tui.ui.play import gate


@pytest.fixture(autouse=True)
def truecolour(monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")


@pytest.fixture
def clock(monkeypatch):
    """The curtain's clock: each reading is `step` seconds after the last."""

    class Clock:
        now, step = 0.0, 1.0

        def __call__(self):
            self.now += self.step
            return self.now

    monkeypatch.setattr(gate, "monotonic", reading := Clock())
    return reading


@pytest.fixture
def clipped(monkeypatch):
    """Collects the words that ran off a widget's edge, or were cut short with an ellipsis."""
    found, write = set(), canvas.Canvas.write

    def watched(self, x, y, text, pen):
        words = text.rstrip()
        outside = x + len(words) > self.width or x + len(text) - len(text.lstrip()) < 0 or not 0 <= y < self.height
        if sum(map(str.isalpha, words)) > 1 and (outside or "…" in words):
            found.add(words.strip())
        return write(self, x, y, text, pen)

    monkeypatch.setattr(canvas.Canvas, "write", watched)
    return found
