from typing import get_args

import pytest

from samurai_tui.game.model.powers import Power
from samurai_tui.game.model.rules_file import HousePower
from samurai_tui.game.model.terms import ORDERS, Neutral
from samurai_tui.text import names
from tests.support import new_game


@pytest.mark.parametrize(
    ("food", "bushido", "words"),
    [(1, 2, "1 Food and 2 Bushido"), (3, 0, "3 Food"), (0, 1, "1 Bushido"), (0, 0, "nothing")],
)
def test_goods(food, bushido, words):
    assert names.goods(food, bushido) == words


def test_listing():
    assert [names.listing("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]


def test_ordinals():
    numbers = (1, 2, 3, 4, 11, 12, 13, 21, 22, 111)
    assert " ".join(map(names.ordinal, numbers)) == "1st 2nd 3rd 4th 11th 12th 13th 21st 22nd 111th"


def test_a_slot_is_named_by_region_and_number():
    assert names.slot_name(new_game().board, "kinai-2") == "Kinai 2"


def test_neutral_actions_fit_a_slot():
    assert [names.neutral_name(neutral) for neutral in get_args(Neutral)] == [
        "+Food",
        "+Bushido",
        "+Samurai",
        "+Step",
        "+Strike",
        "nothing",
    ]


def test_order_summaries_have_the_rules_numbers():
    assert [names.order_summary(new_game().board, order) for order in ORDERS] == [
        "Add 2 pieces at the capital or your castles. 2 more at 1 Food each.",
        "Take 3 steps in, into or out of the region. 2 more at 1 Food each.",
        "Strike 2 enemy armies where you have one. 2 more at 1 Bushido each.",
        "Put a castle (power 2) in a province you control, not the capital.",
        "Gain 2 Food and 1 Bushido, and 1 from each resource province you control.",
    ]


def test_every_power_has_its_own_summary_with_its_amount():
    summaries = {names.power_summary(HousePower(power=power, amount=7)) for power in get_args(Power)}
    assert len(summaries) == 8
    assert all(" 7 " in summary for summary in summaries)
