"""The choices of the set-up screen, and the game that they make."""

from pathlib import Path
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.setup import Seat, Setup
from samurai_tui.game.model.terms import DIFFICULTIES, MOST_HOUSES, Difficulty, Who
from samurai_tui.session.opening import fresh_seed
from samurai_tui.storage.records import load_records
from samurai_tui.storage.rules_files import BOARDS, list_rules_files, load_board, load_rules, with_ranks
from samurai_tui.storage.settings import SeatChoice, SetupChoices

FIRST_BOARD: Final = "sengoku"


class SetupForm:
    """`board` is the name of one that ships, or a file's path. While that file is wrong, `problem` says why."""

    def __init__(self, solo: bool, last: SetupChoices | None) -> None:
        last = last or SetupChoices(board=FIRST_BOARD)
        self.solo = solo
        self.boards = [name for name in BOARDS if not solo or load_board(name).solo_houses]
        self.boards += map(str, list_rules_files())
        self.difficulty, self.dojo, self.wants_new_region = last.difficulty, last.dojo, last.new_region
        self.wanted_rank, self._records = last.rank, load_records()[0]
        self.seats: dict[str, Who] = {seat.house: seat.who for seat in last.seats}
        self.names = {seat.house: seat.name for seat in last.seats}
        self.rules: Rules = load_board(FIRST_BOARD)
        self.choose_board(last.board if last.board in self.boards else FIRST_BOARD)

    def choose_board(self, board: str) -> None:
        self.board = board
        self.problem: Fault | None = None
        try:
            rules = load_board(board) if board in BOARDS else load_rules(Path(board))
            if self.solo and not rules.solo_houses:
                raise Fault("This board has no solo game. Choose another, or play it against computers.")
            self.rules = rules
        except Fault as fault:
            self.problem = fault
        if not self.seated:
            self.seats = dict.fromkeys(self.houses[: 1 if self.solo else 2], "human")

    @property
    def houses(self) -> list[str]:
        """Those that can be seated."""
        return list(self.rules.solo_houses if self.solo else self.rules.houses)

    @property
    def seated(self) -> list[str]:
        """A seat whose house this board lacks is kept, for when the board is changed back."""
        return [house for house in self.houses if house in self.seats][: 1 if self.solo else None]

    @property
    def new_region(self) -> bool:
        wanted = self.wants_new_region or len(self.seated) == MOST_HOUSES
        return wanted and not self.solo and self.rules.has_new_region

    @property
    def ranked_rules(self) -> Rules:
        return with_ranks(self.rules)

    @property
    def open_ranks(self) -> int:
        """How many are open to the house that is seated."""
        house = self.rules.houses[self.seated[0]].name
        return min(self._records.highest_open_rank(house), len(self.ranked_rules.ranks))

    @property
    def rank(self) -> int:
        """A rank that this house has not opened is kept, for when the house is changed back."""
        return min(self.wanted_rank, self.open_ranks) if self.solo and self.difficulty == "hard" else 0

    @property
    def levels(self) -> list[tuple[Difficulty, int]]:
        """The difficulties, and then the open ranks."""
        levels: list[tuple[Difficulty, int]] = [(difficulty, 0) for difficulty in DIFFICULTIES]
        return levels + [("hard", rank + 1) for rank in range(self.open_ranks)]

    def setup(self) -> Setup:
        """With a new deal. Raises a Fault that says what to change."""
        if self.problem:
            raise self.problem
        sizes = self.rules.table_sizes
        if not self.solo and len(self.seated) not in sizes:
            raise Fault("This board seats {least} to {most} houses. Change the seats.", least=sizes[0], most=sizes[-1])
        seats = tuple(Seat(house=house, who=self.seats[house], name=self._name(house)) for house in self.seated)
        solo = self.difficulty if self.solo else None
        return Setup(
            seats=seats, solo=solo, rank=self.rank, new_region=self.new_region, dojo=self.dojo, seed=fresh_seed()
        )

    def choices(self) -> SetupChoices:
        """To start from, the next time."""
        return SetupChoices(
            board=self.board,
            seats=tuple(
                SeatChoice(house=house, who=self.seats[house], name=self._name(house)) for house in self.seated
            ),
            difficulty=self.difficulty,
            rank=self.rank,
            new_region=self.wants_new_region,
            dojo=self.dojo,
        )

    def _name(self, house: str) -> str:
        return self.names.get(house, "") if self.seats[house] == "human" else ""
