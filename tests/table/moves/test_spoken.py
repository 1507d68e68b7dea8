"""A decision as a numbered list."""

from samurai_tui.table.inputs import Act, Typed
from tests.support import new_game
from tests.table.seated import sit


async def test_every_legal_move_has_one_number_or_pair_of_numbers():
    game = new_game("oda,mori:novice")
    player = await sit(game, spoken=True)
    while not game.over:
        reached = []
        for choice in player.display.choices:
            if not choice.plays:
                await player.send(Typed(choice.key))
            reached += [choice] if choice.plays else player.display.choices
            await player.send(Act("back"))
        assert len({choice.label for choice in player.display.choices}) == len(player.display.choices)
        assert len(reached) == len(game.legal)
        wholes = {choice.target.id or "done" for choice in reached if choice.target.kind in ("move", "done")}
        assert wholes <= set(map(str, game.legal)) and len(wholes) >= len(reached) - len(player.display.choices)
        await player.send(Typed(str(game.legal[len(game.plies) % len(game.legal)])))
