"""A guest in a real browser."""

import json
import signal

import pytest

from tests.net.support import command, host_command, saved_moves

pytest.importorskip("playwright", reason="the browser's tests need Playwright")

from samurai_tui.storage.saves import SaveFile
from tests.net.browser import CHROMIUM, DESKTOP, PHONE, UPRIGHT, Tab, chromium

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the browser's tests need Chromium on PATH")

SOLO = ("--seats", "oda", "--seed", 1, "--rules", "classic", "--port", 0)
INSTANT = (
    """localStorage.getItem("samurai-settings") ?? localStorage.setItem("samurai-settings", '{"pace": "instant"}')"""
)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_tab(browser):
    def open_tab(link, device=DESKTOP, **options):
        context = browser.new_context(**device, **options)
        context.add_init_script(INSTANT)
        return Tab(context, link)

    yield open_tab
    for context in browser.contexts:
        context.close()


def test_a_round_by_keys_and_clicks_goes_on_after_a_reload_and_a_restart(tmp_path, open_tab):
    path = tmp_path / "game.json"
    with host_command(path, *SOLO) as host:
        link = host.links["oda"]
        tab = open_tab(link + "?ping=http://127.0.0.1:9/")
        tab.wait_for("lay an order token")
        tab.until(lambda: not tab.notice and tab.page.title() == "Your turn! - Small Samurai Empires")
        assert tab.screen.columns >= 120 and tab.screen.lines >= 36
        tab.press("3", "Enter")  # with no click first
        tab.until(lambda: saved_moves(path))
        assert saved_moves(path)[0].startswith("place attack")

        tab.page.reload()
        tab.until(lambda: tab.sockets == 2 and "train one Samurai" in tab.text)
        tab.page.mouse.click(*tab.point_at("End turn"))
        tab.wait_for("2 Move ×")
        tab.page.mouse.click(*tab.point_at("2 Move ×"))
        tab.wait_for("Lay Move")
        tab.press("Enter")
        tab.until(lambda: any(move.startswith("place move") for move in saved_moves(path)))

        host.kill()
        tab.until(lambda: "The connection is lost" in tab.notice)
    with host_command(path) as host:
        tab.until(lambda: tab.sockets == 3 and "Kyoto" in tab.text and not tab.notice)

        def in_round_two():
            tab.press("Enter")
            return SaveFile.open(path)[1].view(None).round == 2

        tab.until(in_round_two)
        host.send_signal(signal.SIGTERM)
        tab.until(lambda: "The host has stopped" in tab.notice)
        assert (host.wait(), host.stdout.read(), host.stderr.read()) == (0, "", "")
    assert {request.partition("/")[2].split("/")[1] for request in tab.requests} == {link.split("/")[2]}
    assert (tab.referers, tab.errors) == ({""}, [])


def test_a_phone_held_sideways_has_the_whole_board_its_own_language_and_chat_as_text(tmp_path, open_tab):
    with host_command(tmp_path / "game.json", *SOLO) as host:
        tab = open_tab(host.links["oda"], PHONE, locale="pt-BR")
        tab.wait_for("Planejamento")
        box, button = (tab.page.locator(name).bounding_box() for name in (".xterm-screen", "#keyboard"))
        assert tab.screen.columns >= 80 and tab.screen.lines >= 24
        assert box["x"] + box["width"] <= button["x"] and box["y"] + box["height"] <= PHONE["viewport"]["height"]

        with command("join", host.links["watch"], "--plain") as watcher:
            print("say <img src=x> [b]", file=watcher.stdin, flush=True)
            tab.wait_for("<img src=x> [b]")
        assert not any(request.endswith("/x") for request in tab.requests)

        tab.page.touchscreen.tap(*tab.point_at("o ajustes"))
        tab.wait_for("Idioma")
        tab.press("ArrowRight")
        tab.until(lambda: json.loads(tab.page.evaluate("localStorage['samurai-settings']")).get("language") == "en")
        tab.page.set_viewport_size(UPRIGHT)  # the page reloads itself, for a font that fits
        tab.until(lambda: tab.sockets == 2 and "Planning" in tab.text)
        assert tab.screen.columns >= 80
        tab.press("q")
        tab.until(lambda: tab.page.locator("#notice button").is_visible())
