"""Links belong to the game, and a hosted game has one writer."""

import hashlib
import json
import os
import shutil
import time
from types import SimpleNamespace

import pytest

from samurai_tui import cli
from samurai_tui.faults import Fault
from samurai_tui.net.addresses import read_link
from samurai_tui.net.host import Host, HostOptions
from samurai_tui.session.opening import new_session, open_session
from samurai_tui.session.session import Session
from samurai_tui.storage import links
from samurai_tui.storage.copies import Superseded, refuse_if_superseded
from samurai_tui.storage.library import rename_save
from samurai_tui.storage.links import WATCHERS, Hosted, joined_games, last_hosting
from samurai_tui.storage.saves import SaveConflict, SaveFile
from samurai_tui.text.language import explain
from samurai_tui.web.site import routes
from tests.net.support import SEED, host_command, hosting, joined, play_one, saved_moves
from tests.support import FIXTURES, given_rules, make_setup, new_game, play_randomly

FIRST_FORM = FIXTURES / "first_links"  # as the release left them, after `host --json` had printed `printed.json`


@pytest.fixture
def path(tmp_path):
    return tmp_path / "friday.json"


def secrets(host):
    return {holder: host.link(holder)[-32:] for holder in (*host.session.setup.humans, WATCHERS)}


async def secrets_of(path, seats="oda,mori", moves=0):
    async with hosting(path, seats) as host:
        await play(host, moves)
        return secrets(host)


async def play(host, moves):
    players = [host.client([house]) for house in host.session.setup.humans]
    for _ in range(moves):
        await play_one(*players)


async def newer_than(path):
    with pytest.raises(Superseded) as refusal:
        await secrets_of(path)
    assert str(refusal.value.newer) in str(refusal.value)
    return refusal.value.newer


def play_here(path, moves):
    file, game = SaveFile.open(path)
    wanted = len(game.plies) + moves
    file.write(play_randomly(game, lambda game: len(game.plies) >= wanted, seed=5).record())


# Links


async def test_links_follow_a_move_a_rename_and_a_save_under_another_name(path, tmp_path):
    first = await secrets_of(path, moves=1)
    assert len(set(first.values())) == 3
    (tmp_path / "other").mkdir()
    moved = path.rename(tmp_path / "other" / "moved.json")
    assert await secrets_of(moved) == first
    renamed = rename_save(moved, "Saturday")
    assert await secrets_of(renamed) == first
    async with hosting(renamed) as host:
        host.session.save_as("Sunday")
        await play(host, 6)
        with pytest.raises(Superseded):  # already, so a kill now would lose nothing
            refuse_if_superseded(renamed)
        assert last_hosting(host.session.game_id).secrets == first
    assert await secrets_of(await newer_than(renamed)) == first
    assert len(saved_moves(tmp_path / "home" / "sunday.json")) == 7


async def test_another_game_at_the_same_path_with_the_same_seed_has_other_links_and_takes_none(path, tmp_path):
    first = await secrets_of(path)
    away = path.rename(tmp_path / "away.json")
    assert not set(first.values()) & set((await secrets_of(path)).values())
    new_session(given_rules(), make_setup("oda,mori,takeda", SEED), SaveFile.at(path, overwrite=True))
    assert not set(first.values()) & set((await secrets_of(path)).values())
    assert await secrets_of(away) == first


async def test_the_id_opens_no_seat_and_a_fork_has_its_own(path):
    async with hosting(path) as host:
        assert host.holder(host.session.game_id) is None
    game = new_game()
    assert len({game.id, game.fork(0).id, game.redealt(2).id, new_game().id}) == 4


async def test_a_save_that_is_moved_while_hosted_is_written_again_and_the_moved_one_names_it(path, tmp_path):
    async with hosting(path) as host:
        await play(host, 4)
        moved = path.rename(tmp_path / "moved.json")
        await play(host, 2)
        [notice] = host.session.take_notices()
        assert f"{path} was moved or deleted" in str(notice)
    assert await newer_than(moved) == path


async def test_a_stale_copy_is_never_served_unasked_wherever_the_latest_has_gone(path, tmp_path):
    async with hosting(path) as host:
        first = secrets(host)
        await play(host, 4)
        stale = path.rename(tmp_path / "stale.json")
        await play(host, 4)
    latest = path.rename(tmp_path / "renamed.json")
    assert await newer_than(stale) == latest
    assert str(latest) in str(*open_session(stale).take_notices())
    assert not open_session(latest).take_notices()

    (tmp_path / "far").mkdir()
    latest = latest.rename(tmp_path / "far" / "away.json")
    for copy in (stale, shutil.copy(stale, path)):
        with pytest.raises(Superseded, match="lacks move 8, the last that was hosted"):
            await secrets_of(copy)
    assert await secrets_of(latest) == first
    async with hosting(stale, anyway=True) as host:
        assert (secrets(host), len(host.session.record().moves)) == (first, 4)


