"""Signals, locales and failing outputs, with the real program. POSIX only."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from samurai_tui.storage.files.folders import log_path, saves_folder
from samurai_tui.storage.saves import SaveFile
from tests.commands.running import started

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and pseudo-terminals")
SAMURAI = [sys.executable, "-m", "samurai_tui"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}

# Each of these sends the signal while a module is being imported, at a place where Python treats it differently.
PLACES = {
    "in an import": "send()",
    "in a finalizer": "type('', (), dict(__del__=send))(); time.sleep(30); print('missed')",
    "in making a class": "type('', (), dict(x=type('', (), dict(__set_name__=send))()))",
}
START_UP = """
import os, sys, time
from samurai_tui.cli import main
def send(*_):
    os.kill(os.getpid(), {signal})
class Finder:
    def find_spec(self, name, *_):
        if name == {module!r}:
            sys.meta_path.remove(self)
            {place}
sys.meta_path.insert(0, Finder())
sys.exit(main([]))
"""


@pytest.mark.parametrize(
    ("number", "module", "place"),
    [
        (signal.SIGINT, "samurai_tui.signals", "in an import"),
        (signal.SIGTERM, "samurai_tui.cli.program", "in an import"),
        (signal.SIGINT, "samurai_tui.cli.program", "in a finalizer"),
        (signal.SIGINT, "textual", "in making a class"),
        (signal.SIGTERM, "textual", "in a finalizer"),
    ],
)
def test_a_signal_during_start_up_is_a_quiet_exit(number, module, place):
    from tests.terminal import Terminal

    with Terminal(code=START_UP.format(module=module, place=PLACES[place], signal=int(number))) as terminal:
        assert (terminal.wait_for_exit(), terminal.output, log_path().exists()) == (128 + number, b"", False)


@pytest.mark.parametrize("words", [[], ["play"]])
def test_a_dumb_terminal_is_pointed_to_the_plain_text_game(words):
    from tests.terminal import Terminal

    with Terminal(*words, TERM="dumb") as terminal:
        assert (terminal.wait_for_exit(), b"\x1b" in terminal.output) == (1, False)
        assert b"TERM is dumb" in terminal.output and b"samurai do FILE -" in terminal.output


def test_the_menu_starts_without_click_or_the_rules():
    code = """if True:
        import sys, types
        sys.modules["samurai_tui.ui.launch"] = types.SimpleNamespace(run=lambda **display: 0)
        from samurai_tui.cli import main
        sys.exit(main([]) or sorted({"click", "pydantic", "samurai_tui.game"} & {*sys.modules}) or 0)
    """
    environment = os.environ | {"TEXTUAL_DRIVER": "needs.no:terminal"}
    done = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_dialogue_quietly_while_it_waits_for_a_line(number, tmp_path):
    path = started(tmp_path)
    with subprocess.Popen([*SAMURAI, "do", path, "-"], **PIPES) as process:
        os.write(process.stdin.fileno(), b"place attack kinai-1\n")
        next(line for line in process.stdout if b"End turn" in line)
        process.send_signal(number)
        assert (process.wait(60), process.stderr.read()) == (128 + number, b"")
    assert len(SaveFile.open(path)[1].plies) == 1


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_the_workers_of_a_simulation_end_with_it(number):
    # Left alone, each worker would play on for ever. It says when it has begun.
    code = """if True:
        import sys
        from samurai_tui import cli
        from samurai_tui.players import simulation
        from tests.cli.test_real_program import play_for_ever
        simulation.play_batch = play_for_ever
        sys.exit(cli.main(["simulate", "--games", "8", "--jobs", "2"]))
    """
    with subprocess.Popen([sys.executable, "-c", code], cwd=Path(__file__).parents[2], **PIPES) as process:
        assert [process.stdout.readline() for _ in range(2)] == [b"playing\n"] * 2
        process.send_signal(number)
        # The workers share the pipes, which end only when they all have.
        _, err = process.communicate(timeout=60)
    if number == signal.SIGTERM:
        assert (process.returncode, err) == (143, b"Stopped after 0 of 8 games.\n")


def play_for_ever(*_):
    os.write(1, b"playing\n")
    while True:
        signal.pause()


def test_a_locale_that_is_not_utf8_is_read_and_written_with_its_accents(tmp_path):
    words = [*SAMURAI, "do", started(tmp_path), "-"]
    typed = "opções\nsalvar ação\nprévia 1\n".encode("cp1252")
    environment = os.environ | {"LANG": "pt_BR.CP1252", "PYTHONIOENCODING": "cp1252"}  # as Python finds on Windows
    done = subprocess.run(words, env=environment, input=typed, capture_output=True, check=True)
    out = done.stdout.decode("cp1252")
    assert (done.stderr, out.count("1. Recrutar"), "número de uma opção" in out) == (b"", 2, True)
    assert "ação" in [SaveFile.open(path)[0].name for path in saves_folder().glob("a*.json")]


@pytest.mark.parametrize(("output", "status"), [("pipe", 141), ("/dev/full", 1)])
def test_every_command_ends_as_documented_when_its_output_fails(output, status, tmp_path):
    if output != "pipe" and not Path(output).exists():
        pytest.skip("needs a full disk")
    code = """if True:
        import os, sys
        from samurai_tui.cli import main
        game, output = sys.argv[1:]
        lines = ["--help", "--version", "rules", "lessons", "lessons 1", "show G", "show G --json"]
        lines += ["new G --force", "do G -", "simulate --games 3 --jobs 1", "simulate --games 1 --json"]
        for line in lines:
            reader, writer = os.pipe()
            os.close(reader)
            os.dup2(writer if output == "pipe" else os.open(output, os.O_WRONLY), 1)
            print(main([game if word == "G" else word for word in line.split()]), file=sys.stderr)
    """
    done = subprocess.run(
        [sys.executable, "-c", code, started(tmp_path), output], input=b"", capture_output=True, check=True
    )
    cause = ["The answer cannot be printed. The system says: No space left on device."] * (status == 1)
    assert done.stderr.decode().splitlines() == [*cause, str(status)] * 11
