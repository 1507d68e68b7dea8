"""Writes docs/rules.md from assets/rules/en.md and the default board. Run it after changing either."""

import re
from pathlib import Path

from samurai_tui.storage.rules_files import load_rules
from samurai_tui.text.reference.rulebook import chapters

PAGE = Path(__file__).resolve().parent.parent / "docs" / "rules.md"
NOTICE = "<!-- Made by scripts/write_rules.py. To change it, edit assets/rules/en.md and run that script. -->"


def page() -> str:
    overview, *rest = chapters(load_rules())
    contents = [f"- [{chapter.title}](#{chapter.title.lower().replace(' ', '-')})\n" for chapter in rest]
    first, *others = (re.sub(r"^#", "##", chapter.markdown, flags=re.MULTILINE) for chapter in (overview, *rest))
    return "\n".join([f"{NOTICE}\n", "# The rules\n", first, "## Contents\n", "".join(contents), *others])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