async def test_a_turn_that_is_undone_at_one_keyboard_leaves_the_hosted_file_the_latest(path, monkeypatch):
    monkeypatch.setattr(links, "time", SimpleNamespace(time=lambda: time.time() - 60))
    async with hosting(path, "oda") as host:
        update = (player := host.client(["oda"])).room.update
        await player.send(update.request("move", update.legal[0], hold=True))
        first = secrets(host)
    file, game = SaveFile.open(path)
    game.undo()
    file.write(game.record())
    assert await secrets_of(path) == first


async def test_of_two_copies_the_one_that_plays_on_is_newer_and_otherwise_the_hosted_one(path, tmp_path):
    first = await secrets_of(path, moves=2)
    copy = shutil.copy(path, tmp_path / "copy.json")
    assert await secrets_of(copy) == first
    play_here(path, 3)
    assert await newer_than(copy) == path
    await secrets_of(path)
    play_here(copy, 1)
    assert await newer_than(copy) == path
    file, game = SaveFile.open(copy)
    game.play(next(move for move in game.legal if str(move) != saved_moves(path)[3]))
    file.write(play_randomly(game, lambda game: len(game.plies) > 20).record())
    assert await newer_than(copy) == path
    assert await secrets_of(path) == first

    assert Session.forked(copy, records=False).record().assisted
    assert not set(first.values()) & set((await secrets_of(copy)).values())


async def test_links_and_the_hold_are_put_back_if_their_folder_is_deleted(path, home):
    async with hosting(path) as host:
        first = secrets(host)
        shutil.rmtree(home / "settings")
        await play(host, 1)
        with pytest.raises(Hosted):
            open_session(path)
    assert await secrets_of(path) == first


@pytest.mark.skipif(os.name == "nt", reason="a file's name is always Unicode there")
async def test_a_file_whose_name_is_not_utf8_keeps_its_links(tmp_path):
    path = tmp_path / os.fsdecode(b"s\xe1bado.json")
    assert await secrets_of(path) == await secrets_of(path)


# Links in their first form


@pytest.fixture
def first_form(path, home):
    """Puts the save and its links where the release kept them, and gives the secrets that it printed."""
    folder = home / "settings" / "links"
    folder.mkdir(parents=True)
    shutil.copy(FIRST_FORM / "friday.json", path)
    shutil.copy(FIRST_FORM / "joined.json", folder)
    shutil.copy(FIRST_FORM / "hosted.json", folder / f"{hashlib.sha256(bytes(path)).hexdigest()[:24]}.json")
    printed = json.loads((FIRST_FORM / "printed.json").read_bytes())
    return {holder: link[-32:] for holder, link in (printed["links"] | {WATCHERS: printed["watch"]}).items()}


def save_under_a_name(path):
    (session := open_session(path)).save_as("Saturday")
    return session.saving.path


@pytest.mark.parametrize(
    "first_use",
    [
        lambda path: path,
        lambda path: play_here(path, 1) or path,
        lambda path: rename_save(path, "x"),
        save_under_a_name,
    ],
    ids=["hosted", "played", "renamed", "saved-as"],
)
async def test_released_links_keep_working_whatever_first_writes_their_save(first_form, path, tmp_path, first_use):
    assert await secrets_of(written := first_use(path)) == first_form
    assert await secrets_of(written.rename(tmp_path / "moved.json")) == first_form


async def test_a_released_save_keeps_its_links_when_a_copy_is_saved_first_or_a_backup_is_put_back(first_form, path):
    backup = path.read_bytes()
    save_under_a_name(path)
    assert await secrets_of(path) == first_form
    async with hosting(path) as host:
        await play(host, 1)
        host.replace_link("oda")
        links = secrets(host)
    path.write_bytes(backup)
    with pytest.raises(Superseded):
        await secrets_of(path)
    async with hosting(path, anyway=True) as host:
        assert secrets(host) == links != first_form


async def test_a_fork_of_a_released_save_has_other_links(first_form, path):
    Session.forked(path, records=False)
    assert not set(first_form.values()) & set((await secrets_of(path)).values())


def test_released_links_keep_their_port_and_joined_ones_are_remembered(first_form, path):
    printed = json.loads((FIRST_FORM / "printed.json").read_bytes())
    file, game = SaveFile.open(path)
    assert f":{file.hold(game.record()).kept.port}/" in printed["watch"]
    file.release()
    assert [(game.link, game.houses) for game in joined_games()] == [(printed["links"]["mori"], "Mori")]


async def test_released_links_do_not_open_a_new_game_with_the_same_path_and_seed(first_form, path):
    new_session(given_rules(), open_session(path).setup, SaveFile.at(path, overwrite=True))
    assert not set(first_form.values()) & set((await secrets_of(path)).values())


# One writer


