"""The page in Chromium, as an upright phone and as a desktop."""

import random
import shutil
from pathlib import Path

import pytest
import pytest_asyncio
from playwright.async_api import expect

from samurai_tui.net import limits
from samurai_tui.storage.links import WATCHERS
from tests.web.browser import (
    CHROMIUM,
    DESKTOP,
    LATE_FIVE_HOUSES,
    PHONE,
    SIDEWAYS,
    UPRIGHT,
    caught_up,
    chromium,
    connected,
    visiting,
)
from tests.web.support import HOSTILE, hostile_rules, hosting, moves_played, play, seated, to_planning

pytestmark = [
    pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed"),
    pytest.mark.asyncio(loop_scope="module"),
]

# What is wrong with the page as it stands, for a thumb and an eye.
_FAULTS = """() => {
  const faults = [], shown = (element) => element.checkVisibility({ visibilityProperty: true });
  const counts = (element) => shown(element) && !element.closest("[inert], .unseen, .places, .sprites");
  for (const button of [...document.querySelectorAll("button, input, summary")].filter(counts)) {
    if (Math.min(button.offsetWidth, button.offsetHeight) < 44) faults.push(`small: ${button.outerHTML}`);
  }
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: parent } = texts.currentNode;
    if (!data.trim() || !counts(parent)) continue;
    const scale = parent.ownerSVGElement ? parent.ownerSVGElement.getScreenCTM().a : 1;
    if (parseFloat(getComputedStyle(parent).fontSize) * scale < 14) faults.push(`tiny: ${data}`);
  }
  for (const box of document.querySelectorAll("html, body, #question, #tray, #top, #strip, .sheet")) {
    if (box.scrollWidth > box.clientWidth) faults.push(`scrolls sideways: ${box.id || box.className}`);
  }
  for (const part of document.querySelector(".whole") ? [] : document.querySelectorAll("#prompt, #question .choices")) {
    const { top, bottom } = part.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) faults.push(`out of sight: ${part.textContent}`);
  }
  return faults;
}"""
# The middle of an element, once it has been scrolled into sight.
_MIDDLE = """(selector) => {
  const element = document.querySelector(selector);
  element.scrollIntoView({ block: element.ownerSVGElement ? "center" : "nearest", inline: "center" });
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
_STANDING = """async () => {
  await caughtUp();
  const targets = [...document.querySelectorAll("#question [data-target]:not([aria-disabled], [aria-current])")];
  const armed = !!document.querySelector(".confirm");
  return { ...document.body.dataset, armed, targets: targets.map((each) => each.dataset.target) };
}"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as browser:
        yield browser


@pytest.fixture
def any_pace(monkeypatch):
    """A test plays a whole game as fast as its machine can, which may be faster than a host allows a person."""
    monkeypatch.setattr(limits, "TAB_MESSAGES", limits.Rate(10**9, 0))


async def next_question(page):
    await page.wait_for_function("() => document.body.dataset.sheet || document.body.dataset.mode === 'choosing'")
    return await page.evaluate(_STANDING)


async def touch(page, selector):
    await page.touchscreen.tap(*await page.evaluate(_MIDDLE, selector))


async def swipe(page, *fingers):
    """Each finger is its start and its end."""
    devtools = await page.context.new_cdp_session(page)
    for step in range(9):
        points = [{"x": x + (to_x - x) * step / 8, "y": y + (to_y - y) * step / 8} for (x, y), (to_x, to_y) in fingers]
        kind = "touchMove" if step else "touchStart"
        await devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    await devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


