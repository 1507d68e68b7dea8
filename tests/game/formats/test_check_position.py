"""An impossible snapshot is refused by its cause, and a prepared one is not."""

import pytest

from samurai_tui.faults import Fault
from samurai_tui.game.formats.snapshot import Snapshot, freeze, thaw
from tests.game.games import edited, run_on
from tests.game.scene import Scene
from tests.support import new_game


@pytest.fixture(scope="module")
def positions():
    """Oda is first and Mori second at the table. In solo it is Oda's first turn."""
    scene = Scene().give("oda", hand=["ezo"] * 3).give("mori", hand=["kinai"] * 3).begin("destiny")
    found = {"pick": scene.state.copy()}
    scene.play("destiny ezo", "destiny kinai", "place recruit saikoku-1", "train elite", "place harvest kinai-1")
    found["train"] = scene.state.copy()
    found["place"] = scene.play("done").state.copy()
    found["order"] = next(state.copy() for state in run_on(scene.state) if state.phase == "resolution")
    for state in run_on(scene.state):
        if state.era == 2:
            found.setdefault("era 2", state.copy())
    found["over"] = scene.state
    solo = new_game("oda")
    return {name: (state.board, freeze(state)) for name, state in found.items()} | {
        "solo": (solo.board, solo.record().snapshot)
    }


def load(position, changes):
    board, snapshot = position
    return thaw(board, Snapshot.model_validate(edited(snapshot.model_dump(mode="json"), changes)))


def rival_token(key, value):
    return {"slots": lambda slots: {name: token and token | {key: value} for name, token in slots.items()}}


@pytest.mark.parametrize(
    ("position", "changes", "cause"),
    [
        ("pick", {"provinces.ise.armies.oda": {"samurai": 1}}, "oda has 17 Samurai"),
        ("pick", {"provinces.ise.armies.oda": {"archer": 4}}, "oda has too many Archers"),
        ("pick", {f"provinces.{p}.castle": "oda" for p in ("ise", "aki", "tosa", "kaga")}, "too many castles: 4"),
        ("pick", {"provinces.edo.castle": "oda"}, "edo is a capital"),
        (
            "pick",
            {"houses.oda.general": "edo", "houses.oda.dojo.general": 1, "houses.oda.dojo.barracks": 15},
            "General",
        ),
        ("pick", {"provinces.atlantis": {}}, "provinces names atlantis"),
        ("pick", {"provinces.ise": ...}, "provinces.ise is missing"),
        ("pick", {"provinces.ise.resource": "food"}, "provinces.ise.resource is wrong"),
        ("pick", {"provinces.tosa.resource": "bushido"}, "half Food and half Bushido"),
        ("pick", {"provinces.hizen.resource": "food", "provinces.echigo.resource": "bushido"}, "in every region"),
        ("pick", {"turn_order": ["oda", "oda"]}, "name each house once"),
        ("pick", {"to_act": "mori"}, "to_act should be oda"),
        ("pick", {"turn": 3}, "no such turn"),
        ("pick", {"round": 2}, "only before round 1"),
        ("pick", {"phase": "over"}, "over only after"),
        ("pick", {"winners": ["oda"]}, "winners should be empty"),
        ("pick", {"houses.oda.hand": None}, "houses.oda.hand is null"),
        ("pick", {"houses.oda.hand": ["ezo"]}, "should hold 3 of its Destiny cards, not 1"),
        ("pick", {"houses.mori.hand": ["ezo"] * 3}, "Destiny cards of ezo"),
        ("pick", {"houses.mori.pick": "ezo"}, "mori's Destiny pick"),
        ("pick", {"destiny.togoku": 1}, "add up to 0, not 1"),
        ("pick", {"destiny_deck": ["ezo"]}, "destiny_deck should be empty"),
        ("pick", {"set_aside": [["ise"]]}, "set_aside should be empty"),
        ("pick", {"houses.oda.played": [["ise"]]}, "oda has played a location card"),
        ("pick", {"houses.oda.food": 10**9}, "houses.oda.food is 1000000000"),
        ("pick", {"houses.oda.influence.ezo": 10**9}, "houses.oda.influence is"),
        ("pick", {"pending": []}, "a step that cannot be due"),
        ("place", {"slots.kinai-1.order": None}, "slots.kinai-1.order is null"),
        ("place", {"slots.kinai-1.order": "attack"}, "mori's order tokens"),
        ("place", {"slots.kinai-1.round": 2}, "mori should have laid 1 of its tokens in round 1, not 0"),
        ("place", {"slots.kinai-1.covers": {"house": "oda", "order": "move", "round": 1}}, "kinai-1 has a cover"),
        ("place", {"slots.kinai-1.card": ["ise"]}, "card on kinai-1"),
        ("place", {"turn": 5}, "oda should have laid 2"),
        ("place", {"houses.oda.covered": True}, "oda's covers_made and covered"),
        ("place", {"pending.#0.action": "storm"}, "a step that cannot be due"),
        ("train", {"slot": "saikoku-1"}, "a step that cannot be due"),
        ("train", {"pending.#0.free": 2}, "a step that cannot be due"),
        ("train", {"houses.mori.food": 0, "houses.mori.bushido": 0}, "no decision that can be made"),
        ("order", {"pending.#0.extra": 3}, "a step that cannot be due"),
        ("order", {"pending.#0.region": "ezo"}, "a step that cannot be due"),
        ("order", {"pending": lambda stack: stack * 2}, "a step that cannot be due"),
        ("order", {"slot": "kinai-1"}, "the one that Resolution has reached"),
        ("era 2", {"houses.oda.eras": []}, "houses.oda.eras should have one entry"),
        ("era 2", {"houses.oda.eras.#0.regions": 99}, "oda's points do not agree"),
        ("era 2", {"turn_order": lambda order: order[::-1], "to_act": {"oda": "mori", "mori": "oda"}.get}, "fewest"),
        ("over", {"winners": []}, "winners should be"),
        ("over", {"houses.oda.points": lambda points: points + 1}, "oda's points do not agree"),
        ("solo", {"houses.mori.general": "edo"}, "rivals never train"),
        ("solo", {"turn": 4}, "never waits for a rival"),
        ("solo", {"destiny_deck": lambda deck: deck[1:]}, "do not agree with the rules' deck"),
        ("solo", {"set_aside": lambda cards: cards[1:]}, "one full set"),
        ("solo", {"set_aside.#0": []}, "one full set"),
        (
            "solo",
            {"location_decks": lambda decks: {"mori": [], "takeda": decks["mori"] + decks["takeda"]}},
            "mori has the wrong number of location cards",
        ),
        ("solo", rival_token("card", None), "a rival's token has a played card"),
    ],
)
def test_an_impossible_snapshot_is_refused_by_its_cause(positions, position, changes, cause):
    with pytest.raises(Fault) as refusal:
        load(positions[position], changes)
    assert cause in str(refusal.value)


def test_a_prepared_position_need_not_be_reachable(positions):
    changes = {
        "provinces.ise.armies": {"oda": {"samurai": 5, "archer": 3}, "mori": {"samurai": 16}},
        "provinces.ise.castle": "mori",
        "houses.mori.dojo.barracks": 0,
        "houses.oda.dojo.barracks": 10,
        "houses.oda.general": "kitami",
        "houses.oda.points": 30,
        "houses.oda.food": 40,
        "houses.mori.influence.ezo": 9,
    }
    *_, end = run_on(load(positions["place"], changes))
    assert end.houses[0].tallies[0].powers == 30
