"""What each solo level changes: the three difficulties, and the ranks above them."""

from typing import Final

from samurai_tui.game.model.rules_file import Rules
from samurai_tui.game.model.terms import Difficulty, Handicap
from samurai_tui.text.language import N_, _, ngettext

_HANDICAPS: Final[dict[Handicap, str]] = {
    "archers": N_("Rivals bring Archers to your castles."),
    "generals": N_("Each rival fields its General, and wins ties in his region."),
    "garrisons": N_("Between eras, rivals keep two armies wherever you have one."),
    "castles": N_("Each rival starts with a castle in a shrine."),
    "sorties": N_("When a rival lays a token, its castle in that region strikes your besieging Archer."),
    "covers": N_("Rivals cover your token before they take an empty slot."),
    "elites": N_("A rival's Recruit order ends with a strike."),
    "forts": N_("Rivals build wherever they have an army, even in your provinces."),
    "neutrals": N_("Rivals always take their slot's neutral action."),
    "capitals": N_("You need an army in a capital that a rival controls to recruit there."),
}


def handicap_sentence(handicap: Handicap) -> str:
    return _(_HANDICAPS[handicap])


def rank_sentences(rules: Rules, rank: int) -> list[str]:
    """The handicaps in force at a rank, one sentence each, from rank 1. The last is what this rank adds."""
    return [handicap_sentence(handicap) for handicap in rules.ranks[:rank]]


def rank_lines(rules: Rules, rank: int) -> list[str]:
    """The same, each after its rank."""
    numbered = enumerate(rank_sentences(rules, rank), 1)
    return [_("Rank {rank}: {handicap}").format(rank=number, handicap=sentence) for number, sentence in numbered]


def difficulty_sentences(rules: Rules, difficulty: Difficulty) -> list[str]:
    """What the rivals can do at a difficulty, in the settings that differ between this board's difficulties."""
    if not rules.solo:
        return []
    level, levels = rules.solo.difficulty.of(difficulty), [each for _name, each in rules.solo.difficulty]
    sentences = {
        "card": ngettext(
            "A rival's card brings armies to {count} province.",
            "A rival's card brings armies to {count} provinces.",
            level.card,
        ).format(count=level.card),
        "reinforce": ngettext(
            "Its Recruit adds {count} army.", "Its Recruit adds {count} armies.", level.reinforce
        ).format(count=level.reinforce),
        "reach": _("It reinforces only on its card.")
        if level.reach == "card"
        else _("It reinforces the whole region."),
        "extras": ngettext(
            "It buys up to {count} extra use of an order.",
            "It buys up to {count} extra uses of an order.",
            level.extras,
        ).format(count=level.extras)
        if level.extras
        else _("It buys no extra uses."),
        "resources": _("It starts with {count} of each resource.").format(count=level.resources)
        if level.resources
        else _("It starts with no resources."),
    }
    return [sentence for key, sentence in sentences.items() if len({getattr(each, key) for each in levels}) > 1]
