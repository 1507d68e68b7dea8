"""What a guest can learn from a host, what a stranger gets, and what the limits refuse."""

import asyncio
import json
import random
import stat
import sys
from contextlib import AsyncExitStack
from types import SimpleNamespace

import aiohttp
import pytest

from samurai_tui.faults import Fault
from samurai_tui.net import addresses, connection, limits
from samurai_tui.net.client import join
from samurai_tui.net.protocol import VERSION
from samurai_tui.storage.links import WATCHERS
from samurai_tui.storage.saves import SaveFile
from tests.net.support import SEED, hosting, joined, play_one, port_of, until
from tests.support import new_game, play_randomly


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


def seat_socket(http, link, **options):
    return http.ws_connect(f"{link}/seat?version={VERSION}", max_msg_size=0, **options)


async def last_message(socket):
    return [json.loads(frame.data) async for frame in socket][-1]


def values_under(data, key):
    if isinstance(data, dict):
        yield from [data[key]] if key in data else []
        data = list(data.values())
    for inner in data if isinstance(data, list) else ():
        yield from values_under(inner, key)


async def test_no_byte_sent_to_a_seat_holds_another_houses_secret_or_the_seed(path, http):
    async with hosting(path, "oda,mori,takeda:random") as host, AsyncExitStack() as stack:
        sockets = {
            each: await stack.enter_async_context(seat_socket(http, host.link(each))) for each in ("oda", WATCHERS)
        }
        heard = {holder: [] for holder in sockets}

        async def listen(holder):
            async for frame in sockets[holder]:
                if '"phase":"over"' in frame.data:
                    return frame.data
                heard[holder].append(frame.data)
            return ""

        listening = asyncio.gather(*map(listen, sockets))
        players, chance = [host.client([house]) for house in ("oda", "mori")], random.Random(1)
        for player in players:
            player.open(lambda update: None)
        while not host.session.over:
            await play_one(*players, chance=chance)
            await host.runner.idle()
        assert all(str(SEED) in last for last in await listening)
        secrets = [host.link(holder)[-32:] for holder in ("oda", "mori", WATCHERS)]
    for holder, texts in heard.items():
        hidden = 0
        for text in texts:
            assert not any(secret in text for secret in [str(SEED), *secrets, '"snapshot"'])
            message = json.loads(text)
            for view in [
                *values_under(message, "view"),
                *(view for views in values_under(message, "views") for view in views),
            ]:
                for house, facts in view["houses"].items():
                    assert house == holder or (facts["hand"], facts["pick"], facts["tokens"]) == (None, None, None)
                for token in filter(None, view["slots"].values()):
                    if token["house"] != holder and not token["face_up"]:
                        hidden += 1
                        assert token["order"] is None
                assert view["to_act"] == holder or not view["legal"]
        assert hidden > 100
    assert not any(secret in path.read_text(encoding="utf-8") for secret in secrets)


@pytest.mark.parametrize("plies", [6, 25, 70])
async def test_the_bytes_are_the_same_whatever_the_others_have_chosen_in_secret(tmp_path, http, plies):
    """Two games that differ only in Mori's last secret choice."""
    game = play_randomly(
        new_game("oda,mori"), lambda game: len(game.plies) >= plies - 2 and game.to_act == "mori" and game.asks_a_secret
    )
    by_slot = [move for move in game.legal if getattr(move, "slot", "") == getattr(game.legal[0], "slot", "")]
    welcomes = []
    for number, move in enumerate([by_slot[0], by_slot[-1]]):
        fork = game.fork(len(game.plies))
        fork.play(move)
        SaveFile.at(path := tmp_path / f"{number}.json").write(fork.record())
        async with hosting(path) as host, seat_socket(http, host.link("oda")) as socket:
            welcomes.append(
                (await socket.receive_str()).replace(str(host.session.referee.revision), "").replace(fork.id, "")
            )
    assert by_slot[0] != by_slot[-1]
    assert welcomes[0] == welcomes[1]


