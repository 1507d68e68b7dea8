"""The page's labels, and its own few sentences: the welcome, the connection and the errors.

They are here, and not in the templates, because the catalogue is gathered from Python.
"""

from functools import cache
from types import SimpleNamespace

from samurai_tui.net.protocol import Goodbye, GoodbyeReason
from samurai_tui.text.language import LANGUAGES, _, explain, language, ngettext, pgettext


def words() -> SimpleNamespace:
    """In the language in force."""
    return _words(language())


def goal(eras: int) -> tuple[str, str, str]:
    """The game, for a newcomer."""
    aim = ngettext(
        "After {count} era, the house with most points rules Japan.",
        "After {count} eras, the house with most points rules Japan.",
        eras,
    )
    return (
        aim.format(count=eras),
        _("You take turns laying orders face down, and then they turn over and act, each in its region."),
        _("The most power in a province controls it, and provinces win you points and influence."),
    )


@cache
def _words(_language: str) -> SimpleNamespace:
    return SimpleNamespace(**_frame(), **_boards(), **_sheets(), settings_rows=_settings(), legend_rows=_legend())


def _frame() -> dict[str, object]:
    reasons: tuple[GoodbyeReason, ...] = ("stopped", "link_replaced", "full", "too_fast", "malformed")
    notices: dict[str, str] = {reason: explain(Goodbye(reason=reason).fault) for reason in reasons}
    return {
        "notices": {
            "slow": _("Waiting for an answer..."),
            "lost": _("The connection is lost. Trying again…"),
            **notices,
        },
        "not_played": _("What you last pressed did not reach the host, and was not played."),
        "no_script": _("The game needs JavaScript."),
        "cut_short": _("The text was too long, and was cut short."),
        "map": _("Map"),
        "zoom": {"whole": _("Whole map, or close up"), "in": _("Zoom in"), "out": _("Zoom out")},
        "tray": _("Hide or show the slots"),
        "tap_again": _("Tap again:"),
        "choose": _("Choose:"),
        "play_slot": pgettext("on a slot, after a first tap", "Play"),
        "back": _("Back"),
        "close": _("Close"),
        "menu": _("Menu"),
        "help": _("Help"),
        "chat": _("Chat"),
        "say": _("Send"),
        "chronicle": _("Chronicle"),
        "watching": _("You are watching."),
        "to_game": _("Back to the game"),
        "new_game": _("A new game has begun. The last one was won by {players}."),
    }


def _boards() -> dict[str, object]:
    return {
        "scoring": _("Scoring"),
        "when": _("Era {era}/{eras}, round {round}"),
        "northward": _("south to north"),
        "southward": _("north to south"),
        "points": pgettext("points, in two letters", "{count}pt"),
        "slots": _("Slots"),
        "next_card": pgettext("a rival's next card", "next"),
        "next_order": pgettext("the order that acts", "next"),
        "hand": _("Hand of {house}"),
        "dojo": _("Dojo of {house}"),
        "castles": _("Castles left"),
        "destiny": _("Destiny"),
        "influence": _("Influence"),
        "influence_gained": _("{count} influence"),
        "nobody_controls": _("Nobody controls a province here."),
        "boards": _("Houses, influence and Dojos"),
        "turn_order": _("Turn order"),
        "pts": _("pts"),
        "final": pgettext("final score", "end"),
        "final_means": _final_means(),
    }


def _final_means() -> str:
    return _("A house's final score, if the game ended with this era and the map as it is. The best is highlighted.")


def _sheets() -> dict[str, object]:
    return {
        "you_play": _("Welcome. You lead {house}."),
        "you_watch": _("Welcome. You are watching this game."),
        "watchers_see": _("You see what is public, and can chat. You hold no seat."),
        "your_name": _("Your name"),
        "rename": _("Change"),
        "sit": _("Take your seat"),
        "watch": _("Watch the game"),
        "learn": _("Learn to play"),
        "lessons": _("Lessons"),
        "lessons_are": _("Each lesson is one idea, played on the real board. Together they take about ten minutes."),
        "settings": _("Settings"),
        "score": _("Score"),
        "rules": _("Rules"),
        "keys": _("Keys"),
        "legend": _("Legend"),
        "continue": _("Continue"),
        "review": _("Review your moves"),
        "review_any": _("Review"),
        "replay": _("Watch the replay"),
        "see_map": _("See the map"),
        "chart": _("Projected final score, turn by turn"),
        "era": _("Era {era}"),
        "input_help": [
            (_("Touch"), _("Tap a choice to see what it would do, and again to play it. Pinch the map to zoom.")),
            (_("Mouse"), _("Point to select, click to choose, drag an army or an order, right-click to inspect")),
            (_("Arrows"), _("Move among the choices")),
            ("1-9", _("Press a numbered button")),
            (_("Letters"), _("Choose the province or slot that shows that letter")),
        ],
    }


def _settings() -> list[tuple[str, str, object]]:
    """Each setting's name, its label and its values' labels."""
    automatic = _("Automatic")
    switch = {True: _("On"), False: _("Off")}
    paces = {
        "slow": _("Slow"),
        "normal": pgettext("pace", "Normal"),
        "fast": _("Fast"),
        "instant": _("Instant"),
    }
    return [
        ("language", _("Language"), {"auto": automatic, **LANGUAGES}),
        ("theme", _("Theme"), {"auto": automatic, "dark": _("Dark"), "light": _("Light")}),
        ("pace", _("Pace"), paces),
        ("forecast", _("Forecast"), switch),
        ("confirm_turns", _("Confirm each turn"), switch),
        ("reduced_motion", _("Reduced motion"), switch),
    ]


def _legend() -> dict[str, str]:
    """By the name of the sample that `sheets.html` draws."""
    return {
        "power": _("Each house's power, on its colour. The land and the letter are those of the house in control."),
        "tie": _("A tie: nobody controls it."),
        "figures": _("Figures: a Samurai, an Archer, the General and a castle."),
        "siege": _("A besieged castle: no walls, and no recruiting."),
        "likely": _(
            "Dashed: who is likely to control it after this round. A question mark is doubt, "
            "and brackets mean that the selected choice makes the difference."
        ),
        "route": _("A route: the two provinces that it joins are adjacent."),
        "changed": _("Something changed here since your last move."),
        "capital": _("Capital: every house may recruit here."),
        "shrine": _("Shrine: points for its ruler at the end of each era."),
        "food": _("Food, or a province that yields it. It pays for recruits, steps and Elites."),
        "bushido": _("Bushido, or a province that yields it. It pays for strikes and Archers."),
        "card": _("Destiny cards: each point of influence there is worth this many."),
        "face_down": _("A face-down token."),
        "odds": _("The likeliest order on a face-down token, and its chance."),
        "next_card": _("In solo, beside a region's slots: that rival's next card is for this region."),
        "final": _final_means(),
        "threat": _("This token is still to act, and can reach the selected province."),
    }
