"""What every command shares: options, languages, encodings, and quiet endings."""

import gettext
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from samurai_tui import __version__, cli
from samurai_tui.storage.files.folders import log_path
from samurai_tui.storage.settings import change_settings
from samurai_tui.text import language
from tests.commands.running import samurai, started
from tests.storage.samples import after, saved
from tests.support import GIVEN_RULES

COMMANDS = ["play", "load", "replay", "new", "show", "forecast", "do", "lessons", "host", "join", "simulate", "rules"]


class Marked(gettext.NullTranslations):
    def gettext(self, message):
        return f"«{message}»"


@pytest.fixture
def marked_portuguese(monkeypatch):
    """A catalogue that shows which words went through it."""
    monkeypatch.setattr(language, "_catalogue", lambda code: gettext.NullTranslations() if code == "en" else Marked())


@pytest.fixture
def launches(monkeypatch):
    """A terminal, and the calls that would have opened the screens."""
    calls = []

    def run(session=None, *, replay=False, ascii_only=False, language=None):
        calls.append(SimpleNamespace(session=session, replay=replay, ascii_only=ascii_only, language=language))
        return 0

    monkeypatch.setitem(sys.modules, "samurai_tui.ui.launch", SimpleNamespace(run=run))
    monkeypatch.setenv("TEXTUAL_DRIVER", "needs.no:terminal")
    return calls


@pytest.fixture
def accented(tmp_path):
    rules = tmp_path / "accented.toml"
    rules.write_text(GIVEN_RULES.read_text(encoding="utf-8").replace('"Kyoto"', '"Kyōto"'), encoding="utf-8")
    return started(tmp_path, "--rules", rules)


def test_version_and_help():
    assert samurai("--version") == (0, f"samurai {__version__}\n", "")
    assert all(f"\n  {command} " in samurai("--help").out for command in COMMANDS)
    assert samurai("help", "do") == samurai("DO", "-h")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_takes_lang_and_ascii_on_either_side(command, marked_portuguese):
    before = samurai("--lang", "pt-BR", command, "--help")
    assert before == samurai(command, "--help", "--LANG=pt_br")
    assert before.out.startswith("«usage: »") and "«options»" in before.out
    assert samurai("--ascii", command, "-h", "--lang", "pt-BR").out.isascii()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["shw"], 'Did you mean "show"?'),
        (["show"], "««FILE» is missing.»"),
        (["show", "a", "--frob"], "«There is no option --frob.»"),
        (["new", "a", "--seed"], "«--seed needs a value.»"),
        (["new", "a", "--rules", "--json"], "«--rules needs a value.»"),
        (["new", "a", "--see", "1"], "«There is no option --see. Did you mean --seed?»"),
        (["new", "a", "--json=1"], "«--json takes no value.»"),
        (["show", "a", "b"], "«This is more than it takes: b»"),
        (["simulate"], "«--games is missing.»"),
        (["host", "a", "--port", "65536"], "from 0 to 65535.»"),
        (["host", "a", "--cert", "c"], "«Give both --cert and --key"),
        (["join", "a", "--plain", "--json"], "not both.»"),
        (["simulate", "--games", "0"], "1 or more.»"),
    ],
)
def test_a_wrong_command_line_is_refused_in_the_language(words, cause, marked_portuguese):
    status, out, err = samurai("--lang", "pt-BR", *words)
    assert (status, out, cause in err, "--help»" in err) == (2, "", True, True)


