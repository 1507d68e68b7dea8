import pytest

from tests.ui.monkey import STARTS, rampage


@pytest.mark.parametrize("seed", range(len(STARTS)))
async def test_a_monkey_finds_no_crash_and_no_dead_end(seed):
    assert len(await rampage(seed, 80)) > 1
