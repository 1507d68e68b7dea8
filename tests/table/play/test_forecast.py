"""The forecast at the table: whose view it is worked out from, when it is dropped, and its timeline."""

import pytest

from samurai_tui.game.model.moves import parse_move
from samurai_tui.game.queries.forecast import Outlook, Shift
from samurai_tui.players.advice.forecast import Forecaster
from samurai_tui.table.display import Mark
from samurai_tui.table.inputs import Click, Hover, Target, Typed
from samurai_tui.table.play.forecast import _marks
from samurai_tui.text.choices.forecast import forecast_sentences
from tests.support import new_game, play_randomly
from tests.table.seated import planning, province, running, sit, slot


async def whole(player):
    await player.table.forecast.wait()
    return player.scene.forecast


def with_tokens_laid(seats="oda,mori"):
    def there(game):
        view = game.view(None)
        return view.asked.action == "place" and sum(map(bool, view.slots.values())) == 4

    return play_randomly(new_game(seats), there)


async def test_it_shows_what_the_selected_order_in_the_selected_slot_changes():
    player = await sit(game := planning("oda,mori:novice"), forecast=True)
    await player.press("2")
    await player.send(Hover(slot("kinai-1")))
    marks, view = await whole(player), game.view("oda")
    expected = Forecaster(game.board, view).forecast([parse_move("place move kinai-1")])
    assert player.display.forecast == tuple(forecast_sentences(game.board, view, expected))
    taken = {place for place, mark in marks.provinces.items() if mark.by_selection and mark.house == "oda"}
    assert taken and all(view.provinces[place].ruler is None for place in taken)
    assert (marks.partial, player.scene.view, game.assisted) == (False, view, False)


async def test_a_selection_that_moves_on_is_never_worked_out_and_the_old_marks_stay_as_partial(monkeypatch):
    player, worked_out, forecasts = await sit(with_tokens_laid(), ["oda"], forecast=True), [], Forecaster.forecasts
    before = await whole(player)
    monkeypatch.setattr(Forecaster, "forecasts", lambda *args: worked_out.append(args[1]) or forecasts(*args))
    await player.press("2", "down", "down")
    assert (player.scene.forecast.provinces, player.scene.forecast.partial) == (before.provinces, True)
    assert player.display.forecast == ()
    await whole(player)
    assert worked_out == [(parse_move(f"place move {player.scene.selected.id}"),)]


async def test_behind_a_curtain_and_for_a_watcher_it_knows_only_what_is_public():
    runner = running(game := with_tokens_laid())
    public = Forecaster(game.board, game.view(None)).forecast()
    for player in (await sit(runner, forecast=True), await sit(runner, [], forecast=True)):
        assert ((await whole(player)).odds, len(public.tokens)) == (public.tokens, 4)
    player = await sit(runner, forecast=True)
    await player.press("enter")
    assert player.scene.forecast is None
    assert len((await whole(player)).odds) == 2
    await player.play(next(str(move) for move in game.legal if move.slot == "ezo-4"))
    assert player.scene.view.viewer is None and player.scene.forecast is None
    assert len((await whole(player)).odds) == 5


@pytest.mark.parametrize(("setting", "host"), [(False, True), (True, False)])
async def test_the_setting_or_the_host_turns_it_off(setting, host):
    client = (runner := running(with_tokens_laid())).client(["oda"])
    client.info = client.info.model_copy(update={"forecast": host})
    player = await sit(runner, client=client, forecast=setting)
    assert (await whole(player), "later" in player.display.actions) == (None, False)


async def test_the_timeline_steps_through_the_tokens_from_south_to_north_and_back_to_the_round():
    player = await sit(game := with_tokens_laid(), ["oda"], forecast=True)
    await whole(player)
    laid = [id_ for id_, token in game.view("oda").slots.items() if token]
    for number, id_ in enumerate(laid, 1):
        await player.press("right_square_bracket")
        assert player.scene.forecast.step == (id_, number, 4)
        assert ("Its odds:" in player.text) == (game.view("oda").slots[id_].house == "mori")
    await player.press("right_square_bracket")
    assert player.scene.forecast.step is None
    await player.press("left_square_bracket")
    assert player.scene.forecast.step.slot == laid[-1]
    await player.press("escape")
    assert (player.scene.forecast.step, player.display.page) == (None, None)


