"""`samurai host` and `samurai join`, as real processes."""

import json
import random
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from samurai_tui import cli
from samurai_tui.commands import join as join_command
from samurai_tui.game.model.events import event_json
from samurai_tui.session.refusals import known_deal_sentence
from samurai_tui.storage.saves import SaveFile
from tests.net.support import PATIENCE, SEED, command, host_command, saved_moves
from tests.support import new_game, play_randomly

NEW = ("--seed", SEED, "--port", 0, "--seats")


def next_line(guest):
    return json.loads(guest.stdout.readline())


def next_offer(guest):
    while not (line := next_line(guest))["view"]["legal"]:
        pass
    return line["view"]["legal"]


def type_line(guest, line):
    print(line, file=guest.stdin, flush=True)


def play_to_the_end(guest):
    chance, lines, moves = random.Random(1), [], []
    for text in guest.stdout:
        lines.append(json.loads(text))
        if legal := lines[-1]["view"]["legal"]:
            moves.append(chance.choice(legal))
            type_line(guest, moves[-1])
    return lines, moves


def test_two_scripts_a_computer_and_a_watcher_go_through_a_whole_game(tmp_path):
    path = tmp_path / "game.json"
    with host_command(path, *NEW, "oda,mori,takeda:novice") as host, ExitStack() as stack:
        assert list(host.links) == ["oda", "mori", "watch"]
        guests = [stack.enter_context(command("join", link, "--json")) for link in host.links.values()]
        with ThreadPoolExecutor() as pool:
            results = dict(zip(host.links, pool.map(play_to_the_end, guests), strict=True))
        assert [(guest.wait(), guest.stderr.read()) for guest in guests] == [(0, "")] * 3
        host.send_signal(signal.SIGTERM)
        assert (host.wait(), host.stdout.read(), host.stderr.read()) == (0, "", known_deal_sentence() + "\n")
    game = SaveFile.open(path)[1]
    events = json.loads(json.dumps([event_json(event) for frame in game.frames for event in frame.entry.events]))
    for house, (lines, moves) in results.items():
        assert moves == [str(ply.move) for ply in game.plies if ply.house == house]
        assert {line["view"]["viewer"] for line in lines} == {None if house == "watch" else house}
        assert [line["view"]["phase"] == "over" for line in lines].index(True) == len(lines) - 1
        assert [event for line in lines for event in line["events"]] == events


def test_a_script_stays_in_step_through_a_refusal_a_restart_and_a_second_device(tmp_path):
    path = tmp_path / "game.json"
    with host_command(path, *NEW, "oda") as host, command("join", host.links["oda"], "--json") as guest:
        legal = next_offer(guest)
        type_line(guest, "x" * 9000)
        assert set(next_line(guest)) == {"error", "reason"}
        host.kill()
        host.wait()
        with host_command(path) as restarted:
            assert restarted.links == host.links
            back = next_line(guest)
            assert (back["events"], back["view"]["legal"]) == ([], [])
            type_line(guest, legal[0])
            late = next_offer(guest)[0]
            assert saved_moves(path)[0] == legal[0]

            with command("join", host.links["oda"], "--json") as other:
                assert next_offer(other)[0] == late
                type_line(other, late)
                following, played = next_offer(other), saved_moves(path)
            type_line(guest, late)
            while "error" not in (line := next_line(guest)):
                assert not line["view"]["legal"]
            assert line["reason"] == "stale"
            assert next_offer(guest) == following
            assert saved_moves(path) == played

            restarted.kill()
            restarted.wait()
            type_line(guest, following[0])  # while the host is away
        with host_command(path):
            next_offer(guest)
            assert saved_moves(path)[len(played)] == following[0]


def test_plain_text_plays_chats_and_tells_who_is_there(tmp_path):
    path = tmp_path / "game.json"
    with host_command(path, *NEW, "oda") as host, command("join", host.links["oda"], "--plain") as guest:
        output, errors = guest.communicate("say hello [b]there\nplace recruit ezo-2\nwho\n", PATIENCE)
        assert (guest.returncode, errors) == (0, "")
    assert saved_moves(path) == ["place recruit ezo-2"]
    for words in ("You play Oda.", "Oda: hello [b]there", "Oda: here, to play."):
        assert words in output


