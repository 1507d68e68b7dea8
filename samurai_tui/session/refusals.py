"""What a session has to say, as sentences: a refused request, a pause and a known deal."""

from typing import Final

from samurai_tui.game.model.board import Board
from samurai_tui.game.queries.view import View
from samurai_tui.session.messages import PauseCause, Refusal
from samurai_tui.text.choices.refusals import refusal_sentence
from samurai_tui.text.language import N_, _

_SENTENCES: Final = {
    "stale": N_("The game has moved on, so that was not played. Choose again."),
    "not_your_seat": N_("That house is not played from here."),
    "not_your_turn": N_("It is another house's turn."),
    "curtain": N_("That would show a secret. Make sure first that the other players are not looking."),
    "turn_not_over": N_("This turn still has something to decide."),
    "nothing_to_undo": N_("There is no move to undo."),
    "turn_handed_over": N_("That turn has been handed over. With other people at the table, undo stays inside a turn."),
    "nothing_to_redo": N_("There is no undone move to redo."),
    "no_take_back": N_("A turn can be taken back only in a game with one human, once one has been played."),
    "no_hints": N_("Hints are off at this table."),
    "no_early_pick": N_("There is no Destiny card for you to pick ahead now."),
    "not_hosted": N_("That is only for a hosted game."),
    "game_not_over": N_("This game is not over yet."),
    "paused": N_("The game is paused until the host can save it."),
    "disconnected": N_("The connection to the host is lost, so that was not played. Try again when it is back."),
}
_PAUSE_CAUSES: Final[dict[PauseCause, str]] = {
    "disk_full": N_("The game is paused: the host's disk is full."),
    "read_only": N_("The game is paused: the host's save or its folder is read-only."),
    "missing": N_("The game is paused: the folder of the host's save has gone."),
    "in_use": N_("The game is paused: another program is holding the host's save."),
    "other": N_("The game is paused: the host's save cannot be written."),
}


def pause_sentence(cause: PauseCause) -> str:
    return f"{_(_PAUSE_CAUSES[cause])} {_('It goes on by itself once the host can save.')}"


def known_deal_sentence() -> str:
    return _("This is a known deal: its seed was chosen, so anyone at the table could work out every hand.")


def explain_refusal(board: Board, view: View, refusal: Refusal) -> str:
    """`view` is that of the seat's last update, so the sentence holds nothing that the seat may not see."""
    if illegal := refusal.illegal:
        return refusal_sentence(board, view, illegal)
    return _(_SENTENCES[refusal.reason])