async def test_inspecting_gives_a_provinces_chances_and_a_hidden_tokens_odds():
    player = await sit(game := with_tokens_laid(), ["oda"], forecast=True)
    await whole(player)
    await player.send(Click(province("kyoto"), inspects=True))
    assert any(line.startswith("Kyoto after this round:") for line in player.scene.inspection)
    await player.send(Click(slot(next(s for s, token in game.view("oda").slots.items() if token and not token.order))))
    assert any(line.startswith("Its odds:") for line in player.scene.inspection)


async def test_read_aloud_a_preview_says_what_the_move_changes():
    player = await sit(planning("oda,mori:novice"), spoken=True, forecast=True)
    await player.send(Typed("place move kinai-1", preview=True))
    await whole(player)
    assert player.display.forecast[0].startswith("This choice gets you") and len(player.display.forecast) <= 3


async def test_until_the_turn_is_ended_it_first_says_what_the_token_just_laid_will_do():
    player = await sit(planning("oda,mori:novice"), forecast=True)
    await player.play("place move kinai-1")
    for asked in ("train one Samurai", "end your turn"):
        await whole(player)
        assert asked in player.text and player.display.forecast[0].startswith("Oda's Move on Kinai 1 is likely")
        await player.press("1")


@pytest.mark.parametrize("forecast", [True, False])
async def test_the_dojo_covers_the_forecast_only_while_a_training_is_selected(forecast):
    player = await sit(planning("oda,mori:novice"), forecast=forecast)
    await player.play("place move kinai-1")
    assert (player.scene.selected.kind, player.scene.inset) == ("done", None if forecast else "dojo")
    await player.press("left")
    assert (player.scene.selected.kind, player.scene.inset) == ("room", "dojo")


@pytest.mark.parametrize(
    ("house", "before", "after", "mark"),
    [
        ("mori", 0.25, 0.75, Mark("mori", 0.75, False, True)),
        ("oda", 0.75, 0.25, Mark("mori", 0.75, False, True)),
        ("mori", 1, 0.75, None),
        ("oda", 0, 0.25, None),
    ],
)
def test_brackets_never_credit_a_choice_with_a_ruler_that_it_makes_less_sure(house, before, after, mark):
    outlooks = {"ise": Outlook(now="mori", chances={"mori": 0.75, "oda": 0.25})}
    assert _marks(outlooks, [Shift(place="ise", house=house, before=before, after=after)]).get("ise") == mark


async def test_any_other_key_leaves_the_timeline_so_that_a_preview_is_seen():
    player = await sit(with_tokens_laid(), ["oda"], forecast=True)
    await whole(player)
    await player.press("right_square_bracket", "right")
    assert (player.scene.forecast.step, player.display.detail[0].startswith("Move: ")) == (None, True)


async def test_passing_up_a_slots_action_is_forecast_as_a_choice():
    player = await sit(planning("oda,mori:novice"), forecast=True)
    await player.play("place harvest kinai-4")
    assert player.scene.view.asked.action == "move"
    taking = await whole(player)
    await player.send(Hover(Target("done")))
    passing = await whole(player)
    assert [[mark.house for mark in each.provinces.values()].count("oda") for each in (taking, passing)] == [1, 0]


async def test_a_step_of_the_timeline_has_the_likely_powers_where_they_change():
    player = await sit(planning("oda,mori:novice"), forecast=True)
    await player.play("place recruit kinai-1")
    assert not (await whole(player)).power
    await player.press("right_square_bracket")
    [(place, power)] = player.scene.forecast.power.items()
    assert (place, [*power], power["mori"], power["oda"] > 2) == ("kyoto", ["oda", "mori"], 2, True)