async def test_others_are_told_where_a_game_is_hosted_and_offered_their_seats(path, tmp_path):
    await secrets_of(path)
    early, game = SaveFile.open(path)
    async with hosting(path) as host:
        before, copy = path.read_bytes(), shutil.copy(path, tmp_path / "copy.json")
        for write in (
            lambda: open_session(path),
            lambda: open_session(copy),
            lambda: early.write(game.record()),
            lambda: rename_save(path, "Saturday"),
            lambda: SaveFile.at(path, overwrite=True).write(new_game().record()),
            lambda: Session.forked(path, records=False),
        ):
            with pytest.raises(Hosted) as refusal:
                write()
            assert refusal.value.seats == (("Oda", host.link("oda")), ("Mori", host.link("mori")))
            assert str(path) in str(refusal.value.notice) and host.base_urls[0] in str(refusal.value.notice)
            assert host.link("oda") not in str(refusal.value.notice)
        assert path.read_bytes() == before
        await play(host, 1)
    assert len(open_session(path).record().moves) == 1


async def test_a_program_with_other_settings_is_told_too_and_nothing_is_left_beside_the_save(path, tmp_path):
    async with hosting(path) as host:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("SAMURAI_HOME", str(tmp_path / "other"))
            for write in (lambda: open_session(path), lambda: play_here(path, 1)):
                with pytest.raises(Hosted) as refusal:
                    write()
                assert explain(refusal.value).splitlines()[1:] == [
                    f"  Oda: {host.link('oda')}",
                    f"  Mori: {host.link('mori')}",
                ]
    assert not list(tmp_path.glob(".*"))


async def test_a_released_save_that_was_open_before_it_was_hosted_is_told_where(first_form, path):
    early, game = SaveFile.open(path)
    async with hosting(path):
        with pytest.raises(Hosted):
            early.write(game.record())


async def test_a_released_save_that_was_moved_is_said_to_have_new_links(first_form, path, tmp_path):
    for file, are_new in ((shutil.copy(path, tmp_path / "moved.json"), True), (path, False)):
        async with hosting(file) as host:
            assert host.has_new_links == are_new


def test_show_reads_a_hosted_game_and_the_hold_ends_when_the_host_dies(path, capsys):
    with host_command(path, "--seats", "oda,mori", "--port", 0) as host:
        assert cli.main(["show", str(path)]) == 0
        assert cli.main(["do", str(path), "destiny kinai"]) == 1
        assert host.links["mori"] in capsys.readouterr().err
    open_session(path).save()


async def test_a_game_that_was_played_on_since_it_was_opened_is_not_hosted_from_the_old_position(path):
    await secrets_of(path)
    host = Host(open_session(path), HostOptions(port=0), routes)
    play_here(path, 2)
    with pytest.raises(SaveConflict):
        await host.start()
    assert len(open_session(path).record().moves) == 2


async def test_what_another_program_puts_in_the_hosts_file_is_kept_aside(path):
    async with hosting(path, "oda") as host, joined(host.link("oda")) as guest:
        path.write_text("a program that knows no hold")
        await play_one(guest)
        assert "kept as friday-changed.json" in str(*host.session.take_notices())
    assert (len(saved_moves(path)), path.with_stem("friday-changed").read_text()) == (1, "a program that knows no hold")


def test_opening_a_game_writes_nothing(path):
    shutil.copy(FIXTURES / "format_1" / "saves" / "turn-held-planning.json", path)
    before, session = path.read_bytes(), open_session(path)
    session.run_on()
    assert session.save_before_exit() is None and path.read_bytes() == before


# What the host is told


def test_the_host_is_told_that_a_game_is_new_or_its_deal_known_or_its_file_old(path, tmp_path, capsys):
    def told(*words):
        with host_command(*words, "--port", 0) as host:
            host.terminate()
            return host.stderr.read()

    assert told(path) == f"There was no {path}, so this is a new game, with new links.\n"
    assert "known deal" in told(tmp_path / "chosen.json", "--seed", SEED)
    assert "known deal" in told(tmp_path / "chosen.json")
    copy = shutil.copy(path, tmp_path / "copy.json")
    play_here(path, 1)
    assert cli.main(["host", str(copy), "--port", "0"]) == 1
    assert f"Its latest move is in {path}" in capsys.readouterr().err


@pytest.mark.parametrize(("seed", "known"), [(42, True), (-42, True), (SEED, False)])
async def test_the_table_is_told_of_a_seed_that_can_be_guessed(path, seed, known):
    async with hosting(path, seed=seed) as host, joined(host.link(WATCHERS)) as watcher:
        assert watcher.info.known_deal == host.client(["oda"]).info.known_deal == known


def test_the_games_link_is_found_among_other_addresses():
    link = f"http://192.168.1.20:7268/{'0a' * 16}"
    assert read_link(f"Rules: https://example.org/rules/samurai\nYour seat: {link}. See you!") == link
    with pytest.raises(Fault, match="not a link"):
        read_link("see you on Friday")
