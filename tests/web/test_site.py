"""What a host answers a browser before any WebSocket: the page, its files, and the links that are nearly right."""

import re

import aiohttp
import pytest
from yarl import URL

from tests.web.support import Elements, hosting


@pytest.fixture
async def host(tmp_path):
    async with hosting(tmp_path / "game.json") as host:
        yield host


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


async def get(http, address, **options):
    async with http.get(URL(address, encoded=True), **options) as answer:
        return answer, await answer.text()


async def test_a_link_with_something_stuck_to_it_opens_the_game(host, http):
    link = host.link("oda")
    for ending in ("/", ".", ")", "%20", ").", "%3E", "%0A", "/?from=chat", ",%20see%20you", "//"):
        answer, text = await get(http, link + ending)
        assert (answer.status, str(answer.url)) == (200, link), ending
        assert 'id="question"' in text
    base, _slash, secret = link.rpartition("/")
    assert str((await get(http, f"{base}/{secret.upper()}"))[0].url) == link


async def test_the_way_back_to_the_link_is_relative_so_that_it_holds_behind_a_proxy(host, http):
    secret = host.link("oda").rpartition("/")[2]
    for ending in ("/", ".", "/a/b"):
        answer, _text = await get(http, host.link("oda") + ending, allow_redirects=False)
        asked = URL(f"https://example.org/games/{secret}{ending}")
        assert asked.join(URL(answer.headers["Location"])).path == f"/games/{secret}"


@pytest.mark.parametrize(
    ("path", "language", "words"),
    [
        ("/", "en", "Ask the host for it."),
        ("/" + "0" * 32, "en", "Check that all of it was copied"),
        ("/a/b/c", "fr, pt-PT;q=0.8", "Este link não abre nenhuma partida"),
    ],
)
async def test_an_error_page_says_what_to_do(host, http, path, language, words):
    answer, text = await get(http, host.base_urls[0] + path, headers={"Accept-Language": language})
    page = Elements(text)
    assert answer.status == 404 and words in page.text
    assert ("meta", "viewport") in [(tag, each.get("name")) for tag, each in page.found]
    for _tag, each in page.found:
        if "href" in each:
            assert (await get(http, str(answer.url.join(URL(each["href"])))))[0].status == 200


async def test_a_link_that_is_cut_short_or_too_long_opens_nothing(host, http):
    for link in (host.link("oda")[:-1], host.link("oda") + "0"):
        assert (await get(http, link))[0].status == 404


async def test_the_page_has_no_inline_code_and_is_small(host, http):
    answer, text = await get(http, host.link("oda"))
    policy = answer.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';") and "unsafe" not in policy
    assert answer.headers["Referrer-Policy"] == "no-referrer"
    size = len(text.encode())
    for tag, each in Elements(text).found:
        assert tag != "style" and not any(name == "style" or name.startswith("on") for name in each)
        assert tag != "script" or each["src"]
        if tag in ("script", "link"):
            file, content = await get(http, str(answer.url.join(URL(each.get("src") or each["href"]))))
            assert file.status == 200 and not re.search(r"https?://(?!www\.w3\.org/)", content)
            size += len(content.encode())
    assert size < 100_000
    assert host.link("oda").rpartition("/")[2] not in text


async def test_no_address_leads_to_a_file_of_the_hosts(host, http, tmp_path):
    for name in (
        "../palettes.toml",
        "..%2F..%2Fpalettes.toml",
        "%2e%2e/templates/page.html",
        "..%5Ctemplates%5Cpage.html",
        "page.html",
        str(tmp_path / "game.json"),
        str(tmp_path / "game.json").replace("/", "%2F"),
    ):
        for address in (f"{host.base_urls[0]}/static/{name}", f"{host.base_urls[0]}/{name}"):
            answer, text = await get(http, address)
            assert answer.status == 404 and "[dark]" not in text and "seed" not in text and "{%" not in text