async def test_a_wrong_link_gets_nothing(path, http):
    async with hosting(path) as host:
        right = host.link("oda")
        for wrong in (right[:-1], right + "0", right[:-1] + "z", right[:-32] + "é", right[:-32] + "*"):
            async with http.get(wrong) as answer:
                assert (answer.status, "does not know this link" in await answer.text()) == (404, True)
            for socket in (f"seat?version={VERSION}", "tab"):
                with pytest.raises(aiohttp.WSServerHandshakeError, match="404"):
                    await http.ws_connect(f"{wrong}/{socket}")
        for other in ("", "game.json", "static/page.html", "static/..%2Fgame.tcss"):
            async with http.get(right[:-32] + other) as answer:
                assert answer.status == 404
        async with http.get(right) as answer:
            assert answer.headers["Referrer-Policy"] == "no-referrer"
            assert right[-32:] not in await answer.text()


async def test_a_websocket_from_another_page_is_refused(path, http):
    async with hosting(path) as host:
        for origin in ("http://other.invalid", "null", "http://127.0.0.1:1", "http://["):
            for socket in (f"seat?version={VERSION}", "tab"):
                with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                    await http.ws_connect(f"{host.link('oda')}/{socket}", origin=origin)
        async with seat_socket(http, host.link("oda"), origin=host.base_urls[0]) as socket:
            assert (await socket.receive_json())["type"] == "welcome"


async def test_behind_a_proxy_links_and_the_pages_origin_are_the_public_ones(path, http):
    async with hosting(path) as host:
        local, port = host.link("oda"), port_of(host)
    async with hosting(path, port=port, public_url="https://games.invalid/samurai") as host:
        assert host.link("oda") == f"https://games.invalid/samurai/{local[-32:]}"
        async with seat_socket(http, local, origin="https://games.invalid") as socket:
            assert (await socket.receive_json())["type"] == "welcome"


async def test_a_link_stays_out_of_logs(path, home, caplog):
    caplog.set_level("DEBUG")
    async with hosting(path) as host, joined(host.link("oda")):
        secret = host.link("oda")[-32:]
        reader, writer = await asyncio.open_connection("127.0.0.1", port_of(host))
        writer.write(f"GET /{secret} NOT HTTP\r\n\r\n".encode())
        assert b" 400 " in await reader.read()
        writer.close()
    assert secret not in caplog.text
    [file] = [file for file in home.rglob("*") if file.is_file() and secret in file.read_text(encoding="utf-8")]
    assert sys.platform == "win32" or stat.S_IMODE(file.stat().st_mode) == 0o600


@pytest.mark.parametrize(("theirs", "advice"), [(VERSION - 1, "Upgrade yours"), (VERSION + 1, "Ask them to upgrade")])
async def test_another_version_is_told_which_side_to_upgrade(path, monkeypatch, theirs, advice):
    async with hosting(path) as host:
        monkeypatch.setattr(connection, "VERSION", theirs)
        monkeypatch.setattr("samurai_tui.net.protocol.VERSION", theirs)
        with pytest.raises(Fault, match=advice):
            await join(host.link("oda"))


@pytest.mark.parametrize(
    "sent", ["", "{", "[]", '{"type": "ask"}', '{"type": "say", "text": 1}', "[" * 4000, b"\xff"], ids=len
)
async def test_a_malformed_guest_is_sent_away_and_the_game_goes_on(path, http, sent):
    async with hosting(path, "oda") as host, joined(host.link("oda")) as guest:
        async with seat_socket(http, host.link("oda")) as socket:
            await (socket.send_str if isinstance(sent, str) else socket.send_bytes)(sent)
            assert (await last_message(socket))["reason"] == "malformed"
        await play_one(guest)


