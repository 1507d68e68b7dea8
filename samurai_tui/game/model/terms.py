"""The terms of the rules, as types, and its fixed numbers."""

from typing import Final, Literal, get_args

Resource = Literal["food", "bushido"]
Order = Literal["recruit", "move", "attack", "build", "harvest"]
Neutral = Literal["food", "bushido", "recruit", "move", "strike", "none"]
ProvinceKind = Literal["resource", "capital", "shrine", "plain"]
Army = Literal["samurai", "archer"]
Trainee = Literal["archer", "elite", "general"]
Piece = Literal["samurai", "archer", "elite", "general"]
Special = Literal["elite", "general"]  # the pieces that have a power
Phase = Literal["destiny", "planning", "resolution", "over"]
Difficulty = Literal["easy", "normal", "hard"]
# What a rank of the solo game adds to `hard`. The rules' chapter on the solo game has each one's procedure.
Handicap = Literal[
    "archers", "generals", "garrisons", "castles", "sorties", "covers", "elites", "forts", "neutrals", "capitals"
]
Who = Literal["human", "random", "novice", "veteran", "master"]

# What a pending decision lets a house do. `levy` recruits plain Samurai only.
Action = Literal["destiny", "place", "train", "recruit", "levy", "move", "sail", "strike", "storm", "build"]
# What granted that decision.
Source = Literal["turn", "neutral", "order", "elite", "general"]

# The decisions that `done` cannot pass up. Their choices are secret.
COMPULSORY: Final[tuple[Action, ...]] = ("destiny", "place")

ORDERS: Final[tuple[Order, ...]] = get_args(Order)
ARMIES: Final[tuple[Army, ...]] = get_args(Army)
PIECES: Final[tuple[Piece, ...]] = get_args(Piece)
DIFFICULTIES: Final[tuple[Difficulty, ...]] = get_args(Difficulty)
WHOS: Final[tuple[Who, ...]] = get_args(Who)

# The colours that a house can be drawn in.
COLOURS: Final = ("red", "green", "yellow", "blue", "purple")

USUAL_ERAS: Final = 3
MOST_ERAS: Final = 6
STARTING_HAND: Final = 3
MOST_HOUSES: Final = 5
MOST_RANKS: Final = 10
