"""Saves and rules for the storage tests."""

import json
from functools import cache

from samurai_tui.game.model.rules_file import MOST_PROVINCES, MOST_REGIONS, MOST_SLOTS
from samurai_tui.storage.save_format import Save, encode
from samurai_tui.storage.saves import SaveFile
from tests.support import new_game, play_randomly, rules_data


def after(moves, seats="oda,mori", seed=1):
    return play_randomly(new_game(seats, seed), until=lambda game: len(game.plies) >= moves)


def without_id(game):
    return game.record().model_copy(update={"id": ""})


def saved(game, name=""):
    save = SaveFile.fresh(name)
    save.write(game.record())
    return save


@cache
def sample_bytes(seats="oda", moves=12):
    return encode(Save("Ōsaka 大阪", None, after(moves, seats).record()))


def sample_document(seats="oda", moves=12):
    return json.loads(sample_bytes(seats, moves))


def largest_rules_data():
    """Every limit of a board at once, with the longest ids and names and nearly 5,000 location cards of 22."""
    data = rules_data()
    provinces = [[f"p{r}-{p}".ljust(40, "x") for p in range(MOST_PROVINCES)] for r in range(MOST_REGIONS)]
    data["regions"] = [
        {
            "id": f"r{row}".ljust(40, "x"),
            "name": "地" * 60,
            "points": 3,
            "new_region": False,
            "slots": ["recruit"] * MOST_SLOTS,
            "solo_slots": ["bushido"] * MOST_SLOTS,
            "provinces": [
                {
                    "id": id_,
                    "name": "国" * 60,
                    "kind": "resource" if n else "capital",
                    "island": "島" * 60,
                    "at": [2 * n, row],
                }
                for n, id_ in enumerate(ids)
            ],
        }
        for row, ids in enumerate(provinces)
    ]
    # 18 regions of 24 provinces give 276 cards of 22 each; the rest would pass the limit on cards.
    for region in data["regions"][18:]:
        region["new_region"] = True
    every = [id_ for ids in provinces for id_ in ids]
    data["map"]["sea_routes"] = [[every[n % 576], every[(n + 30 + n // 576) % 576]] for n in range(2000)]
    data["pieces"]["samurai"] = 999
    data["solo"]["difficulty"]["normal"]["card"] = 22
    for level in ("easy", "hard"):
        data["solo"]["difficulty"][level]["card"] = 1
    return data
