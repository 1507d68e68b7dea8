"""Brings the catalogues in `assets/locales` up to date with the English, and lists what is left to translate.

    python scripts/messages.py

New messages are added empty, and those that the game no longer has are dropped. Translations and translators'
comments (`# ...`) are kept. The status is 1 while any message lacks a translation.
"""

import ast
import sys
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

import polib

ROOT = Path(__file__).resolve().parent.parent
CATALOGUES = sorted((ROOT / "assets" / "locales").glob("*.po"))
WIDTH = 120

# What the leading arguments of each function are. The first argument of a Fault is a message too.
KEYWORDS = {"_": ("msgid",), "N_": ("msgid",), "ngettext": ("msgid", "msgid_plural"), "pgettext": ("msgctxt", "msgid")}

Key = tuple[str | None, str]


def key(entry: polib.POEntry) -> Key:
    return entry.msgctxt, entry.msgid


def name_of(node: ast.expr) -> str | None:
    return getattr(node, "id", None) or getattr(node, "attr", None)


def fault_classes(trees: Iterable[ast.Module]) -> set[str]:
    """The names of Fault and of every class that descends from it."""
    classes = [node for tree in trees for node in tree.body if isinstance(node, ast.ClassDef)]
    names = {"Fault"}
    while heirs := {node.name for node in classes if names.intersection(map(name_of, node.bases))} - names:
        names |= heirs
    return names


def in_code() -> Iterator[tuple[Path, polib.POEntry]]:
    """By the syntax tree, since Babel's extractor misses the calls inside f-strings."""
    sources = sorted((ROOT / "samurai_tui").rglob("*.py"), key=Path.as_posix)
    trees = {source: ast.parse(source.read_bytes()) for source in sources}
    keywords = KEYWORDS | dict.fromkeys(fault_classes(trees.values()), ("msgid",))
    for source, tree in trees.items():
        calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call) and name_of(node.func) in keywords)
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            fields = keywords[name_of(call.func)]
            texts = [argument.value for argument in call.args[: len(fields)] if isinstance(argument, ast.Constant)]
            if len(texts) == len(fields):
                entry = polib.POEntry(**dict(zip(fields, texts, strict=True)))
                entry.msgstr_plural = {0: "", 1: ""} if entry.msgid_plural else {}
                yield source, entry


def in_lessons() -> Iterator[tuple[Path, polib.POEntry]]:
    for source in sorted((ROOT / "assets" / "lessons").glob("*.toml")):
        lesson = tomllib.loads(source.read_text(encoding="utf-8"))
        for message in (lesson["title"], lesson["summary"], *sayings(lesson)):
            yield source, polib.POEntry(msgid=message)


def in_scenarios() -> Iterator[tuple[Path, polib.POEntry]]:
    for source in sorted((ROOT / "assets" / "campaign").glob("[0-9]*.toml")):
        scenario = tomllib.loads(source.read_text(encoding="utf-8"))
        editions = (scenario, *scenario.get("earlier", ()))
        objectives = (each["text"] for edition in editions for each in (edition["goal"], *edition["bonuses"]))
        for message in (scenario["story"], *objectives, scenario["tip"], scenario["victory"]):
            yield source, polib.POEntry(msgid=message)


def sayings(part: object) -> Iterator[str]:
    """Every `say`, `plain` and `touch` in a part of a lesson: those of its steps, and of their detours."""
    if isinstance(part, dict):
        yield from (part[key] for key in ("say", "plain", "touch") if key in part)
        part = list(part.values())
    if isinstance(part, list):
        for inner in part:
            yield from sayings(inner)


def english() -> dict[Key, polib.POEntry]:
    """Every message of the game, untranslated and with the files that use it, in the order in which they first do."""
    messages: dict[Key, polib.POEntry] = {}
    for source, found in (*in_code(), *in_lessons(), *in_scenarios()):
        entry = messages.setdefault(key(found), found)
        if found.msgid_plural != entry.msgid_plural:
            sys.exit(f"{source}: {found.msgid!r} has another plural elsewhere; give one of the two a context")
        place = (source.relative_to(ROOT).as_posix(), "")
        if place not in entry.occurrences:
            entry.occurrences.append(place)
    return messages


def merged(catalogue: polib.POFile, messages: dict[Key, polib.POEntry]) -> polib.POFile:
    """A catalogue of exactly these messages, with all that the old one knew of them."""
    known = {key(entry): entry for entry in catalogue if not entry.obsolete}
    result = polib.POFile(wrapwidth=WIDTH)
    result.header, result.metadata = catalogue.header, catalogue.metadata
    for name, message in messages.items():
        old = known.get(name, message)
        if bool(old.msgid_plural) != bool(message.msgid_plural):
            old = message
        reworded = old.msgid_plural != message.msgid_plural
        result.append(
            polib.POEntry(
                msgctxt=message.msgctxt,
                msgid=message.msgid,
                msgid_plural=message.msgid_plural,
                occurrences=message.occurrences,
                msgstr=old.msgstr,
                msgstr_plural=dict(old.msgstr_plural),
                tcomment=old.tcomment,
                flags=["fuzzy"] if old.fuzzy or reworded else [],
            )
        )
    return result


def main() -> int:
    messages, status = english(), 0
    for path in CATALOGUES:
        catalogue = merged(polib.pofile(str(path), encoding="utf-8"), messages)
        path.write_text(str(catalogue), encoding="utf-8", newline="\n")
        lacking = [entry for entry in catalogue if not entry.translated()]
        for entry in lacking:
            print(entry.__unicode__(WIDTH))
        print(f"{path.name}: {len(catalogue)} messages, {len(lacking)} to translate")
        status |= bool(lacking)
    return status


if __name__ == "__main__":
    sys.exit(main())
