"""The players' rules, in the language in force and with the numbers of the rules in play."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Final, NamedTuple

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.queries.view import View
from samurai_tui.text.language import language
from samurai_tui.text.reference.rule_templates import fill
from samurai_tui.user_text import folded

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_CHAPTER_START: Final = re.compile(r"^<!-- (\w+) -->\n# (.+)\n", re.MULTILINE)


class Chapter(NamedTuple):
    """`markdown` starts with the title, as a first-level heading."""

    id: str
    title: str
    markdown: str


def chapters(rules: Rules) -> list[Chapter]:
    parts = _CHAPTER_START.split(fill(language(), rules))
    return [
        Chapter(id_, title, f"# {title}\n{body.rstrip()}\n")
        for id_, title, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True)
    ]


def chapter_for(board: Board, view: View) -> str:
    """The id of the chapter on the decision at hand, or on what is going on."""
    if view.phase == "over":
        return "scoring"
    if view.to_act in board.rivals:
        return "solo"
    if view.asked and (view.asked.action == "train" or view.asked.source in ("elite", "general")):
        return "dojo"
    if view.asked and view.asked.source == "order":
        return "orders"
    return view.phase


def search(rules: Rules, query: str) -> list[Chapter]:
    """The chapters that have every word, in any case and accents: those named so first, then by most mentions."""
    words = folded(query).split()
    texts = {chapter: folded(f"{chapter.id} {plain(chapter)}") for chapter in chapters(rules)}

    def relevance(chapter: Chapter) -> tuple[int, int, int]:
        name = folded(f"{chapter.id} {chapter.title}")
        headings = folded(" ".join(re.findall(r"^## (.+)", chapter.markdown, re.MULTILINE)))
        in_name, in_headings = (sum(word in text for word in words) for text in (name, headings))
        return in_name, in_headings, sum(map(texts[chapter].count, words))

    found = [chapter for chapter, text in texts.items() if all(word in text for word in words)]
    return sorted(found, key=relevance, reverse=True)


@lru_cache(maxsize=32)
def plain(chapter: Chapter) -> str:
    """A chapter with no markup, title first: a line for each paragraph, item and table row, left unwrapped."""
    from markdown_it import MarkdownIt  # here, so that the game starts without it
    from markdown_it.tree import SyntaxTreeNode

    tree = SyntaxTreeNode(MarkdownIt().enable("table").parse(chapter.markdown))
    return "\n\n".join(map(_block_text, tree.children))


def _block_text(block: "SyntaxTreeNode") -> str:
    match block.type:
        case "bullet_list":
            return "\n".join(map(_text, block.children))
        case "ordered_list":
            return "\n".join(f"{number}. {_text(item)}" for number, item in enumerate(block.children, 1))
        case "table":
            header, *rows = ([_text(cell) for cell in row.children] for part in block.children for row in part.children)
            return "\n".join(
                ", ".join(f"{title}: {cell}" for title, cell in zip(header, row, strict=True) if cell).rstrip(".") + "."
                for row in rows
            )
    return _text(block)


def _text(node: "SyntaxTreeNode") -> str:
    if node.type == "softbreak":
        return " "
    return "".join(map(_text, node.children)) if node.children else node.content