def test_a_file_may_be_named_like_an_option(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    started(tmp_path).rename("--Game")
    assert len(samurai("do", "--json", "--", "--Game", "-", typed="done").answers) == 1


def test_the_language_comes_from_the_option_then_the_setting_then_the_locale(marked_portuguese, monkeypatch):
    def spoken(*options):
        return "pt-BR" if "«" in samurai("--help", *options).out else "en"

    assert spoken() == "en"
    monkeypatch.setenv("LANG", "pt_BR.UTF-8")
    assert spoken() == "pt-BR"
    change_settings(language="en")
    assert (spoken(), spoken("--lang", "pt-BR")) == ("en", "pt-BR")
    assert language.language() == "en"
    assert "en, pt-BR" in samurai("--lang", "fr").err


def test_json_is_the_same_in_every_language_and_encoding(marked_portuguese, tmp_path):
    typed = "place attack kinai-1\nkyōto\n"
    english = samurai("do", started(tmp_path), "-", "--json", typed=typed)
    assert english == samurai("do", started(tmp_path), "-", "--json", "--lang", "pt-BR", typed=typed, encoding="cp1252")
    assert "kyōto" in english.answers[1]["error"]


@pytest.mark.parametrize(
    ("variables", "ascii_only"),
    [
        ({}, False),
        ({"LANG": ""}, False),
        ({"LANG": "pt_BR.utf8"}, False),
        ({"LANG": "C", "LC_CTYPE": "en_GB.UTF-8"}, False),
        ({"LC_ALL": "POSIX"}, True),
        ({"LC_ALL": "C"}, True),
    ],
)
def test_output_is_ascii_in_the_c_locale(variables, ascii_only, accented, monkeypatch, launches):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert ("Kyoto" if ascii_only else "Kyōto") in samurai("show", accented, "--lang", "en").out
    samurai()
    assert launches[0].ascii_only == ascii_only


def test_output_is_ascii_by_stream_option_or_setting(accented):
    outcomes = [samurai("show", accented, encoding="cp1252"), samurai("show", accented, "--ascii")]
    change_settings(ascii=True)
    assert all("Kyoto" in outcome.out for outcome in [*outcomes, samurai("show", accented)])


def test_the_screens_get_the_game_that_was_asked_for(launches):
    assert "no saved game" in samurai("load").err
    older, newer = saved(after(1), "older").path, saved(after(2), "newer").path
    os.utime(older, (1, 1))
    for words in (
        ["--lang", "en"],
        ["play", "--solo", "hard", "--ascii"],
        ["load"],
        ["load", "older"],
        ["replay", older],
    ):
        assert samurai(*words).status == 0
    menu, play, *loaded = launches
    assert (menu.session, menu.language, menu.ascii_only) == (None, "en", False)
    assert (play.session.setup.solo, play.language, play.ascii_only) == ("hard", None, True)
    assert [(len(call.session.record().moves), call.replay) for call in loaded] == [(2, False), (1, False), (1, True)]
    assert [call.session.saving.path for call in loaded[:2]] == [newer, older]


@pytest.mark.parametrize("words", [[], ["play"], ["load"], ["replay", "missing.json"]])
def test_without_a_terminal_the_screens_point_to_do(words, home):
    status, out, err = samurai(*words)
    assert (status, out, "samurai do" in err, home.exists()) == (1, "", True, False)


def test_in_simulate_a_seat_with_no_who_is_random():
    [report] = samurai("simulate", "--games", 1, "--rules", GIVEN_RULES, "--seats", "toyotomi", "--json").answers
    assert {house: seat["who"] for house, seat in report["seats"].items()} == {
        "toyotomi": "random",
        "mori": "rival",
        "takeda": "rival",
    }


def fail_reading_with(error, monkeypatch):
    def lines():
        raise error

    monkeypatch.setattr("samurai_tui.commands.do.typed_lines", lines)


def test_ctrl_c_ends_quietly(tmp_path, monkeypatch):
    fail_reading_with(KeyboardInterrupt(), monkeypatch)
    assert samurai("do", started(tmp_path), "-", "--json") == (130, "", "")


def test_a_crash_prints_two_lines_and_logs_the_rest(tmp_path, monkeypatch):
    fail_reading_with(RuntimeError("boom"), monkeypatch)
    status, _, err = samurai("do", started(tmp_path), "-", "--json")
    assert (status, len(err.splitlines()), str(log_path()) in err) == (70, 2, True)
    assert "Traceback" in log_path().read_text(encoding="utf-8")


def test_closed_streams_end_quietly(tmp_path, monkeypatch):
    path = started(tmp_path)
    for stream in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, stream, None)
    assert (cli.main(["do", str(path), "-"]), cli.main([])) == (0, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs the C locale and EPIPE")
def test_the_real_program_in_the_c_locale_needs_no_textual_and_survives_a_broken_pipe(accented):
    script = """if True:
        import os, sys
        from samurai_tui.cli import main
        game = sys.argv[1]
        for words in (["show", game], ["do", game, "-"], ["new", game + "2"], ["simulate", "--games", "1"]):
            assert main(words) == 0
        assert "textual" not in sys.modules
        reader, writer = os.pipe()
        os.close(reader)
        os.dup2(writer, 1)
        sys.exit(main(["show", game]))
    """
    environment = os.environ | {"LC_ALL": "C", "PYTHONUNBUFFERED": ""}
    done = subprocess.run(
        [sys.executable, "-c", script, accented], env=environment, input=b"", capture_output=True, check=False
    )
    assert (done.returncode, done.stderr, done.stdout.isascii(), b"Kyoto" in done.stdout) == (141, b"", True, True)


def test_a_wrong_setting_is_named_and_costs_only_itself(accented, home):
    change_settings(ascii=True)
    [path] = home.rglob("settings.json")
    path.write_text(text := path.read_text().replace('"normal"', '"brisk"'))
    status, out, err = samurai("show", accented)
    assert (status, "Kyoto" in out, "pace" in err, path.read_text()) == (0, True, True, text)


@pytest.mark.parametrize(
    "words",
    [
        ["--seed", "-7", "--json", " NEW\r", "", "g"],
        ["new", "--SEED=-7", "g", "--json\r"],
        ["--seed", "1", "new", " --Seed ", " -7 ", "--json", "--", "g"],
    ],
)
def test_options_go_anywhere_in_any_spelling(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert samurai(*words) == samurai("new", "plain", "--seed", -7, "--json")
    assert (tmp_path / "g").exists()


def test_help_outranks_an_unknown_option():
    assert samurai("new", "--frob", "--help") == samurai("new", "--help")
