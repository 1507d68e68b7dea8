"""Plays the first move of the installed game on its screens, with and without colour, and again through a host."""

import json
import subprocess

from samurai_tui.storage.settings import change_settings
from tests.terminal import CTRL_C, ENTER, Terminal


def play_a_move(*words, **variables):
    with Terminal(*words, **variables) as terminal:
        terminal.wait_for("lay an order token")
        terminal.send(ENTER * 2)
        terminal.wait_for("train one Samurai")
        terminal.send(b"?")
        terminal.wait_for("Legend")
        terminal.send(CTRL_C)
        assert terminal.wait_for_exit() == 0, terminal.last_words


change_settings(language="en", pace="instant")
play_a_move("play", "--seed", 1)
play_a_move("play", "--seed", 1, NO_COLOR="1")
with subprocess.Popen(["samurai", "host", "hosted.json", "--seed", "1", "--json"], stdout=subprocess.PIPE) as host:
    try:
        play_a_move("join", json.loads(host.stdout.readline())["links"]["oda"])
    finally:
        host.terminate()