async def test_a_message_that_is_too_large_or_too_many_close_the_connection(path, http):
    async with hosting(path) as host:
        async with seat_socket(http, host.link("oda")) as socket:
            await socket.send_str(" " * (limits.GUEST_MESSAGE_BYTES + 1))
            await last_message(socket)
            assert socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        async with seat_socket(http, host.link("oda")) as socket:
            for _ in range(limits.MESSAGES.burst * 3):
                await socket.send_json({"type": "say", "text": ""})
            assert (await last_message(socket))["reason"] == "too_fast"


@pytest.mark.parametrize(("holder", "most"), [("oda", 6), (WATCHERS, 32)])
async def test_a_full_link_is_refused_at_once_and_the_others_are_not(path, http, holder, most):
    async with hosting(path) as host, AsyncExitStack() as stack:
        for _ in range(most):
            socket = await stack.enter_async_context(seat_socket(http, host.link(holder)))
            assert (await socket.receive_json())["type"] == "welcome"
        with pytest.raises(Fault, match="too many places"):
            await join(host.link(holder), patience=120)
        async with http.ws_connect(f"{host.link(holder)}/tab") as tab:
            assert (await tab.receive_json())["reason"] == "full"
        await stack.enter_async_context(joined(host.link("mori")))


async def test_silent_connections_make_way_and_hold_up_nobody(path, monkeypatch):
    monkeypatch.setattr(limits, "OTHER_SOCKETS", 4)
    async with hosting(path, "oda") as host, joined(host.link("oda")) as early:
        silent = [await asyncio.open_connection("127.0.0.1", port_of(host)) for _ in range(12)]
        async with joined(host.link("oda")) as late:
            await play_one(late)
            await until(lambda: early.room.update == late.room.update)
        await until(lambda: silent[0][0].at_eof() or silent[0][0].exception())
        for _reader, writer in silent:
            writer.close()


async def test_a_guest_who_does_not_read_is_cut_off_and_holds_up_nobody(path, monkeypatch):
    monkeypatch.setattr(limits, "UNSENT_BYTES", 1_000_000)
    async with hosting(path, "oda") as host, joined(host.link("oda")) as guest:
        # As when the system's buffers are full: nothing more to this one socket is ever taken.
        send = aiohttp.web.WebSocketResponse.send_str
        known = set()

        async def stall(socket, text):
            await (send(socket, text) if socket in known else asyncio.Event().wait())

        monkeypatch.setattr(aiohttp.web.WebSocketResponse, "send_str", lambda s, t: (known.add(s), send(s, t))[1])
        await play_one(guest)
        monkeypatch.setattr(aiohttp.web.WebSocketResponse, "send_str", stall)
        stalled = asyncio.create_task(join(host.link(WATCHERS)))
        await until(lambda: guest.room.presence.watchers)
        while guest.room.presence.watchers:
            await play_one(guest)
        with pytest.raises(Fault, match="connection to the host is lost"):
            await stalled


def test_the_networks_addresses_come_from_its_interfaces(monkeypatch):
    interfaces = {
        "lo": ["127.0.0.1", ("::1", 0, 0)],
        "docker0": ["172.17.0.1"],
        "tailscale0": ["100.101.1.2"],
        "eth0": ["169.254.3.4"],
        "wlan0": [("fe80::1", 0, 3), "192.168.1.20"],
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, nice_name=name) for ip in ips])
        for name, ips in interfaces.items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert addresses.reachable_at("0.0.0.0") == ["192.168.1.20", "100.101.1.2", "172.17.0.1"]
    assert addresses.reachable_at("127.0.0.1") == ["127.0.0.1"]
    del adapters[1:]
    assert addresses.reachable_at("0.0.0.0") == ["127.0.0.1"]


@pytest.mark.parametrize("pasted", ["{}", " {}/\n", "<{}>", "Your link: {}.", 'samurai join "{}"', "{}?from=chat"])
@pytest.mark.parametrize("base", ["http://127.0.0.1:7268", "https://games.invalid/samurai", "http://[::1]:80"])
def test_a_link_is_found_in_what_was_pasted(pasted, base):
    link = f"{base}/{'0a' * 16}"
    assert addresses.read_link(pasted.format(link)) == link