def test_a_late_guest_in_plain_text_hears_the_chat_and_how_to_play_again(tmp_path):
    SaveFile.at(path := tmp_path / "game.json").write(play_randomly(new_game("oda,mori")).record())
    with host_command(path, "--port", 0) as host:
        for house, typed in (("oda", "say well played\nwho\n"), ("mori", "")):
            with command("join", host.links[house], "--plain") as guest:
                output = guest.communicate(typed, PATIENCE)[0]
    assert "Oda: well played" in output and "Type again to ask for another game" in output


def test_a_replaced_link_is_refused_and_the_others_stay(tmp_path, capsys):
    path = tmp_path / "game.json"
    with host_command(path, *NEW, "oda,mori") as first:
        assert all(re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}", link) for link in first.links.values())
        assert cli.main(["host", str(path), "--port", "0"]) == 1
        assert "already being hosted" in capsys.readouterr().err
    with host_command(path, "--new-link", "Mori") as second:
        assert [holder for holder, link in first.links.items() if link != second.links[holder]] == ["mori"]
        assert cli.main(["join", first.links["mori"], "--json"]) == 1
        assert "does not know this link" in capsys.readouterr().err
        port = first.links["oda"].split(":")[2].partition("/")[0]
        assert cli.main(["host", str(tmp_path / "other.json"), "--port", port]) == 1
        assert f"using port {port}" in capsys.readouterr().err


def test_a_computer_stands_in_and_the_seat_stays_a_humans(tmp_path):
    path = tmp_path / "game.json"
    with host_command(path, *NEW, "oda,mori", "--stand-in", "Mori:novice") as host:
        with command("join", host.links["oda"], "--json") as guest:
            for _ in range(4):
                type_line(guest, next_offer(guest)[0])
            next_offer(guest)
        game = SaveFile.open(path)[1]
        assert game.assisted and "mori" in {ply.house for ply in game.plies}
        assert game.setup.humans == ("oda", "mori")


def test_a_script_gives_up_on_a_host_that_stays_away(tmp_path, monkeypatch, capsys):
    with host_command(tmp_path / "game.json", *NEW, "oda,mori") as host:
        pass
    assert join_command.PATIENCE == 120
    monkeypatch.setattr(join_command, "PATIENCE", 0.2)
    assert cli.main(["join", host.links["oda"], "--json"]) == 1
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("No game answers at 127.0.0.1")) == ("", 2)
    assert host.links["oda"][-32:] not in printed.err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["join", "oda", "--plain"], "not a link"),
        (["join", "ftp://127.0.0.1/abc", "--plain"], "not a link"),
        (["join", "http://127.0.0.1:1/abc"], "add --plain"),
        (["host", "game.json", "--stand-in", "oda:human"], "no player human"),
        (["host", "game.json", "--public-url", "example"], "not a web address"),
        (["host", "game.json", "--cert", "none.pem", "--key", "none.pem"], "none.pem cannot be opened"),
        (["host", "game.json", "--cert", __file__, "--key", __file__], "not a certificate"),
    ],
)
def test_a_bad_command_line_is_refused_with_its_cause(words, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert cli.main(words) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "game.json").exists()


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl, to make a certificate")
def test_tls_needs_a_certificate_that_the_guest_trusts(tmp_path, monkeypatch, capsys):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=samurai -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*making.split(), "-out", cert, "-keyout", key], check=True, capture_output=True)
    with host_command(tmp_path / "game.json", *NEW, "oda", "--cert", cert, "--key", key) as host:
        assert host.links["oda"].startswith("https://")
        assert cli.main(["join", host.links["oda"], "--json"]) == 1
        assert "is not trusted" in capsys.readouterr().err
        monkeypatch.setenv("SSL_CERT_FILE", str(cert))
        with command("join", host.links["oda"], "--json") as guest:
            assert next_offer(guest)


def test_a_game_at_one_keyboard_imports_no_network_library():
    code = "import sys, samurai_tui.commands.play, samurai_tui.ui.app, samurai_tui.ui.table.screen; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "textual" in modules
    assert not {"aiohttp", "jinja2", "ifaddr"} & {*modules}
