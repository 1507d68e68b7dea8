"""`join --plain`: the dialogue with a session on another machine, with chat."""

from samurai_tui.commands.plain.dialogue import Dialogue, stored_settings
from samurai_tui.commands.process.lines import LineReader
from samurai_tui.commands.process.streams import say
from samurai_tui.faults import Fault
from samurai_tui.net.client import NetworkClient
from samurai_tui.session.room import NextGame
from samurai_tui.table.game import GameTable
from samurai_tui.table.inputs import Act, Chat, Name
from samurai_tui.table.room import watching
from samurai_tui.text.language import _, explain
from samurai_tui.text.names import player_name


async def play_as_guest(client: NetworkClient) -> int:
    """It follows the seats into their next game. Raises a Fault if the host is gone for good."""
    lines = LineReader()
    try:
        while True:
            try:
                await _play(client, lines)
                return 0
            except NextGame as cause:
                say(explain(cause))
                client = await client.rejoin()
    finally:
        await client.leave()


async def _play(client: NetworkClient, lines: LineReader) -> None:
    dialogue = Dialogue(table := GameTable(client, stored_settings(), spoken=True), lines)
    dialogue.commands |= {
        "say": Chat,
        "name": Name,
        "who": lambda _rest: _tell_who(table),
        "again": lambda _rest: _again(table),
    }
    client.task.add_done_callback(lambda _task: dialogue.stop())
    if houses := client.info.houses:
        say(_("You play {player}. Type help for the commands.").format(player=player_name(client.board, houses[0])))
    else:
        say(_("You are watching. Type help for the commands."))
    await dialogue.run()
    client.raise_failure()


def _again(table: GameTable) -> Act:
    if "play_again" not in table.display.actions:
        raise Fault("Only a player can ask for another game, once this one is over.")
    return Act("play_again")


def _tell_who(table: GameTable) -> None:
    room = table.display.room
    assert room
    say(*(f"{player.name}: {player.state}." for player in room.players))
    if room.watchers:
        say(f"{watching(room.watchers)}.")
