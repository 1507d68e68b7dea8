"""A move as a person types it: in the notation, in English or in the game's language, whole or in part."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.moves import Move, Place, Step, parse_move
from samurai_tui.game.model.terms import ORDERS, Army
from samurai_tui.game.queries.marches import March, marches_from
from samurai_tui.game.queries.view import View
from samurai_tui.text import names
from samurai_tui.text.language import language_scope, pgettext
from samurai_tui.user_text import folded

_VERBS: Final = ("destiny", "place", "train", "recruit", "move", "strike", "attack", "build", "done")
_PIECES: Final = ("samurai", "archer", "elite", "general")
_RESOURCES: Final = ("food", "bushido")
_MOST_WORDS: Final = 40


def _synonyms() -> dict[str, str]:
    """The words of the notation, and a few others, each with the ways to say it. "" is for words that add nothing."""
    return {
        "": pgettext("typed", "a, an, one, the, on, in, at, with, for, and, pay, paying, castle, token, slot, s"),
        "from": pgettext("typed", "from"),
        "to": pgettext("typed", "to, into"),
        "2": pgettext("typed", "two"),
        "3": pgettext("typed", "three"),
        "destiny": pgettext("typed", "destiny, pick"),
        "place": pgettext("typed", "place, lay, put, cover"),
        "train": pgettext("typed", "train, promote"),
        "recruit": pgettext("typed", "recruit"),
        "move": pgettext("typed", "move, march, sail"),
        "strike": pgettext("typed", "strike"),
        "attack": pgettext("typed", "attack"),
        "build": pgettext("typed", "build"),
        "harvest": pgettext("typed", "harvest"),
        "done": pgettext("typed", "done, end turn, pass, stop"),
        "samurai": pgettext("typed", "samurai, army, armies"),
        "archer": pgettext("typed", "archer, archers"),
        "elite": pgettext("typed", "elite"),
        "general": pgettext("typed", "general"),
        "food": pgettext("typed", "food"),
        "bushido": pgettext("typed", "bushido"),
    }


def _split(text: str) -> tuple[str, ...]:
    return tuple(folded(text).split())


def _vocabulary(board: Board) -> dict[tuple[str, ...], str]:
    with language_scope("en"):
        english = _synonyms()
    meanings = [(said, word) for table in (english, _synonyms()) for word in table for said in table[word].split(",")]
    things = {slot.id: names.slot_name(board, slot.id) for slot in board.slots}
    things |= {house: names.house_name(board, house) for house in board.houses}
    things |= {region.id: region.name for region in board.regions}
    things |= {province.id: province.name for province in board.provinces}
    meanings += [(name, thing) for thing, name in things.items()] + [(thing, thing) for thing in things]
    return {_split(said): word for said, word in meanings}


@dataclass(frozen=True)
class Phrase:
    """What was typed, as words of the notation. A piece or a resource stands as often as its number says."""

    board: Board
    words: tuple[str, ...]
    origin: str | None
    target: str | None

    def _among(self, kind: Sequence[str] | dict[str, int]) -> list[str]:
        return [word for word in self.words if word in kind]

    def move(self, view: View) -> Move | None:
        """The move, legal or not, if the phrase names all of one. "Samurai" may mostly be left out."""
        board, verbs, pieces = self.board, self._among(_VERBS), self._among(_PIECES)
        verb = verbs[0] if verbs else view.asked.action if view.asked else ""
        provinces = self._among(board.province_index)
        if slots := self._among(board.slot_index):
            price = self._among(_RESOURCES)
            words = ["place", *self._among(ORDERS), *slots, *(["pay", *price] if price else [])]
        elif verb == "train":
            below = [piece for piece in pieces if piece != "general"]
            words = ["train", "general", "from", *below] if "general" in pieces else ["train", *pieces]
        elif verb in ("destiny", "build", "done"):
            words = [verb, *(word for word in self.words if word != verb)]
        else:
            places = [self.origin, self.target] if self.origin and self.target else provinces
            army = pieces or (["samurai"] if verbs or len(provinces) == 2 else [])
            words = ["strike" if verb == "attack" else verb, *self._among(board.houses), *army, *places]
        move = parse_move(" ".join(words))
        return move if move and self.fits(move) else None

    def fits(self, move: Move) -> bool:
        """Whether all that was typed is true of this move."""
        true = str(move).replace("strike ", "strike attack ", 1).split()
        if isinstance(move, Place):
            true.append(self.board.regions[self.board.slot(move.slot).region].id)
        if isinstance(move, Step) and not self._leads(move.origin, move.province):
            return False
        return not Counter(self.words) - Counter(true)

    @property
    def is_march(self) -> bool:
        """Whether it names a journey of more than one step."""
        if not (self.origin and self.target):
            return False
        neighbours = self.board.province(self.origin).neighbours
        return len(self._among(_PIECES)) > 1 or self.board.province_index[self.target] not in neighbours

    def marches(self, view: View, origins: Sequence[str]) -> list[March]:
        """The marches that it may mean. Where no origin was typed, those from each of `origins`."""
        provinces = self._among(self.board.province_index)
        if len(provinces) > 2 or set(self.words) - {"move", "samurai", "archer", *provinces}:
            return []
        armies: list[Army] = ["archer" if word == "archer" else "samurai" for word in self._among(_PIECES)]
        return [
            march
            for origin in origins
            for target, march in marches_from(self.board, view, origin, armies or ["samurai"]).items()
            if self._leads(origin, target) and {*provinces} <= {origin, target}
        ]

    def _leads(self, origin: str, target: str) -> bool:
        return self.origin in (None, origin) and self.target in (None, target)


def read_phrase(board: Board, typed: str) -> Phrase | None:
    """None if it has a word that means nothing here."""
    words: list[str] = []
    ends: dict[str, str] = {}
    count, preposition = None, ""
    for word in _meanings(board, _split(typed)[:_MOST_WORDS]):
        if word is None:
            return None
        if word.isdecimal():
            count = int(word)
        elif word in ("from", "to"):
            preposition = word
        elif word in (*_PIECES, *_RESOURCES):
            words += [word] * (1 if count is None else count)
            count, preposition = None, ""
        elif word:
            words += ["samurai"] * (count or 0) + [word]  # a number alone counts Samurai
            if word in board.province_index:
                ends[preposition] = word
            count, preposition = None, ""
    words += ["samurai"] * (count or 0)
    provinces = [word for word in words if word in board.province_index]
    if len(provinces) == 2:
        backwards = ends.get("to") == provinces[0] or ends.get("from") == provinces[1]
        ends["from"], ends["to"] = reversed(provinces) if backwards else provinces
    return Phrase(board, tuple(words), ends.get("from"), ends.get("to")) if words else None


def _meanings(board: Board, words: tuple[str, ...]) -> Iterator[str | None]:
    """The longest known run of words first, since a name may have several."""
    vocabulary, verb_said = _vocabulary(board), False
    while words:
        length = next((n for n in range(len(words), 1, -1) if words[:n] in vocabulary), 1)
        meaning = words[0] if re.fullmatch("[1-9][0-9]?", words[0]) and length == 1 else vocabulary.get(words[:length])
        # In Portuguese, "pôr" (to lay) and "por" (for) are typed alike.
        yield "" if meaning == "place" and verb_said else meaning
        verb_said |= meaning in (*_VERBS, *ORDERS)
        words = words[length:]


def in_notation(board: Board, view: View, typed: str) -> str:
    """A whole move in words, as the notation has it. Anything else stays as it was typed."""
    phrase = read_phrase(board, typed)
    move = phrase.move(view) if phrase else None
    return str(move or typed)
