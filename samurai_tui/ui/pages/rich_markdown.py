"""The rules' Markdown as one Rich renderable. Textual's Markdown mounts a widget a paragraph, too slowly for help."""

from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from samurai_tui.ui.palette import Palette


def render_markdown(markdown: str, palette: Palette) -> RenderableType:
    blocks = SyntaxTreeNode(MarkdownIt().enable("table").parse(markdown)).children
    return Group(*(part for block in blocks for part in (_block(block, palette), Text())))


def _block(block: SyntaxTreeNode, palette: Palette) -> RenderableType:
    match block.type:
        case "heading":
            return Text.assemble(*_spans(block, palette), style=f"bold {palette.accent}")
        case "bullet_list" | "ordered_list":
            items = Table.grid(padding=(0, 1))
            for number, item in enumerate(block.children, 1):
                marker = f"{number}." if block.type == "ordered_list" else "-"
                items.add_row(Text(marker, palette.accent), Group(*(_block(part, palette) for part in item.children)))
            return items
        case "table":
            header, *rows = (
                [Text.assemble(*_spans(cell, palette)) for cell in row.children]
                for part in block.children
                for row in part.children
            )
            table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
            table.border_style, table.header_style = palette.rule, f"bold {palette.accent}"
            for title in header:
                table.add_column(title, overflow="fold")
            for row in rows:
                table.add_row(*row)
            return table
    return Text.assemble(*_spans(block, palette))


def _spans(node: SyntaxTreeNode, palette: Palette, style: str = "") -> Iterator[tuple[str, str]]:
    style += {"strong": " bold", "em": " italic", "code_inline": f" {palette.accent}"}.get(node.type, "")
    if node.type == "softbreak":
        yield " ", style
    elif not node.children:
        yield node.content, style
    for child in node.children:
        yield from _spans(child, palette, style)