async def test_a_whole_game_by_touch_on_an_upright_phone(browser, tmp_path, any_pace):
    chance, asked = random.Random(3), set()
    async with (
        hosting(tmp_path / "game.json", seats="oda,mori:random") as host,
        visiting(browser, host.link("oda"), PHONE, welcome=True, confirm_turns=False) as page,
    ):
        assert await page.evaluate(_FAULTS) == []
        await page.get_by_label("Your name").fill("Ana")
        await page.get_by_role("button", name="Take your seat").tap()
        while (now := await next_question(page))["sheet"] != "results":
            kinds = frozenset(target.partition(":")[0] for target in now["targets"])
            if (now["sheet"], kinds) not in asked:
                asked.add((now["sheet"], kinds))
                assert await page.evaluate(_FAULTS) == []
            if now["sheet"]:
                await touch(page, ".foot button")
            elif now["mode"] == "choosing":
                target, before = chance.choice(now["targets"]), len(moves_played(host))
                place = {"province": "#lands", "slot": "#slots"}.get(target.partition(":")[0], "#question .choices")
                at = await page.evaluate(_MIDDLE, f'{place} [data-target="{target}"]')
                await page.touchscreen.tap(*at)
                if (await page.evaluate(_STANDING))["armed"]:
                    assert len(moves_played(host)) == before
                    await page.touchscreen.tap(*at)
                    assert not (await page.evaluate(_STANDING))["armed"]
                else:
                    assert len(moves_played(host)) == before or len(now["targets"]) == 1
        assert await page.evaluate(_FAULTS) == []
        assert {"card", "order", "slot", "province", "room"} <= {kind for _sheet, kinds in asked for kind in kinds}
        assert host.session.over
        await expect(page.locator("#sheet")).to_contain_text("of Japan")
        finished = host.session
        await page.get_by_role("dialog").get_by_role("button", name="Play again").tap()
        await expect(page.locator("#phase")).to_contain_text("Era 1/2")
        await expect(page.locator("#standings")).to_contain_text("Ana")
        assert host.session is not finished


async def test_a_whole_game_by_keyboard_with_all_that_a_screen_reader_needs(browser, tmp_path, any_pace):
    chance, asked = random.Random(5), set()
    async with (
        hosting(tmp_path / "game.json", seats="oda,mori:random") as host,
        visiting(browser, host.link("oda"), DESKTOP) as page,
    ):
        devtools = await page.context.new_cdp_session(page)
        while (now := await next_question(page))["sheet"] != "results":
            kinds = frozenset(target.partition(":")[0] for target in now["targets"])
            if (now["sheet"], kinds) not in asked:
                asked.add((now["sheet"], kinds))
                nodes = [n for n in (await devtools.send("Accessibility.getFullAXTree"))["nodes"] if not n["ignored"]]
                told = [(node["role"]["value"], node.get("name", {}).get("value", "")) for node in nodes]
                assert not {(role, "") for role in ("button", "image", "textbox", "dialog")} & {*told}
                if now["mode"] == "choosing" and not now["sheet"]:
                    prompt = (await page.locator("#prompt").text_content()).partition(" ")[2]
                    assert ("heading", prompt) in told
                    assert await page.locator("#question").get_by_role("button").count() >= len(now["targets"])
                    assert prompt in await page.locator("#spoken").text_content()
            if not now["sheet"] and chance.random() < 0.2:
                await page.keyboard.press(chance.choice(("ArrowRight", "ArrowDown")))
            await page.keyboard.press("Enter")
        assert host.session.over
        await expect(page.get_by_role("dialog")).to_be_focused()


async def test_five_houses_late_in_a_game_fit_a_phone_in_portuguese(browser, tmp_path):
    async with (
        hosting(Path(shutil.copy(LATE_FIVE_HOUSES, tmp_path)), hints=True) as host,
        visiting(browser, host.link("oda"), PHONE, locale="pt-BR", forecast=True) as page,
    ):
        await expect(page.locator(".forecast")).to_be_attached()
        assert await page.evaluate(_FAULTS) == []
        for sheet in ("boards", "score", "chronicle", "help", "settings", "lessons"):
            await touch(page, '#tools [data-key="menu"]')
            await page.locator(f"""#sheet [data-send*='"{sheet}"']""").tap()
            await page.wait_for_selector(f"body[data-sheet={sheet}]")
            assert await page.evaluate(_FAULTS) == [], sheet


async def test_fingers_drag_an_order_pinch_the_map_and_scroll_the_help(browser, tmp_path):
    async with hosting(tmp_path / "game.json") as host:
        house = await to_planning(host)
        async with visiting(browser, host.link(house), PHONE) as page:
            width = "document.getElementById('map').clientWidth"
            before = await page.evaluate(width)
            await swipe(page, ((150, 200), (100, 200)), ((210, 200), (260, 200)))
            assert await page.evaluate(width) > 2 * before

            ends = ('#question [data-target="order:attack"]', '#slots [data-target="slot:hishu-2"]')
            await swipe(page, [await page.evaluate(_MIDDLE, end) for end in ends])
            await expect(page.locator("#log")).to_contain_text("lays a token on Hishu 2")
            assert moves_played(host)[-1] == "place attack hishu-2"

            await page.keyboard.press("?")
            await page.wait_for_selector("body[data-sheet=help]")
            top = await page.evaluate("document.querySelector('.sheet').scrollTop")
            await swipe(page, ((180, 400), (180, 200)))
            await page.wait_for_function("(top) => document.querySelector('.sheet').scrollTop > top + 100", arg=top)


