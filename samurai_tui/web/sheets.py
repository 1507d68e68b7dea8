"""What the sheets that cover the board are drawn from: the rules as HTML, and the tables of scores."""

from functools import lru_cache
from typing import Final

from markdown_it import MarkdownIt
from markupsafe import Markup

from samurai_tui.game.model.board import Board
from samurai_tui.table.display import Page, Scene
from samurai_tui.text.reference.rulebook import Chapter, chapters
from samurai_tui.text.story.destiny import last_card
from samurai_tui.text.story.score_sheets import ScoreSheet, destiny_sheet, era_sheet, projected_sheets

# A board's names are in the text, so there is no HTML, link or image.
_MARKDOWN: Final = MarkdownIt("zero").enable(["heading", "list", "table", "emphasis", "backticks", "escape", "newline"])


def rules(board: Board) -> list[tuple[Chapter, Markup]]:
    return [(chapter, _as_html(chapter.markdown)) for chapter in chapters(board.rules)]


@lru_cache(maxsize=64)
def _as_html(markdown: str) -> Markup:
    """Without its title. Its headings come under the sheet's own."""
    tokens = _MARKDOWN.parse(markdown.partition("\n")[2])
    for token in tokens:
        token.tag = "h3" if token.type.startswith("heading_") else token.tag
        token.attrs = {}  # a table's alignment would be an inline style
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def score_sheets(board: Board, scene: Scene, page: Page | None) -> list[ScoreSheet]:
    if page and page.scored:
        return [era_sheet(board, scene.view, page.scored)]
    if page and page.kind == "destiny_sheet":
        return [destiny_sheet(board, scene.view, last_card(scene.log))]
    return projected_sheets(board, scene.view)
