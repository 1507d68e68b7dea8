"""Runs the Windows build under Wine: a solo game on the screens, then a hosted round with reset connections.

    python -m scripts.wine FOLDER

It is run by hand, on Linux, with the test extra, `wine`, `ld` (binutils) and `micromamba`. FOLDER, outside the
repository, keeps Windows Python and Wine's prefix for the next run. Wine's console garbles escape sequences, so this
shows that the screens run, and not how they look.
"""

import argparse
import asyncio
import json
import os
import random
import shutil
import socket
import struct
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from samurai_tui.storage.saves import SaveFile
from tests.net.support import joined, until
from tests.terminal import ENTER, Terminal

ROOT = Path(__file__).resolve().parent.parent
PYTHON = "3.12"
GAME = ("wine", "winpy/python.exe", "-m", "samurai_tui")
RESETS = 30
SOLO_SECONDS = 900


def run(*words):
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL)


def build(folder):
    """Windows Python, with this checkout's wheel in it."""
    python, pip = folder / "winpy", (sys.executable, "-m", "pip", "--quiet")
    if not python.exists():
        channel = ("--override-channels", "-c", "conda-forge")
        run("micromamba", "create", "-y", "-p", python, "--platform", "win-64", *channel, f"python={PYTHON}")
    shutil.rmtree("wheels", ignore_errors=True)
    run(*pip, "wheel", "--no-deps", "-w", "wheels", ROOT)
    for_windows = ("--platform", "win_amd64", "--python-version", PYTHON, "--only-binary=:all:")
    target = ("--target", python / "Lib" / "site-packages", "--upgrade", "--no-compile")
    run(*pip, "install", *target, *for_windows, *Path("wheels").iterdir(), "colorama")
    # Wine 8 lacks a DLL that pydantic_core needs, and with `_wmi`, platform.system() aborts it.
    Path("b.def").write_text("LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    run("ld", "-m", "i386pep", "--shared", "-e", "0", "-o", python / "bcryptprimitives.dll", "b.def")
    (python / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)


def set_up_wine(folder):
    here = "Z:" + str(folder).replace("/", "\\")
    os.environ.update(
        WINEPREFIX=str(folder / "prefix"),
        WINEDEBUG="-all",
        WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe=",
        WINEPATH=rf"{here}\winpy;{here}\winpy\Library\bin",
        SAMURAI_HOME=rf"{here}\home",
        LANG="C.UTF-8",
    )
    if not (folder / "prefix").exists():
        run("wineboot", "-i")
        run("wine", "winecfg", "-v", "win10")
    shutil.rmtree("home", ignore_errors=True)
    Path("home/settings").mkdir(parents=True)
    Path("home/settings/settings.json").write_text('{"pace": "instant"}')


def solo_game():
    """Enter alone plays a game. The save says when it is over."""
    deadline, game = time.monotonic() + SOLO_SECONDS, None
    with Terminal(*GAME, "play", "--seed", 1, code="import os, sys; os.execvp(sys.argv[1], sys.argv[1:])") as terminal:
        while not (game and game.over):
            assert terminal.process.poll() is None and time.monotonic() < deadline, terminal.text
            while terminal.read(0.7):  # a key that follows another too closely is taken for a held one
                pass
            terminal.send(ENTER)
            game = next((SaveFile.open(path)[1] for path in Path("home").glob("*.json")), None)
    assert not Path("home/log").exists(), "see home/log"
    print(f"A solo game on the screens: {len(game.plies)} moves, played to its end and saved.")


@contextmanager
def windows_command(*words):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*GAME, *words], **pipes, text=True, bufsize=1) as process:
        try:
            yield process
        finally:
            process.kill()


def reset_connection(link):
    with socket.create_connection(("127.0.0.1", urlsplit(link).port)) as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def play_first_round(script):
    for line in script.stdout:
        view = json.loads(line)["view"]
        if view["round"] == 2:
            return
        if view["legal"]:
            print(view["legal"][0], file=script.stdin, flush=True)
    raise AssertionError(script.stderr.read())


async def hosted_round():
    """Oda is a script under Wine too. Mori joins from Linux, after the resets."""
    chance = random.Random(1)
    with ExitStack() as stack:
        words = ("host", "home/friday.json", "--json")
        host = stack.enter_context(windows_command(*words, "--seats", "oda,mori", "--port", "0"))
        links = json.loads(host.stdout.readline())["links"]
        script = stack.enter_context(windows_command("join", links["oda"], "--json"))
        playing = asyncio.create_task(asyncio.to_thread(play_first_round, script))
        for _ in range(RESETS):
            reset_connection(links["mori"])
        async with joined(links["mori"]) as guest:
            while True:
                await until(lambda: guest.room.update.legal or guest.room.update.view.round == 2)
                if (update := guest.room.update).view.round == 2:
                    break
                reset_connection(links["mori"])
                assert await guest.send(update.request("move", chance.choice(update.legal))) is None
        await playing
        with windows_command("do", "home/friday.json", "done") as writer:
            assert links["oda"] in writer.stderr.read()
        host.kill()
        assert not (errors := host.stderr.read()), errors
        assert len(SaveFile.open(Path("home/friday.json"))[1].plies) == update.moves_played
        assert json.loads(stack.enter_context(windows_command(*words)).stdout.readline())["links"] == links
    print(
        f"A hosted round with two guests: {update.moves_played} moves, through more than {RESETS} reset connections. "
        "A second writer was refused, and after a kill the links were the same."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    (folder := parser.parse_args().folder.resolve()).mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    build(folder)
    set_up_wine(folder)
    try:
        solo_game()
        asyncio.run(hosted_round())
    finally:
        subprocess.run(["wineserver", "--kill"], check=False)  # only what runs in this prefix


if __name__ == "__main__":
    main()
