"""A palette as a Textual theme, which gives style sheets its colours."""

from textual.content import Content
from textual.theme import Theme

from samurai_tui.ui.board.canvas import Pen
from samurai_tui.ui.palette import Palette


def css_colour(colour: str) -> str:
    """A palette's colour, as Textual spells it."""
    return colour if colour.startswith("#") else "ansi_default" if colour == "reverse" else f"ansi_{colour}"


def styled(text: str, pen: Pen) -> Content:
    """Text in a canvas's pen, for Textual's own widgets."""
    ink, fill = css_colour(pen.ink), f" on {css_colour(pen.fill)}" if pen.fill else ""
    return Content.styled(text, ink + fill + " bold" * pen.bold + " reverse" * (pen.fill == "reverse"))


def theme_for(palette: Palette) -> Theme:
    paper, raised, ink, faint, accent, alert, rule, cursor, cursor_ink = map(
        css_colour,
        (
            palette.paper,
            palette.raised,
            palette.ink,
            palette.faint,
            palette.accent,
            palette.alert,
            palette.rule,
            palette.cursor,
            palette.cursor_ink,
        ),
    )
    reverse = " reverse" if palette.colourless else ""
    variables = {"faint": faint, "rule": rule, "sun": css_colour(palette.sun), "panel": raised, "surface": paper}
    variables |= dict.fromkeys(("text", "ansi-foreground", "input-cursor-background"), ink)
    variables |= dict.fromkeys(("text-muted", "text-disabled", "foreground-muted", "scrollbar"), faint)
    variables |= dict.fromkeys(("ansi-background", "input-cursor-foreground", "scrollbar-corner-color"), paper)
    variables |= dict.fromkeys(("border", "text-accent", "scrollbar-hover", "scrollbar-active"), accent)
    variables |= {f"scrollbar-background{state}": raised for state in ("", "-hover", "-active")}
    variables |= {"border-blurred": rule, "block-hover-background": raised, "input-cursor-text-style": f"bold{reverse}"}
    variables |= {"input-selection-background": cursor, "input-selection-foreground": cursor_ink}
    for name in ("block-cursor", "block-cursor-blurred"):
        variables |= {
            f"{name}-background": cursor,
            f"{name}-foreground": cursor_ink,
            f"{name}-text-style": f"bold{reverse}",
        }
    return Theme(
        palette.name,
        primary=accent,
        secondary=accent,
        accent=accent,
        warning=accent,
        success=accent,
        error=alert,
        foreground=ink,
        background=paper,
        surface=paper,
        panel=raised,
        dark=palette.dark,
        ansi=not paper.startswith("#"),
        variables=variables,
    )
