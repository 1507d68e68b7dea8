"""What a tab may not learn, and what it may not do to the host or to other tabs."""

import asyncio
import json
import re
import threading

import aiohttp
import pytest

from samurai_tui.net import limits
from samurai_tui.players.advice.forecast import Forecaster
from samurai_tui.storage.links import WATCHERS
from samurai_tui.table.actions import SHORTCUTS
from tests.web.support import (
    HOSTILE,
    PATIENCE,
    SEED,
    Elements,
    connected,
    hostile_rules,
    hosting,
    moves_played,
    play,
    seated,
    send_move,
    to_planning,
)

SHEETS = ("boards", "score", "chronicle", "menu", "help", "settings", "lessons", "")


async def look_everywhere(tab):
    """All that a tab can be shown now: each sheet, and whatever can be pointed at."""
    seen = []
    for sheet in SHEETS:
        await tab.send("open", sheet=sheet)
        await tab.caught_up()
        seen.append(dict(tab.parts))
    for target in [*tab.targets("slots"), *tab.targets("standings")]:
        await tab.send("click", target=target, inspects=True)
        await tab.caught_up()
        seen.append(dict(tab.parts))
    await tab.send("key", key="escape")
    return seen


async def test_a_secret_makes_no_difference_to_any_byte_that_the_others_are_sent(tmp_path):
    """The same game is played twice, but for one house's secrets. That house's own tab is open meanwhile."""

    async def sent_to_the_others(name, card, order):
        async with hosting(tmp_path / f"{name}.json") as host:
            first = await play(host, until=lambda update: update.legal)
            keeper, other = first.house, ({"oda", "mori"} - {first.house}).pop()
            async with (
                seated(host.link(keeper)) as own,
                seated(host.link(other)) as rival,
                seated(host.link(WATCHERS)) as watcher,
            ):
                if order:
                    await to_planning(host)
                await send_move(host, keeper, f"place {order} hishu-1" if order else first.legal[card])
                await own.caught_up()
                seen = [await look_everywhere(tab) for tab in (own, rival, watcher)]
                for tab, holder in ((own, keeper), (rival, other), (watcher, WATCHERS)):
                    links = [host.link(each)[-32:] for each in (keeper, other, WATCHERS) if each != holder]
                    assert not any(secret in "".join(tab.received) for secret in (str(SEED), str(tmp_path), *links))
                return seen[0], (seen[1:], rival.spoken, watcher.spoken)

    for number, secrets in enumerate([((0, None), (-1, None)), ((0, "attack"), (0, "recruit"))]):
        (own, others), (own_again, others_again) = [
            await sent_to_the_others(f"{number}-{n}", *secret) for n, secret in enumerate(secrets)
        ]
        assert own != own_again
        assert others == others_again


async def test_names_and_chat_stay_text_in_every_part(tmp_path):
    async with hosting(tmp_path / "game.json", rules=hostile_rules()) as host:
        await play(host, until=lambda update: update.view.phase == "resolution")
        async with seated(host.link("oda")) as tab:
            await tab.send("name", text="<img src=x>")
            await tab.send("chat", text=HOSTILE)
            await tab.until_text("lines", f"(<img src=x>): {HOSTILE}")
            parts = {html for page in await look_everywhere(tab) for html in page.values()}
    for html in parts:
        for tag, attributes in Elements(html).found:
            assert tag not in ("img", "script", "a", "style"), html
            assert not any(name == "style" or name.startswith("on") for name in attributes), html
    assert HOSTILE in tab.text("standings") and HOSTILE in tab.text("slots")


@pytest.mark.parametrize(
    "frame",
    [
        "not json",
        b"bytes",
        "[" * 2000,
        '{"type": "hello"}',
        '{"type": "restore", "chosen": [], "selected": null}',
        '{"type": "typed", "text": "done"}',
        '{"type": "act", "action": "save"}',
        '{"type": "tap", "target": "file:/etc/passwd"}',
        '{"type": "open", "sheet": "../../game.json"}',
        '{"type": "set", "setting": "solo_setup", "value": "x"}',
        '{"type": "chat", "text": "\\ud800"}',
    ],
    ids=lambda frame: str(frame[:40]),
)
async def test_a_bad_message_is_refused_and_touches_no_other_tab(tmp_path, home, frame):
    async with (
        hosting(tmp_path / "game.json") as host,
        seated(host.link("oda")) as bad,
        seated(host.link("oda")) as good,
    ):
        await (bad.socket.send_bytes if isinstance(frame, bytes) else bad.socket.send_str)(frame)
        await bad.until(lambda: bad.goodbye)
        assert bad.goodbye == "malformed"
        await good.send("chat", text="still here")
        await good.until_text("lines", "still here")
    assert not list(home.rglob("*.log"))


