import pytest

from samurai_tui.table import curtain


@pytest.fixture
def at_leisure(monkeypatch):
    """No key counts as held, so each Enter lifts a curtain."""
    monkeypatch.setattr(curtain, "_QUIET", 0)
    monkeypatch.setattr(curtain, "_FIRST_REPEAT", 0)
