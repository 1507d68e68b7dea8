"""One place at a session: a keyboard, a script or a guest. It decides which secrets may be shown there."""

from typing import Final

from samurai_tui.game.game import Game
from samurai_tui.game.model import events
from samurai_tui.game.model.moves import Pick
from samurai_tui.game.queries.frames import Frame
from samurai_tui.session.messages import GameInfo, Refusal, Request, RequestKind, Update
from samurai_tui.session.referee import REQUEST_KINDS, Referee

# A seat that comes back after more entries than this is shown only the last ones step by step.
_MOST_VIEWS: Final = 120
_PART_OF_A_MOVE: Final = (events.Gained, events.Idled, events.PowerUsed)


def game_info(game: Game, houses: tuple[str, ...]) -> GameInfo:
    return GameInfo.model_construct(
        rules=game.board.rules,
        setup=game.setup.model_copy(update={"seed": 0}),
        houses=houses,
        challenge=game.challenge,
        history_lost=game.history_lost,
    )


class ClientSeat:
    """With one house it always sees that house's secrets, and with none it never sees any.

    Several houses share it. It then sees what is public, and the secrets of the house to act only from a `reveal` to
    the end of that decision. A script needs no `curtain`, and always sees those.
    """

    def __init__(self, referee: Referee, houses: tuple[str, ...], curtain: bool = True) -> None:
        self._referee, self._game, self.houses = referee, referee.game, houses
        self._shared = len(houses) > 1 and curtain
        self._revealed_at: int | None = None  # a decision
        self._told: list[Frame] = []

    @property
    def info(self) -> GameInfo:
        told = {"known_deal": self._referee.known_deal, "forecast": self._referee.forecast_allowed}
        return game_info(self._game, self.houses).model_copy(update=told)

    @property
    def _owner(self) -> str | None:
        return self.houses[0] if len(self.houses) == 1 else None

    @property
    def _acting(self) -> str | None:
        house = self._game.to_act
        return house if house in self.houses and self._referee.player(house) == "human" else None

    @property
    def _concealed(self) -> bool:
        return self._shared and self._revealed_at != self._referee.revision

    @property
    def _curtained(self) -> bool:
        return self._concealed and self._acting is not None and self._game.asks_a_secret

    def send(self, request: Request) -> Refusal | None:
        if request.house not in self.houses:
            return Refusal(reason="game_over" if self._game.over else "not_your_seat")
        if self._referee.is_stale(request):
            return Refusal(reason="stale")
        if request.action == "pick_early" and request.house == self._acting:  # its turn came while this was on its way
            request = request.model_copy(update={"action": "move", "hold": False})
        if refusal := self._objection(request.house, request.action):
            return refusal
        if request.action in ("reveal", "conceal"):
            self._revealed_at = request.revision if request.action == "reveal" else None
            return None
        return self._referee.carry_out(request)

    def _objection(self, house: str, action: RequestKind) -> Refusal | None:
        refusal = self._referee.objection(house, action)
        return refusal or (Refusal(reason="curtain") if action == "hint" and self._curtained else None)

    def _allowed(self) -> tuple[RequestKind, ...]:
        if not (house := self._acting or self._owner):
            return ()
        offered = {"reveal": self._concealed, "conceal": self._shared and not self._concealed}
        offered |= {"move": not self._game.held, "pick_early": self._owner is not None}
        return tuple(kind for kind in REQUEST_KINDS if offered.get(kind, True) and not self._objection(house, kind))

    def update(self, views: bool = True) -> Update:
        """Each entry of the log is told once. Without `views`, there is nothing to play out step by step."""
        game, referee, acting = self._game, self._referee, self._acting
        kept, fresh_from = self._kept(), self._fresh_from()
        # A seat that has just sat down is shown what happened since its last move.
        unseen = kept if self._told else len(game.frames) if game.over or (acting and game.can_undo) else fresh_from
        to_play_out = game.frames[unseen:][-_MOST_VIEWS:] if views else []
        self._told = game.frames[:]
        chooses = acting is not None and not self._curtained and not referee.paused
        allowed, owner = self._allowed(), self._owner or ""
        return Update.model_construct(
            revision=referee.revision,
            view=game.view(self._owner or (None if self._concealed else acting)),
            moves_played=game.decision_number,
            kept=kept,
            entries=tuple(frame.entry for frame in game.frames[kept:]),
            views=tuple(frame.view(self._owner) for frame in to_play_out),
            fresh_from=fresh_from,
            house=acting,
            legal=tuple(map(str, game.legal)) if chooses else (),
            held=game.held,
            curtain=self._curtained,
            allowed=allowed,
            undone=str(game.next_redo) if chooses and game.next_redo else None,
            hint=referee.hint if chooses else None,
            assisted=game.assisted,
            hints_given=dict(referee.hints_given),
            stand_ins=dict(referee.stand_ins),
            record=game.record() if game.over else None,
            names={seat.house: seat.name for seat in game.setup.seats if seat.name},
            paused=referee.paused,
            early_picks=tuple(map(str, game.picks_ahead(owner))) if "pick_early" in allowed else (),
            early_pick=str(Pick(game.early_picks[owner])) if owner in game.early_picks else None,
            play_again=referee.play_again,
        )

    def _kept(self) -> int:
        """How many of the entries that were told still stand: undo takes some away."""
        frames = self._game.frames
        kept = min(len(self._told), len(frames))
        while kept and self._told[kept - 1] is not frames[kept - 1]:
            kept -= 1
        return kept

    def _fresh_from(self) -> int:
        """The first entry after the last move of the house that acts here next, or else of any house here."""
        game = self._game
        if not self.houses:
            return max(len(game.frames) - 1, 0)
        houses = (self._acting,) if self._acting else self.houses
        moves = next((n for n in range(len(game.plies), 0, -1) if game.plies[n - 1].house in houses), 0)
        if not moves:
            return 0
        own = next(number for number, frame in enumerate(game.frames) if frame.moves_played == moves)
        later = range(own + 1, len(game.frames))
        return next((n for n in later if not isinstance(game.frames[n].event, _PART_OF_A_MOVE)), len(game.frames))
