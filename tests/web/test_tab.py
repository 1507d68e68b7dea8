"""A tab at a hosted game, with no browser: what it is shown for what it sends."""

import random

from samurai_tui.storage.lessons import load_lessons
from samurai_tui.storage.links import WATCHERS
from tests.net.support import failing
from tests.web.monkey import GAMES, monkey
from tests.web.support import hosting, moves_played, play, seated, to_planning


async def test_a_newcomer_is_welcomed_and_their_name_reaches_the_others(tmp_path):
    async with (
        hosting(tmp_path / "game.json") as host,
        seated(host.link("oda"), welcomed=False) as oda,
        seated(host.link("mori")) as mori,
    ):
        assert "Welcome. You lead Oda. After 2 eras, the house with most points" in oda.text("sheet")
        await oda.send("name", text=" Ana ")
        await oda.send("open", sheet="")
        await mori.until_text("company", "Oda (Ana) here")
        await oda.until_text("standings", "Oda Ana")
        assert (oda.state["sheet"], oda.state["profile"]["name"]) == ("", "Ana")


async def test_a_watcher_is_told_so_and_has_nothing_to_play(tmp_path):
    async with hosting(tmp_path / "game.json") as host, seated(host.link(WATCHERS), welcomed=False) as tab:
        assert "You are watching this game" in tab.text("sheet") and "<input" not in tab.parts["sheet"]
        await tab.send("open", sheet="")
        await tab.until_text("question", "You are watching.")
        for message in ({"key": "enter"}, {"key": "1"}, {"key": "d"}):
            await tab.send("key", **message)
        await tab.send("name", text="Mallory")
        await tab.caught_up()
        assert tab.targets() == [] and moves_played(host) == [] and "Mallory" not in tab.text("standings")


async def test_a_first_tap_shows_a_move_and_only_a_second_on_the_same_choice_plays_it(tmp_path):
    async with hosting(tmp_path / "game.json") as host:
        house = await to_planning(host)
        before = moves_played(host)
        async with seated(host.link(house)) as tab:
            for target in ("order:attack", "slot:hishu-1", "slot:hishu-2"):
                await tab.send("tap", target=target)
            await tab.until_text("question", "Lay Attack on Hishu 2, free.")
            assert "Tap again: Hishu 2" in tab.text("controls") and moves_played(host) == before
            await tab.send("tap", target="slot:hishu-2")
            await tab.until_text("log", "lays a token on Hishu 2")
            assert moves_played(host) == [*before, "place attack hishu-2"]


async def test_a_new_connection_takes_up_the_chosen_order_but_not_in_a_later_turn(tmp_path):
    async with hosting(tmp_path / "game.json") as host:
        house = await to_planning(host)
        async with seated(host.link(house)) as tab:
            await tab.send("tap", target="order:move")
            await tab.send("tap", target="slot:hishu-2")
            await tab.until_text("question", "Lay Move on Hishu 2")
            place = tab.state["place"]
        async with seated(host.link(house), place) as tab:
            assert "Lay Move on Hishu 2" in tab.text("question") and "Tap again" not in tab.text("controls")
        await play(host, until=lambda update: update.house == house and sum(map(bool, update.view.slots.values())) == 2)
        async with seated(host.link(house), place) as tab:
            await tab.until_text("question", "lay an order token")
            assert tab.state["place"]["chosen"] == []


async def test_a_new_connection_is_not_shown_again_the_turns_that_the_last_one_saw(tmp_path):
    async with hosting(tmp_path / "game.json") as host:
        await to_planning(host)
        house = (
            await play(
                host,
                until=lambda update: (
                    update.legal and any(update.view.slots.values()) and update.view.asked.action == "place"
                ),
            )
        ).house
        async with seated(host.link(house), pace="slow") as tab:
            assert tab.state["mode"] == "playback"
            await tab.send("act", action="skip")
            await tab.send("tap", target="order:attack")
            await tab.until_text("question", "choose a slot for Attack")
        async with seated(host.link(house), tab.state["place"], pace="slow") as tab:
            assert "choose a slot for Attack" in tab.text("question")


