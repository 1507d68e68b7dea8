import sys

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="limits and stops other processes as only Linux can")
def test_no_mishap_loses_a_move_or_a_link(tmp_path):
    """One of each kind. `python -m tests.net.mishaps 100` is the full run."""
    from tests.net.mishaps import MISHAPS, run

    suffered, _games = run(tmp_path, len(MISHAPS), seed=2)
    assert suffered == dict.fromkeys(MISHAPS, 1)
