"""The addresses that a browser asks a host for: the page, its files, and a tab's WebSocket."""

import hashlib
import re
import tomllib
from functools import cache, partial
from pathlib import PurePath
from typing import Final

from aiohttp import hdrs, web

from samurai_tui.net.host import Host
from samurai_tui.net.protocol import wrong_link
from samurai_tui.resources import asset
from samurai_tui.session.room import CHAT_CHARACTERS
from samurai_tui.text.language import LANGUAGES, _, explain, language, language_scope
from samurai_tui.web.connection import serve
from samurai_tui.web.templates import render
from samurai_tui.web.words import words

_TYPES: Final = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_PAGE_HEADERS: Final = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "X-Robots-Tag": "noindex",
}
# A link is often followed by a bracket, a full stop or a space that was copied with it.
_SECRET: Final = re.compile(r"/([0-9a-f]{32})(?![0-9a-z])", re.IGNORECASE)


def routes(host: Host) -> list[web.RouteDef]:
    async def tab(request: web.Request) -> web.WebSocketResponse:
        return await host.serve_tab(request, partial(serve, _browser_language(request)))

    async def page(request: web.Request) -> web.Response:
        with language_scope(_browser_language(request)):
            return _page(host, request)

    return [
        web.get("/static/{name}", _static_file),
        web.get("/{secret}/tab", tab),
        web.get("/{anything:(?s:.*)}", page),
    ]


def _browser_language(request: web.Request) -> str:
    """The first language that the browser asks for and the game has."""
    by_prefix = {code[:2]: code for code in LANGUAGES}
    asked = (part.strip()[:2].lower() for part in request.headers.get(hdrs.ACCEPT_LANGUAGE, "").split(","))
    return next((by_prefix[prefix] for prefix in asked if prefix in by_prefix), "en")


def _page(host: Host, request: web.Request) -> web.Response:
    # Every address is relative, since a proxy may serve the game under a path of its own.
    root = "../" * (request.rel_url.raw_path.count("/") - 1) or "./"
    found = _SECRET.match(request.path)
    secret = found[1].lower() if found else ""
    if host.holder(secret) is None:
        if request.path == "/":
            heading = _("This address needs the rest of its link")
            advice = _("Each player has a link of their own, which ends in 32 letters and digits. Ask the host for it.")
        else:
            heading, advice = _("This link opens no game"), explain(wrong_link())
        return _html(render("error.html", language=language(), root=root, heading=heading, advice=advice), 404)
    if request.rel_url.raw_path != f"/{secret}":
        raise web.HTTPSeeOther(root + secret, headers=_PAGE_HEADERS)
    # What the browser keeps for this link goes under a name that does not give the link away.
    name = hashlib.sha256(secret.encode()).hexdigest()[:12]
    return _html(render("page.html", language=language(), root=root, w=words(), link=name, chat=CHAT_CHARACTERS))


def _html(text: str, status: int = 200) -> web.Response:
    return web.Response(text=text, status=status, content_type="text/html", headers=_PAGE_HEADERS)


async def _static_file(request: web.Request) -> web.Response:
    if (name := request.match_info["name"]) not in _static_files():
        raise web.HTTPNotFound
    response = web.Response(text=_static_files()[name], content_type=_TYPES[PurePath(name).suffix])
    response.headers[hdrs.CACHE_CONTROL] = "no-cache"
    response.enable_compression()
    return response


@cache
def _static_files() -> dict[str, str]:
    """They are read once, so a request never names a path."""
    paths = (path for path in asset("web", "static").iterdir() if path.suffix in _TYPES)
    files = {path.name: path.read_text(encoding="utf-8") for path in paths}
    return files | {"theme.css": render("theme.css", **tomllib.loads(asset("palettes.toml").read_text("utf-8")))}
