"""`--ascii` for the whole screen, Textual's own widgets included."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from samurai_tui.text.symbols import to_ascii


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]
