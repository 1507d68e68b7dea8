"""Hosting and joining on the screens."""

import shutil
import socket
from functools import partial
from types import SimpleNamespace

import pytest
from textual.events import Paste

from samurai_tui.net import addresses
from samurai_tui.net.client import join
from samurai_tui.net.listening import Listener
from samurai_tui.storage import recent
from samurai_tui.storage.links import WATCHERS, joined_games
from samurai_tui.ui.app import SamuraiApp
from samurai_tui.ui.online.table import OnlineTableScreen
from tests.net.support import failing, hosting, joined, play_one, port_of, saved_moves, until
from tests.ui.driving import at_page, playing


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@pytest.fixture(autouse=True)
def addresses_asked(monkeypatch):
    """Whatever address the screens ask for, the host listens on loopback, and never on the default port."""
    asked, listen = [], Listener.listen

    def on_loopback(self, address, port, tls=None):
        asked.append(address)
        return listen(self, "127.0.0.1", 0 if port == 7268 else port, tls)

    monkeypatch.setattr(Listener, "listen", on_loopback)
    return asked


def game_info(player):
    return next(screen for screen in player.app.screen_stack if isinstance(screen, OnlineTableScreen))


async def as_guest(link):
    table = partial(OnlineTableScreen.for_guest, await join(link))
    return lambda app: app.open_table(table)


async def test_the_host_invites_looks_after_a_seat_and_goes_on_later_with_the_same_links():
    async with playing(start=at_page("host")) as player:
        await player.choose("new", "start", "start")
        await player.until(lambda: player.page == "Players")
        host = game_info(player).host
        own, friend = host.session.setup.humans
        assert host.link(friend) in player.text and host.link(WATCHERS) in player.text
        assert host.link(own) not in player.text
        assert "away" in player.lines[player.find(friend.title())[1]]

        async with joined(host.link(friend)) as guest:
            guest.say("[red]hello")
            await player.until(lambda: f"{friend.title()}: [red]hello" in player.text)
            assert "here" in player.lines[player.find(friend.title())[1]]
            await player.press("comma", "h", "i", "enter")
            await until(lambda: guest.room.chat[-1].text == "hi")

            await player.choose(friend, "Copy the link")
            assert player.app.clipboard == guest.link and guest.link in player.text
            await player.press("enter")
            await player.choose(friend, "Let a computer play", "Novice")
            await until(lambda: guest.room.update.stand_ins == {friend: "novice"})
            await player.choose(friend, "Give the seat back")
            await until(lambda: not guest.room.update.stand_ins)
            await player.choose(friend, "Replace the link", "Replace the link")
            assert "replaced" in str(await guest.task)

        async with joined(link := host.link(friend)) as guest:
            await player.press("escape")
            await player.until(lambda: "F2" in player.text or "chat" in player.text)
            await player.press("m")
            await player.choose("Main menu")
            assert "Stop hosting?" in player.text
            await player.choose("Stop hosting")
            await until(lambda: guest.room.disconnected)

            await player.do(player.app.open_page, "host")
            await player.choose("save-0", "start")
            await player.until(lambda: player.page == "Players" and not guest.room.disconnected)
            assert link in player.text