async def test_words_from_a_keyboard_that_composes_are_chat_and_never_moves(browser, tmp_path):
    async with hosting(tmp_path / "game.json") as host:
        house = await to_planning(host)
        before = moves_played(host)
        async with visiting(browser, host.link(house), PHONE) as page:
            devtools = await page.context.new_cdp_session(page)
            await touch(page, '#tools [data-key="chat"]')
            for word in ("1", "1h", "1h1 du"):
                key = {"type": "rawKeyDown", "key": "Unidentified", "windowsVirtualKeyCode": 229}
                await devtools.send("Input.dispatchKeyEvent", key)
                await devtools.send("Input.imeSetComposition", {"text": word, "selectionStart": 1, "selectionEnd": 1})
            await touch(page, "#say")
            await expect(page.locator("#lines")).to_contain_text(": 1h1 du")
            await expect(page.locator("#draft")).to_have_value("")

            await page.keyboard.press("Escape")
            await page.keyboard.type(",1h1 well played\n")
            await expect(page.locator("#lines")).to_contain_text(": 1h1 well played")
            assert moves_played(host) == before
            await expect(page.locator("#prompt")).to_contain_text("lay an order token")


async def test_chat_stays_usable_when_a_keyboard_leaves_a_phone_wider_than_high(browser, tmp_path):
    async with (
        hosting(tmp_path / "game.json") as host,
        visiting(browser, host.link("oda"), PHONE) as page,
        seated(host.link("mori")) as mori,
    ):
        await touch(page, '#tools [data-key="chat"]')
        for number in range(5):
            await mori.send("chat", text=f"{'a long line, ' * 8}number {number}")
        await expect(page.locator("#lines")).to_contain_text("number 4")
        await page.set_viewport_size({"width": 360, "height": 330})
        await expect(page.locator("#lines p").last).to_be_in_viewport(ratio=0.9)
        assert (await page.locator("#draft").bounding_box())["width"] > 250


async def test_a_lesson_on_a_phone_shows_its_province_and_the_turn_and_back_leaves_it(browser, tmp_path):
    async with hosting(tmp_path / "game.json") as host:
        waiting = {"oda": "mori", "mori": "oda"}[await to_planning(host)]
        async with visiting(browser, host.link(waiting), PHONE) as page:
            await page.get_by_role("button", name="Learn to play").tap()
            await page.get_by_role("button", name="Neutral actions").tap()
            await expect(page.locator(".lesson")).to_contain_text("tied in Kyoto")
            await expect(page.locator("#map .place", has_text="Kyoto")).to_be_in_viewport(ratio=1)
            assert await page.evaluate(_FAULTS) == []
            await play(host, until=lambda update: update.house == waiting)
            await expect(page.get_by_role("button", name="Your turn! Back to the game")).to_be_in_viewport()
            await page.evaluate("history.back()")
            await expect(page.locator(".lesson")).to_have_count(0)
            assert page.url == host.link(waiting)


async def test_the_chosen_order_and_a_draft_outlast_whatever_befalls_the_page_or_the_host(browser, tmp_path):
    async def nothing_is_lost():
        await connected(page)
        await expect(page.locator("#notices p:visible")).to_have_count(0)
        await expect(page.locator("#question")).to_contain_text("Lay Attack on Hishu 2")
        await expect(page.locator("#draft")).to_have_value("half a thought")

    async def through_a_tunnel(page):
        """It stands for the network, which can drop all that it is given and tell neither end."""

        async def carry(browser_end):
            if silent:
                await browser_end.close()
                return
            host_end = browser_end.connect_to_server()
            browser_end.on_message(lambda message: silent or host_end.send(message))
            host_end.on_message(lambda message: silent or browser_end.send(message))

        await page.route_web_socket("**/tab", carry)
        await page.clock.install()

    silent, first = False, hosting(tmp_path / "game.json")
    host = await first.__aenter__()
    # The second house's turn, so that a new connection has a turn to play back.
    second = await play(host, until=lambda u: any(u.view.slots.values()) and u.legal and u.legal[0].startswith("place"))
    async with visiting(browser, host.link(second.house), PHONE, prepare=through_a_tunnel, pace="slow") as page:
        try:
            await page.evaluate("socket.send(JSON.stringify({type: 'act', action: 'skip'}))")
            await page.locator('#question [data-target="order:attack"]').tap()
            await page.locator('#slots [data-target="slot:hishu-2"]').tap()
            await touch(page, '#tools [data-key="chat"]')
            await page.keyboard.insert_text("half a thought")
            await page.set_viewport_size(SIDEWAYS)
            await nothing_is_lost()
            assert await page.evaluate(_FAULTS) == []
            await page.reload()
            await nothing_is_lost()

            silent = True
            await page.locator('#slots [data-target="slot:hishu-2"]').tap()
            await page.clock.run_for(2000)
            assert await page.locator("#notices p:visible").count() == 1
            await page.clock.run_for(10_000)
            await page.context.set_offline(True)
            assert "The connection is lost" in await page.locator("#notices").inner_text()
            await page.set_viewport_size(UPRIGHT)
            await touch(page, '#tools [data-key="chat"]')
            await page.keyboard.press("Enter")
            silent = False
            await page.context.set_offline(False)
            await expect(page.locator("#toasts")).to_contain_text("was not played")
            await nothing_is_lost()
        finally:
            await first.__aexit__(None, None, None)
        await expect(page.locator("#notices p:visible")).to_contain_text("The host has stopped")
        async with hosting(tmp_path / "game.json", port=None) as host:
            await page.clock.run_for(3000)
            await nothing_is_lost()
            host.replace_link(second.house)
            await expect(page.locator("#notices p:visible")).to_contain_text("The host has replaced this link")


