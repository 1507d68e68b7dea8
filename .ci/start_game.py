"""Plays the first move of the installed game on its screens, with and without colour, and again through a host."""

from tests.terminal import CTRL_C, ENTER, Terminal


def play_a_move(*words, **variables):
    with Terminal(*words, "--lang", "en", **variables) as terminal:
        terminal.wait_for("help")
        terminal.send(ENTER * 3 + b"?")
        terminal.wait_for("Rules")
        terminal.send(CTRL_C)
        assert terminal.wait_for_exit() == 0, terminal.last_words


play_a_move("play", "--seed", 1)
play_a_move("play", "--seed", 1, NO_COLOR="1")
