"""Today's game: a solo deal worked out from the date, so that it is the same for everyone with no server."""

import hashlib
from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from typing import Final

from samurai_tui.faults import Fault
from samurai_tui.game.formats.saved_game import Challenge
from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.setup import Seat, Setup
from samurai_tui.game.model.terms import Difficulty
from samurai_tui.session.opening import new_session, open_session
from samurai_tui.session.session import Session
from samurai_tui.storage.library import Summary, saves_of
from samurai_tui.storage.records import load_records, note_result
from samurai_tui.storage.records_format import Attempt
from samurai_tui.storage.rules_files import load_board
from samurai_tui.storage.saves import SaveFile
from samurai_tui.text import names
from samurai_tui.text.language import _

BOARD: Final = "sengoku"
# From Monday to Sunday.
_DIFFICULTIES: Final[tuple[Difficulty, ...]] = ("easy", "easy", "normal", "normal", "normal", "hard", "hard")
_DAY: Final = timedelta(days=1)


def today() -> date:
    return datetime.now(UTC).date()


def deal_of(day: date) -> tuple[Rules, Setup]:
    """The houses take turns. It is solo, since the rivals follow a rule, which no better computer will change."""
    rules = load_board(BOARD)
    house = rules.solo_houses[day.toordinal() % len(rules.solo_houses)]
    seed = int.from_bytes(hashlib.sha256(f"samurai-tui {day}".encode()).digest()[:8])
    return rules, Setup(seats=(Seat(house=house),), solo=_DIFFICULTIES[day.weekday()], seed=seed)


def first_try_save(day: date) -> Summary | None:
    """The newest save of the first try, until its result is in the records. A friend's save of that day is not one."""
    attempt = load_records()[0].daily.get(day)
    saves = saves_of("daily", str(day)) if attempt and not attempt.scores else ()
    return next((save for save in saves if attempt and attempt.awaits(save.id)), None)


def daily_session(day: date | None = None) -> Session:
    """The first try, new or resumed. Once it is finished or its save has gone, a practice game. Raises a Fault."""
    day = day or today()
    records, notice = load_records()
    if save := first_try_save(day):
        session = open_session(save.path)
        notice = note_result(session.referee.game) or notice  # it may have ended while the records were unwritable
    elif attempt := records.daily.get(day):
        session = new_session(*deal_of(day))
        session.notices.append(
            Fault("This game is for practice: you have finished your first try.")
            if attempt.scores
            else Fault("This game is for practice: the save of your first try has gone. Put it back to go on with it.")
        )
    else:
        file = SaveFile.fresh(_("Daily game {date}").format(date=day))
        session = new_session(*deal_of(day), file, challenge=Challenge(kind="daily", id=str(day)))
    session.notices += [notice] if notice else []
    return session


def streak(attempts: Mapping[date, Attempt], day: date) -> int:
    """Days in a row whose first try was played to its end, up to `day`, or the day before while it is still open."""
    finished = {each for each, attempt in attempts.items() if attempt.scores}
    day, count = day if day in finished else day - _DAY, 0
    while day - count * _DAY in finished:
        count += 1
    return count


def result_words(attempt: Attempt) -> str:
    """Such as "won 52-47-31", the player's points first."""
    points = "-".join(str(score.points) for score in sorted(attempt.scores, key=lambda score: not score.human))
    result = (_("won {points}") if attempt.won else _("lost {points}")).format(points=points)
    return f"{result} ({_('assisted')})" if attempt.assisted else result


def share_line(attempts: Mapping[date, Attempt], day: date) -> str:
    """One plain line for friends, which gives nothing of the deal away. Empty until the first try is finished."""
    attempt = attempts.get(day)
    if not (attempt and attempt.scores):
        return ""
    return _("Samurai {date}, {difficulty}: {result}. Streak: {streak}").format(
        date=day,
        difficulty=names.difficulty_name(_DIFFICULTIES[day.weekday()]),
        result=result_words(attempt),
        streak=streak(attempts, day),
    )
