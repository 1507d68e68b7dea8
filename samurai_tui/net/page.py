"""The page that a link opens in a browser. It loads nothing from any other origin."""

import html
from functools import cache
from pathlib import Path
from string import Template
from typing import Final

import textual_serve
from aiohttp import hdrs, web

from samurai_tui.net.protocol import Goodbye, wrong_link
from samurai_tui.resources import asset
from samurai_tui.text.language import LANGUAGES, _, explain, language_scope

_THEIRS: Final = Path(textual_serve.__file__).parent / "static"
_FILES: Final = {
    "page.js": (asset("web", "page.js"), "text/javascript"),
    "page.css": (asset("web", "page.css"), "text/css"),
    "icon.svg": (asset("web", "icon.svg"), "image/svg+xml"),
    "textual.js": (_THEIRS / "js" / "textual.js", "text/javascript"),
    "xterm.css": (_THEIRS / "css" / "xterm.css", "text/css"),
    "font.ttf": (_THEIRS / "fonts" / "RobotoMono-VariableFont_wght.ttf", "font/ttf"),
}
_POLICY: Final = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def _browser_language(request: web.Request) -> str:
    """The first language that the browser asks for and the game has."""
    by_prefix = {code[:2]: code for code in LANGUAGES}
    asked = (part.strip()[:2].lower() for part in request.headers.get(hdrs.ACCEPT_LANGUAGE, "").split(","))
    return next((by_prefix[prefix] for prefix in asked if prefix in by_prefix), "en")


async def static_file(request: web.Request) -> web.FileResponse:
    if request.match_info["name"] not in _FILES:
        raise web.HTTPNotFound
    path, content_type = _FILES[request.match_info["name"]]
    return web.FileResponse(path, headers={"Content-Type": content_type, "Cache-Control": "no-cache"})


def game_page(request: web.Request) -> web.Response:
    headers = {"Content-Security-Policy": _POLICY, "Cache-Control": "no-store", "X-Robots-Tag": "noindex"}
    return web.Response(text=_page_text(_browser_language(request)), content_type="text/html", headers=headers)


def not_found(request: web.Request) -> web.HTTPNotFound:
    with language_scope(_browser_language(request)):
        return web.HTTPNotFound(text=explain(wrong_link()))


@cache
def _page_text(language: str) -> str:
    with language_scope(language):
        words = {
            "language": language,
            "opening": _("Taking your seat…"),
            "lost": _("The connection is lost. Trying again…"),
            "stopped": explain(Goodbye(reason="stopped").fault),
            "link_replaced": explain(Goodbye(reason="link_replaced").fault),
            "full": explain(Goodbye(reason="full").fault),
            "too_fast": explain(Goodbye(reason="too_fast").fault),
            "malformed": explain(Goodbye(reason="malformed").fault),
            "left": _("You have left the table. Your seat is kept."),
            "back": _("Back to the game"),
            "sideways": _("Turn the phone sideways for a larger board."),
            "keyboard": _("Keyboard"),
            "no_script": _("The game needs JavaScript."),
        }
    template = Template(asset("web", "page.html").read_text(encoding="utf-8"))
    return template.substitute({name: html.escape(text) for name, text in words.items()})
