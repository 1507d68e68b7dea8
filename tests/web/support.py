"""A host that serves the page, in this process and on loopback, and a tab with no browser."""

import asyncio
import json
from contextlib import ExitStack, asynccontextmanager, closing
from html.parser import HTMLParser
from pathlib import Path

import aiohttp

from samurai_tui.game.model.rules_file import Rules
from samurai_tui.storage.rules_files import load_rules
from tests.net.support import hosting as hosting_game

SEED = 8_765_432_109_876_543_210
PATIENCE = 60
HOSTILE = "'\"><img src=x onerror=alert(1)>[a](b)![c](d){{7*7}}"
QUICK = {"pace": "instant", "reduced_motion": True, "forecast": False}


def hosting(path, seats="oda,mori", rules="kyushu", seed=SEED, **options):
    return hosting_game(path, seats, seed, load_rules(Path(rules)) if isinstance(rules, str) else rules, **options)


def moves_played(host):
    return [str(ply.move) for ply in host.session.referee.game.plies]


async def play(host, until, chance=None):
    """Plays the people's houses, by their first moves or at random, until an update satisfies `until`."""
    updates = asyncio.Queue()
    with ExitStack() as stack:
        clients = {
            house: stack.enter_context(closing(host.runner.client((house,)))) for house in host.session.setup.humans
        }
        for client in clients.values():
            client.open(updates.put_nowait)
        async with asyncio.timeout(PATIENCE):
            while not until(update := await updates.get()):
                if update.legal:
                    move = chance.choice(update.legal) if chance else update.legal[-1]
                    await clients[update.house].send(update.request("move", move))
    return update


async def to_planning(host):
    """Returns the house that lays the first token."""
    return (await play(host, until=lambda update: update.legal and update.view.phase == "planning")).house


async def send_move(host, house, move):
    with closing(host.runner.client((house,))) as client:
        client.open((updates := []).append)
        assert await client.send(updates[-1].request("move", move)) is None


def hostile_rules():
    """Kyushu, with markup for every name."""
    rules = load_rules(Path("kyushu")).model_dump(mode="json")
    for named in (rules, *rules["houses"].values(), *rules["regions"]):
        named["name"] = HOSTILE
    for number, house in enumerate(rules["houses"].values()):
        house["mark"], house["name"] = "<>&\"'"[number], f"{HOSTILE}{number}"
    for region in rules["regions"]:
        for province in region["provinces"]:
            province["name"] = "</text><img src>"
    return Rules.model_validate(rules)


class Elements(HTMLParser):
    """Each element's tag and attributes, and all the text."""

    def __init__(self, html):
        super().__init__()
        self.found, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


class Socket:
    """What the page's script does, without a page. `received` has every frame."""

    def __init__(self, socket):
        self.socket, self.received, self.parts, self.state, self.spoken, self.goodbye = socket, [], {}, {}, [], None

    async def send(self, type_, **fields):
        await self.socket.send_json({"type": type_, **fields})

    async def receive(self):
        frame = await self.socket.receive(PATIENCE)
        assert frame.type is aiohttp.WSMsgType.TEXT, (frame, self.goodbye)
        self.received.append(frame.data)
        message = json.loads(frame.data)
        if message["type"] == "goodbye":
            self.goodbye = message["reason"]
        elif message["type"] == "show":
            self.parts |= message.pop("parts")
            self.spoken += message["spoken"]
            self.state |= message
        return message

    async def until(self, holds):
        async with asyncio.timeout(PATIENCE):
            while not holds():
                await self.receive()

    async def until_text(self, part, words):
        await self.until(lambda: words in self.text(part))

    async def caught_up(self):
        """The host has taken all that was sent, and has drawn it."""
        await self.send("chat")  # it waits its turn behind a move, which a ping does not
        for _each in range(2):
            await self.send("ping")
            while (await self.receive())["type"] != "pong":
                pass

    def text(self, part):
        return " ".join(Elements(self.parts.get(part, "")).text.split())

    def targets(self, part="question"):
        found = Elements(self.parts[part]).found
        return [each["data-target"] for _tag, each in found if "data-target" in each and "aria-disabled" not in each]


@asynccontextmanager
async def connected(link, **headers):
    async with aiohttp.ClientSession() as http, http.ws_connect(f"{link}/tab", headers=headers, compress=15) as socket:
        yield Socket(socket)


@asynccontextmanager
async def seated(link, place=None, welcomed=True, **profile):
    async with connected(link) as tab:
        await tab.send("hello", profile=QUICK | profile, place=place or {}, welcomed=welcomed)
        await tab.receive()
        yield tab