async def test_a_tap_keeps_the_slot_for_another_order_and_starts_the_selected_armys_march(tmp_path):
    async with hosting(tmp_path / "game.json") as host:
        house = await to_planning(host)
        slot = next(slot.id for slot in host.session.board.slots if slot.neutral == "move")
        async with seated(host.link(house)) as tab:
            for target in ("order:move", f"slot:{slot}", "order:attack"):
                await tab.send("tap", target=target)
            await tab.caught_up()
            assert (tab.state["place"]["chosen"], tab.state["place"]["selected"]) == (["order:attack"], f"slot:{slot}")
            for _twice in range(2):
                await tab.send("tap", target=f"slot:{slot}")
            await tab.until_text("controls", "Choose:")
            board, before = host.session.board, moves_played(host)
            origin = board.province(tab.state["place"]["selected"].partition(":")[2])
            goal = next(board.provinces[n] for n in origin.neighbours if board.provinces[n].region == origin.region)
            await tab.send("tap", target=f"province:{goal.id}")
            await tab.until_text("controls", f"Tap again: {goal.name}")
            assert moves_played(host) == before
            await tab.send("tap", target=f"province:{goal.id}")
            await tab.caught_up()
            assert moves_played(host) == [*before, f"move samurai {origin.id} {goal.id}"]


async def test_a_first_tap_on_an_enemys_token_shows_the_price_and_a_second_covers_it(tmp_path):
    def covers(update):
        return [move for move in update.legal if " pay " in move]

    async with hosting(tmp_path / "game.json") as host:
        update = await play(host, until=covers)
        _place, order, slot, *_pay = covers(update)[0].split()
        before = moves_played(host)
        async with seated(host.link(update.house)) as tab:
            for target in (f"order:{order}", f"slot:{slot}"):
                await tab.send("tap", target=target)
            await tab.until_text("controls", "Tap again: Pay 1")
            assert moves_played(host) == before
            await tab.send("tap", target=f"slot:{slot}")
            await tab.caught_up()
            assert moves_played(host)[len(before)].startswith(f"place {order} {slot} pay ")


async def test_a_guest_is_told_that_a_hint_is_no_secret(tmp_path):
    async with hosting(tmp_path / "game.json", hints=True) as host, seated(host.link(await to_planning(host))) as tab:
        await tab.send("key", key="h")
        await tab.until_text("question", "Everyone can see that you did")


async def test_what_another_release_kept_in_the_browser_is_dropped(tmp_path):
    async with (
        hosting(tmp_path / "game.json") as host,
        seated(host.link("oda"), {"chosen": ["what:ever"]}, theme="plaid") as tab,
    ):
        assert (tab.state["profile"]["theme"], tab.state["place"]["chosen"]) == ("auto", [])


async def test_each_tab_has_its_own_language_and_the_hosts_settings_stay(tmp_path, home):
    async with (
        hosting(tmp_path / "game.json") as host,
        seated(host.link(WATCHERS)) as english,
        seated(host.link(WATCHERS)) as other,
    ):
        await other.send("set", setting="language", value="pt-BR")
        await other.until(lambda: other.state["language"] == "pt-BR")
        await to_planning(host)
        await other.until_text("phase", "Planejamento")
        await english.until_text("phase", "Planning")
        assert "Planejamento" in other.text("log") and "Planejamento" not in english.text("log")
        assert not list(home.rglob("settings.json"))


async def test_a_lesson_can_be_taken_while_waiting_and_the_turn_is_announced(tmp_path, home):
    async with hosting(tmp_path / "game.json") as host:
        waiting = {"oda": "mori", "mori": "oda"}[await to_planning(host)]
        async with seated(host.link(waiting)) as tab:
            assert "Learn to play" in tab.text("question")
            lesson, files = load_lessons()[0], set(home.rglob("*"))
            await tab.send("visit", table="lesson", lesson=lesson.id)
            await tab.until_text("question", lesson.title)
            await play(host, until=lambda update: update.house == waiting)
            await tab.until(lambda: "Your turn!" in tab.spoken)
            before = moves_played(host)
            while tab.state["sheet"] != "lessons":
                await tab.send("key", key="h")
                await tab.send("key", key="enter")
                await tab.caught_up()
            assert tab.state["profile"]["lessons_done"] == [lesson.id]
            await tab.until_text("question", "lay an order token")
            assert moves_played(host) == before and set(home.rglob("*")) == files