async def test_a_tab_must_say_hello_first_and_keep_to_the_size_and_the_rate(tmp_path):
    async with hosting(tmp_path / "game.json") as host:
        async with connected(host.link("oda")) as tab:
            await tab.send("key", key="enter")
            assert (await tab.receive())["reason"] == "malformed"
        async with seated(host.link("oda")) as tab:
            await tab.send("chat", text="x" * limits.GUEST_MESSAGE_BYTES)
            while (frame := await tab.socket.receive(PATIENCE)).type is aiohttp.WSMsgType.TEXT:
                pass
            assert frame.data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        async with seated(host.link("oda")) as tab:
            for _each in range(2 * limits.TAB_MESSAGES.burst):
                await tab.send("ping")
            await tab.until(lambda: tab.goodbye)
            assert tab.goodbye == "too_fast"
        assert moves_played(host) == []


async def test_messages_that_mean_nothing_do_nothing(tmp_path, home):
    nowhere = ("province:atlantis", "slot:", "house:watch", "room:attic", "order:surrender", "card:x", "answer:9")
    messages = [
        *({"type": type_, "target": target} for type_ in ("tap", "click", "hover") for target in nowhere),
        *({"type": "drop", "source": target, "target": "slot:hishu-1"} for target in nowhere),
        *({"type": "drag", "source": target} for target in nowhere),
        *({"type": "act", "action": action} for action in SHORTCUTS if action not in ("select", "done")),
        *({"type": "visit", "table": table, "lesson": "../game"} for table in ("lesson", "replay", "review")),
        {"type": "name", "text": "n" * 3000},
        {"type": "chat", "text": "c" * 3000},
        {"type": "click", "target": "done:", "count": 10**30, "inspects": True},
        {"type": "key", "key": "", "time": -1e300},
        {"type": "set", "setting": "pace", "value": True},
    ]
    async with hosting(tmp_path / "game.json") as host:
        house = await to_planning(host)
        before = moves_played(host)
        async with seated(host.link(house)) as tab:
            for message in messages:
                await tab.socket.send_str(json.dumps(message))
            await tab.caught_up()
        assert moves_played(host) == before
    assert not list(home.rglob("*.log"))


async def test_a_wrong_link_and_another_sites_page_get_no_socket(tmp_path):
    async with hosting(tmp_path / "game.json") as host:
        for link, headers, status in (
            (re.sub(r"\w{32}$", "0" * 32, host.link("oda")), {}, 404),
            (host.link("oda"), {"Origin": "https://example.org"}, 403),
        ):
            with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
                async with connected(link, **headers):
                    pass
            assert refusal.value.status == status


async def test_one_tabs_forecast_never_holds_up_anothers_move(tmp_path, monkeypatch):
    begun, may_end, forecasts = threading.Event(), threading.Event(), Forecaster.forecasts

    def stuck(*arguments):
        begun.set()
        may_end.wait(PATIENCE)
        return forecasts(*arguments)

    monkeypatch.setattr(Forecaster, "forecasts", stuck)
    async with hosting(tmp_path / "game.json") as host:
        house = await to_planning(host)
        async with seated(host.link(WATCHERS), forecast=True) as watcher, seated(host.link(house)) as player:
            try:
                assert await asyncio.to_thread(begun.wait, PATIENCE)
                for target in ("order:attack", "slot:hishu-1", "slot:hishu-1"):
                    await player.send("tap", target=target)
                await watcher.until_text("log", "lays a token on Hishu 1")
            finally:
                may_end.set()
            await watcher.until(lambda: 'class="forecast"' in watcher.parts["question"])
