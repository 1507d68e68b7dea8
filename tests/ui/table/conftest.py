import pytest

from samurai_tui.ui.table import quiet_gate


@pytest.fixture
def clock(monkeypatch):
    """The curtain's clock: each reading is `step` seconds after the last."""

    class Clock:
        now, step = 0.0, 1.0

        def __call__(self):
            self.now += self.step
            return self.now

    monkeypatch.setattr(quiet_gate, "monotonic", reading := Clock())
    return reading
