"""Moves in words, in both languages."""

import pytest

from samurai_tui.game.model.moves import parse_move
from samurai_tui.text.choices.labels import done_label, move_label
from samurai_tui.text.language import LANGUAGES, set_language
from samurai_tui.text.plain.typed import in_notation, read_phrase
from tests.support import new_game, play_randomly


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_legal_move_is_read_from_its_label_and_from_its_notation(language):
    set_language(language)
    kinds = set()

    def check(game):
        view = game.view(game.to_act)
        for move in game.legal[:: 1 + len(game.legal) // 6]:
            kinds.add(str(move).split()[0] + " pay" * (" pay " in str(move)))
            label = done_label(view) if str(move) == "done" else move_label(game.board, move)
            assert [in_notation(game.board, view, typed) for typed in (f"{label}.", str(move))] == [str(move)] * 2

    play_randomly(new_game("oda,mori,takeda"), until=lambda game: check(game) or game.view(None).era == 2)
    assert kinds == {"destiny", "place", "place pay", "train", "recruit", "move", "strike", "build", "done"}


@pytest.mark.parametrize(
    ("typed", "notation"),
    [
        ("PÔR atacar em Kinai 1", "place attack kinai-1"),
        ("por mover em ezo-2 por 1 de comida e 1 de bushido", "place move ezo-2 pay food bushido"),
        ("cobrir kinai 3 com coletar pagando 2 de bushido", "place harvest kinai-3 pay bushido bushido"),
        ("promover um Samurai de Elite a General", "train general from elite"),
        ("recrutar em kyoto", "recruit samurai kyoto"),
        ("mover arqueiro para Ise a partir de Kyoto", "move archer kyoto ise"),
        ("atacar Mori em Edo", "strike mori samurai edo"),
        ("eliminar o arqueiro de mori em edo", "strike mori archer edo"),
        ("construir um castelo em Aki", "build aki"),
        ("encerrar o turno", "done"),
        ("lay Attack on Kinai 1", "place attack kinai-1"),
    ],
)
def test_portuguese_and_english_words_make_the_notation(typed, notation):
    set_language("pt-BR")
    game = new_game()
    assert in_notation(game.board, game.view(None), typed) == notation


@pytest.mark.parametrize(
    "typed",
    ["do not build aki", "build aki edo", "done kyoto", "move 2 kyoto ise", "recruit", "place attack kinai-9", "?"],
)
def test_what_is_not_exactly_one_move_stays_as_typed(typed):
    game = new_game()
    assert in_notation(game.board, game.view(None), typed) == typed


@pytest.mark.parametrize(
    ("typed", "fitting"),
    [("kyoto", [True, True]), ("from kyoto", [True, False]), ("to kyoto", [False, True]), ("archer", [False, False])],
)
def test_a_part_of_a_move_fits_the_moves_that_have_it(typed, fitting):
    phrase = read_phrase(new_game().board, typed)
    assert [phrase.fits(parse_move(f"move samurai {way}")) for way in ("kyoto ise", "ise kyoto")] == fitting
