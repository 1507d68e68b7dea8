"""A guest checks what a host sends as it would a file."""

import json
import random

import pytest
from aiohttp import web

from samurai_tui.faults import Fault
from samurai_tui.net.client import join
from samurai_tui.net.protocol import Welcome
from samurai_tui.session.room import Presence
from samurai_tui.session.session import Session
from samurai_tui.text.reference.report import board_lines
from tests.support import new_game, play_randomly

STRANGE = "x\x1b[2J"


@pytest.fixture(scope="module")
def welcome():
    game = play_randomly(new_game("oda,mori"), lambda game: len(game.plies) > 60 and game.to_act == "oda")
    seat = Session(game).seat(["oda"])
    update = seat.update(views=False)
    return Welcome(
        game=game.id, info=seat.info, update=update, presence=Presence(houses=("oda",)), chat=()
    ).model_dump_json()


@pytest.fixture
async def join_with():
    """Joins a stand-in for a host, which sends this text."""
    texts = []

    async def seat(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_str(texts[-1])
        await socket.receive()
        return socket

    application = web.Application()
    application.router.add_get("/link/seat", seat)
    runner = web.AppRunner(application)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()

    async def join_with(text):
        texts.append(text)
        client = await join(f"http://127.0.0.1:{runner.addresses[0][1]}/link")
        await client.leave()
        return client

    yield join_with
    await runner.cleanup()


def text_places(data, path=()):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, str):
            yield (*path, key)
        elif isinstance(value, dict | list):
            yield from text_places(value, (*path, key))


def changed(text, place, value):
    inner = data = json.loads(text)
    for key in place[:-1]:
        inner = inner[key]
    inner[place[-1]] = value
    return json.dumps(data)


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        (("update", "view", "era"), 0, "era should be at least 1"),
        (("update", "view", "to_act"), "nobody", "nobody"),
        (("update", "legal"), ["move samurai kyoto atlantis"], "atlantis"),
        (("update", "fresh_from"), 10**6, "log does not follow"),
        (("info", "houses"), ["takeda"], "takeda"),
        (("info", "rules", "houses"), {}, "houses"),
        (("type",), "other", "cannot accept"),
    ],
)
async def test_a_wrong_value_is_named(welcome, join_with, place, value, cause):
    with pytest.raises(Fault, match=cause):
        await join_with(changed(welcome, place, value))


async def test_no_text_from_a_host_can_steer_the_terminal(welcome, join_with):
    """One place of each kind is tried. A name is cleaned; anywhere else the message is refused."""
    places = list(text_places(json.loads(welcome)))
    random.Random(1).shuffle(places)
    kinds = {(*place[:2], *(key for key in place[-2:] if isinstance(key, str)))[:4]: place for place in places}
    accepted = []
    for place in [place for place in kinds.values() if "rules" not in place]:
        try:
            client = await join_with(changed(welcome, place, STRANGE))
        except Fault:
            continue
        accepted.append(place[-1])
        assert client.info.setup.seats[place[-2]].name == "x[2J"
        assert board_lines(client.board, client.room.update.view)
    assert accepted == ["name"]
