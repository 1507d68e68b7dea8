import gc

import pytest
from hypothesis import HealthCheck, settings

from samurai_tui.text.language import language_scope

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own folder for saves and settings, and starts in English."""
    folder = tmp_path / "home"
    monkeypatch.setenv("SAMURAI_HOME", str(folder))
    monkeypatch.setenv("LANG", "C.UTF-8")
    for name in ("LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "NO_COLOR", "COLORFGBG"):
        monkeypatch.delenv(name, raising=False)
    with language_scope():
        yield folder


def pytest_collection_finish():
    """Each test of the screens makes a whole app, and the collector would take a fifth of the run."""
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)
