from typing import get_args

from samurai_tui.game.model.terms import Handicap
from samurai_tui.storage.rules_files import load_board
from samurai_tui.text.plain.sentences import introduction
from samurai_tui.text.reference.ranks import difficulty_sentences, handicap_sentence, rank_sentences
from samurai_tui.text.reference.report import board_lines
from samurai_tui.text.reference.rulebook import chapters, plain
from tests.game.games import board_rules
from tests.support import given_rules, new_game


def test_each_handicap_is_one_sentence_of_its_own():
    sentences = set(map(handicap_sentence, get_args(Handicap)))
    assert len(sentences) == len(get_args(Handicap))
    assert all(sentence.index(".") == len(sentence) - 1 for sentence in sentences)


def test_a_rank_lists_its_own_handicap_last():
    rules = board_rules("all_ranks")
    assert rank_sentences(rules, 0) == []
    assert rank_sentences(rules, 2) == [handicap_sentence("archers"), handicap_sentence("generals")]


def test_the_rules_give_each_rank_a_procedure():
    rules = load_board("sengoku")
    lines = next(plain(chapter) for chapter in chapters(rules) if chapter.id == "solo").splitlines()
    for rank, (line, sentence) in enumerate(zip(lines[-10:], rank_sentences(rules, 10), strict=True), 1):
        heading, _, procedure = line.partition(sentence)
        assert (heading, procedure.endswith(".")) == (f"Rank {rank}. ", True)


def test_a_difficulty_is_told_by_the_settings_that_differ():
    assert difficulty_sentences(given_rules(), "easy") == [
        "A rival's card brings armies to 2 provinces.",
        "Its Recruit adds 1 army.",
        "It reinforces only on its card.",
        "It buys no extra uses.",
        "It starts with no resources.",
    ]
    assert difficulty_sentences(given_rules(), "hard")[2:] == [
        "It reinforces the whole region.",
        "It buys up to 2 extra uses of an order.",
        "It starts with 3 of each resource.",
    ]
    assert difficulty_sentences(load_board("kyushu"), "hard") == []


def test_a_ranked_game_in_plain_text_is_called_by_its_rank_and_shown_with_its_handicaps():
    game = new_game("oda", rules=load_board("classic"), solo="hard", rank=2)
    assert introduction(game.board, game.setup).startswith("A new solo game (Rank 2): Oda against")
    assert board_lines(game.board, game.view(None))[1] == f"Rank 1: {rank_sentences(game.board.rules, 1)[0]}"
