"""Measures the figures in docs/saves.md: refusals of oversized files, the load list, and kills.

Run from the project's root, with the test extra installed: python -m scripts.measure_storage [--kills N]
Needs a POSIX system, for a child's peak memory.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from samurai_tui.storage import library
from samurai_tui.storage.files import parsing
from samurai_tui.storage.rules_files import LARGEST_RULES
from samurai_tui.storage.save_format import LARGEST_SAVE
from tests.storage.kills import kill_at_random
from tests.storage.samples import sample_bytes, sample_document
from tests.ui.kills import kill_on_screen

# ru_maxrss is inherited from the parent, so it is an upper bound; Linux has the child's own in /proc.
REFUSE = """
import pathlib, re, resource, sys, time
from samurai_tui.faults import Fault
from samurai_tui.storage.rules_files import load_rules
from samurai_tui.storage.saves import SaveFile
path, start = pathlib.Path(sys.argv[1]), time.perf_counter()
try:
    (load_rules if path.suffix == ".toml" else SaveFile.open)(path)
    outcome = "opened"
except Fault as fault:
    outcome = str(fault.values["cause"])[:60]
seconds, status = time.perf_counter() - start, pathlib.Path("/proc/self/status")
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1024 if sys.platform == "darwin" else 1)
peak = int(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1]) if status.exists() else peak
print(f"{seconds:5.2f} s {peak / 1024:4.0f} MiB  {outcome}")
"""


def _save_with(key: str, value: object) -> str:
    document = sample_document()
    document["snapshot"][key] = value
    return json.dumps(document)


def oversized() -> Iterator[tuple[str, str]]:
    """Files past each limit, and the costliest found just inside them."""
    values, pairs = parsing.MOST_VALUES - 10_000, LARGEST_RULES // 60
    yield "too-large.json", " " * (LARGEST_SAVE + 1)
    yield "too-many-lists.json", '{"a":[' + "[]," * (LARGEST_SAVE // 3 - 9) + "0]}"
    yield "deep.json", '{"a":' * 100_000
    yield "long-numbers.json", '{"a":[' + ("9" * 4000 + ",") * 4000 + "0]}"
    yield "wide-text.json", _save_with("to_act", "@\n" + "a" * (LARGEST_SAVE - 99_999)).replace("@", "\U0001f3ef")
    yield "wrong-values.json", _save_with("winners", [0] * values)
    yield "nested-lists.json", _save_with("winners", [json.loads("[" * 12 + "]" * 12)] * (values // 13))
    yield "wrong-cards.json", _save_with("set_aside", [["nowhere"]] * (values // 2))
    yield "long-deck.json", _save_with("destiny_deck", ["ezo"] * values)
    yield "unknown-keys.json", _save_with("houses", {"oda": {f"k{n:030}": 0 for n in range(values)}})
    yield "missing-keys.json", _save_with("houses", {f"h{n}": {} for n in range(values // (parsing.TABLE_WEIGHT + 2))})
    yield "too-large.toml", "#" * (LARGEST_RULES + 1)
    yield "deep.toml", "a = " + "[" * 20_000
    yield "dotted.toml", "a" + ".a" * 20_000 + " = 1"
    yield "many-dotted.toml", "[" + "a." * 14 + "a]\n" + "".join(f"k{n}{'.a' * 14} = 1\n" for n in range(pairs))
    yield "long-number.toml", "format = 0x" + "f" * (LARGEST_RULES - 99)
    yield "long-text.toml", 'name = "' + "a" * (LARGEST_RULES - 99) + '"'
    yield "many-keys.toml", "".join(f"k{n:050} = 1\n" for n in range(pairs))


def measure_refusals(folder: Path) -> None:
    for name, text in oversized():
        (folder / name).write_text(text, encoding="utf-8")
        print(f"{name:22}", end="", flush=True)
        subprocess.run([sys.executable, "-c", REFUSE, folder / name], check=True)
        (folder / name).unlink()


def measure_list(folder: Path) -> None:
    for number in range(1000):
        (folder / f"{number}.json").write_bytes(sample_bytes("oda", 40))
    library.latest_save()
    for label, work in {
        "listing 1,000 saves": library.list_saves,
        "and summarising 20 rows": lambda: [library.summarise(path) for path in library.list_saves()[:20]],
    }.items():
        start = time.perf_counter()
        work()
        print(f"{label}: {1000 * (time.perf_counter() - start):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    kills = parser.parse_args().kills
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SAMURAI_HOME"] = scratch
        measure_refusals(Path(scratch))
        measure_list(Path(scratch))
        for label, kill in {
            "samurai do": partial(kill_at_random, Path(scratch) / "killed" / "game.json"),
            "the screens": partial(kill_on_screen, Path(scratch) / "screens"),
        }.items():
            whole, mid_write = map(sum, zip(*map(kill, range(kills)), strict=True))
            print(f"{kills} kills of {label}: {whole} opened at a right decision; {mid_write} fell inside a write")


if __name__ == "__main__":
    main()