async def test_every_lesson_can_be_passed_at_a_table_of_other_houses(tmp_path):
    rules, seats = GAMES["archipelago"]
    async with hosting(tmp_path / "game.json", seats, rules) as host:
        for lesson in load_lessons():
            async with seated(host.link("hojo"), language="pt-BR") as tab:
                await tab.send("visit", table="lesson", lesson=lesson.id)
                await tab.send("open", sheet="welcome")
                await tab.until_text("sheet", "Hojo")
                while tab.state["sheet"] != "lessons":
                    if tab.state["mode"] == "choosing":
                        await tab.send("key", key="h")
                    await tab.send("key", key="enter")
                    await tab.caught_up()
                assert tab.state["profile"]["lessons_done"] == [lesson.id]


async def test_a_refused_line_of_chat_is_not_acknowledged_and_an_unread_one_is_marked(tmp_path):
    async with (
        hosting(tmp_path / "game.json") as host,
        seated(host.link("oda")) as oda,
        seated(host.link("mori")) as mori,
    ):
        for number in range(5):
            await oda.send("chat", text=f"line {number}")
            await oda.until(lambda number=number: oda.state["said"] == f"line {number}")
        await oda.send("chat", text="one too many")
        await oda.until(lambda: any("was not sent" in sentence for sentence in oda.spoken))
        assert oda.state["said"] == ""
        await mori.until(lambda: mori.state["title"].startswith("(5) "))
        await mori.send("chat")
        await mori.until(lambda: not mori.state["title"].startswith("("))


async def test_a_pause_is_explained_chat_goes_on_and_the_held_move_is_played_after_it(tmp_path):
    async with hosting(tmp_path / "game.json") as host:
        house = await to_planning(host)
        async with seated(host.link(house)) as tab:
            with failing(tmp_path / "game.json"):
                for target in ("order:attack", "slot:hishu-2", "slot:hishu-2"):
                    await tab.send("tap", target=target)
                await tab.until_text("question", "disk is full")
                await tab.send("chat", text="take your time")
                await tab.until_text("lines", "take your time")
                async with seated(host.link(WATCHERS)) as late:
                    assert "disk is full" in late.text("question")
            await tab.until_text("log", "lays a token on Hishu 2")


async def test_whatever_is_pressed_the_page_can_be_drawn(tmp_path, home):
    assert len(await monkey(tmp_path / "game.json", "archipelago", 150)) > 10
    assert not list(home.rglob("*.log"))


async def test_the_ending_leads_to_the_replay_the_review_and_another_game(tmp_path):
    async with hosting(tmp_path / "game.json", seats="oda,mori:novice") as host:
        await play(host, until=lambda update: update.record, chance=random.Random(1))
        finished = host.session
        async with seated(host.link("oda")) as tab:
            while tab.state["sheet"] != "results":
                if tab.state["sheet"]:
                    await tab.send("key", key="enter")
                await tab.receive()
            assert "Mori is Emperor of Japan" in tab.text("sheet")
            await tab.send("visit", table="replay")
            await tab.send("act", action="step_on")
            await tab.until_text("question", "Replay, step 2 of")
            await tab.send("key", key="escape")
            await tab.until(lambda: tab.state["sheet"] == "results")
            await tab.send("visit", table="review")
            await tab.until_text("question", "The master is going over your moves")
            await tab.send("visit", table="game")
            await tab.send("key", key="a")
            await tab.until(lambda: tab.goodbye == "new_game")
        async with seated(host.link("oda"), tab.state["place"]) as tab:
            assert host.session is not finished and "Era 1/2" in tab.text("phase")
            assert "A new game has begun. The last one was won by Mori." in tab.spoken