async def test_my_network_listens_on_every_address_and_links_name_the_machines_own(monkeypatch, addresses_asked):
    adapters = [
        SimpleNamespace(nice_name="net", ips=[SimpleNamespace(ip=ip, nice_name="net")])
        for ip in ("192.168.1.20", "100.64.0.7")
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    async with playing(start=at_page("host")) as player:
        await player.choose("new", "start", "where")
        assert "My network" in player.text and "192.168.1.20" in player.text
        await player.choose("start")
        await player.until(lambda: player.page == "Players")
        assert addresses_asked[0] == "0.0.0.0"
        assert player.text.count("http://192.168.1.20:") == 3
        await player.choose("address")
        assert player.text.count("http://100.64.0.7:") == 3


async def test_a_pasted_link_is_joined_and_remembered_and_a_wrong_one_explained(path):
    async with hosting(path) as host, playing(start=at_page("join")) as player:
        player.app.post_message(Paste(host.link("mori")[:-1]))
        await player.until(lambda: "does not know this link" in player.text)
        await player.press("enter", "enter")
        player.app.post_message(Paste(f" {host.link('mori')}\n"))
        await player.press("enter")
        await player.until(lambda: player.page == "OnlineTable")
        assert [(game.link, game.houses) for game in joined_games()] == [(host.link("mori"), "Mori")]

        host.replace_link("mori")
        await player.until(lambda: "has replaced this link" in player.text)
        await player.press("enter")
        await player.until(lambda: player.page == "Title")
        await player.do(player.app.open_page, "join")
        await player.press("down", "x")
        assert not joined_games()


async def test_a_guest_is_called_to_its_turn_and_selects_without_asking_the_host(path, monkeypatch):
    async with hosting(path, hints=True) as host:
        first = host.session.referee.game.to_act
        second = next(house for house in host.session.setup.humans if house != first)
        rings, titles = [], []
        monkeypatch.setattr(SamuraiApp, "bell", lambda app: rings.append(True))
        async with playing(start=await as_guest(host.link(second))) as player:
            monkeypatch.setattr(player.app, "set_window_title", titles.append)
            await player.until(lambda: f"{first.title()} is away" in player.text)
            async with joined(host.link(first)) as other:
                await other.send(other.room.update.request("hint"))
                await player.until(lambda: f"{first.title()} has asked for a hint." in player.text)
                assert titles[-1] == f"Waiting for {first.title()} - Small Samurai Empires"
                await play_one(other)
                await player.until(lambda: rings and "pick a Destiny card" in player.text)
            assert (len(rings), titles[-1]) == (1, "Your turn! - Small Samurai Empires")

            client, sent = game_info(player).client, []
            with monkeypatch.context() as patch:
                patch.setattr(client, "send", sent.append)
                await player.press("right", "left", "down", "i", "escape", "f", "escape")
            assert not sent
            await player.press("enter")
            assert len(saved_moves(path)) == 2


async def test_another_port_is_offered_and_the_forecast_can_be_turned_off(home):
    home.mkdir()
    async with hosting(home / "friday.json") as host:
        port, secret = port_of(host), host.link("mori")[-32:]
    with socket.create_server(("127.0.0.1", port)):
        async with playing(start=at_page("host")) as player:
            await player.choose("save-0", "forecast", "start")
            await player.until(lambda: "Use port" in player.text)
            await player.press("enter")
            await player.until(lambda: player.page == "Players")
            host = game_info(player).host
            assert port_of(host) != port and f"{port_of(host)}/{secret}" in player.text
            async with joined(host.link("mori")) as guest:
                assert not guest.info.forecast


async def test_an_older_copy_offers_the_newer(home, tmp_path):
    home.mkdir()
    async with hosting(newer := tmp_path / "newer.json") as host:
        shutil.copy(newer, home / "older.json")
        await play_one(host.client(["oda"]), host.client(["mori"]))
    recent.forget(newer)
    async with playing(start=at_page("host")) as player:
        await player.choose("save-0", "start")
        await player.until(lambda: "Host that one" in player.text)
        await player.choose("Host that one")
        await player.until(lambda: player.page == "Players")
        assert game_info(player).host.session.saving.path == newer


async def test_a_host_who_cannot_save_is_offered_another_place_and_a_name_is_given(tmp_path):
    async with playing(start=at_page("host")) as player:
        await player.choose("new", "start", "start")
        await player.until(lambda: player.page == "Players")
        host = game_info(player).host
        async with joined(host.link(WATCHERS)) as watcher:
            with failing(host.session.saving.path):
                await player.choose("name")
                await player.press(*"Ana", "enter")
                await player.until(lambda: "could not be saved" in player.text)
                await player.choose("Wait and try again", "elsewhere")
                player.app.screen.field.value = str(tmp_path / "elsewhere.json")
                await player.press("enter")
                await until(lambda: watcher.room.update.names)
            assert (watcher.room.update.paused, *watcher.room.update.names.values()) == (None, "Ana")
        assert '"Ana"' in (tmp_path / "elsewhere.json").read_text(encoding="utf-8")