async def test_a_held_arrow_costs_one_message_for_each_step(browser, tmp_path):
    async def stop_the_clock(page):
        await page.clock.install(time=0)
        await page.clock.pause_at(1)

    async with hosting(tmp_path / "game.json") as host:
        house = await to_planning(host)
        async with visiting(browser, host.link(house), DESKTOP, prepare=stop_the_clock) as page:
            await page.evaluate("""sent = [];
              socket.send = (text) => { sent.push(text); WebSocket.prototype.send.call(socket, text) }; 0""")
            for _step in range(5):
                selected = await page.locator("#question").inner_html()
                await page.keyboard.down("ArrowRight")
                await expect(page.locator("#question")).not_to_have_js_property("innerHTML", selected)
            assert await page.evaluate("sent") == ['{"type":"key","key":"right"}'] * 5


async def test_the_browser_keeps_its_own_habits(browser, tmp_path):
    async with hosting(tmp_path / "game.json") as host:
        house = await to_planning(host)
        async with visiting(browser, host.link(house), DESKTOP) as page, seated(host.link(WATCHERS)) as watcher:
            await page.evaluate(
                "taken = []; onkeydown = (event) => { if (event.defaultPrevented) taken.push(event.key) }; 0"
            )
            for keys in ("Control+c", "Control+v", "Control+f", "Meta+c", "Control+=", "F3", "Alt+ArrowRight", "Tab"):
                await page.keyboard.press(keys)
            assert await page.evaluate("taken") == []

            await page.locator('#question [data-target="order:move"]').focus()
            await page.locator("#log > *").first.select_text()
            selected = await page.evaluate("String(getSelection())")
            await watcher.send("chat", text="hello")
            await expect(page.locator("#lines")).to_contain_text("hello")
            await page.evaluate("socket.send(JSON.stringify({type: 'key', key: '2'}))")
            await expect(page.locator("#prompt")).to_contain_text("choose a slot for Move")
            assert selected and await page.evaluate("String(getSelection())") == selected

            await page.locator('#slots [data-target="slot:hishu-1"]').click()
            await expect(page.locator("#log")).to_contain_text("lays a token on Hishu 1")
            await page.keyboard.press("f")
            await expect(page.get_by_role("dialog")).to_contain_text("If the era ended now")
            await page.evaluate("history.back()")
            await expect(page.get_by_role("dialog")).to_have_count(0)
            assert page.url == host.link(house)


async def test_hostile_names_are_shown_as_they_are_written(browser, tmp_path):
    async with (
        hosting(tmp_path / "game.json", rules=hostile_rules()) as host,
        visiting(browser, host.link("oda"), DESKTOP, welcome=True) as page,
    ):
        await page.get_by_label("Your name").fill("<img src=x>")
        await page.keyboard.press("Enter")
        await expect(page.locator("#standings")).to_contain_text(f"{HOSTILE}0 <img src=x>")
        await page.keyboard.type(f",{HOSTILE}\n")
        await expect(page.locator("#lines")).to_contain_text(f"(<img src=x>): {HOSTILE}")
        await expect(page.locator("#map .place").first).to_have_text("</text><img src>")
        await caught_up(page)
        assert await page.locator("body :is(img, a, script)").count() == 0
