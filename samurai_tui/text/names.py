"""The names of the game's things, and the counted phrases that sentences are made with."""

from collections.abc import Iterable

from samurai_tui.game.model.board import Board
from samurai_tui.game.model.rules_file import NO_GOODS, HousePower
from samurai_tui.game.model.terms import Action, Difficulty, Neutral, Order, Phase, Piece, ProvinceKind, Resource, Who
from samurai_tui.text.language import _, ngettext, pgettext
from samurai_tui.user_text import printable


def house_name(board: Board, house: str) -> str:
    return board.house(house).name


def player_name(board: Board, house: str) -> str:
    """The house, with the name of its player if it has one: "Oda (Ana)"."""
    name = board.player_names.get(house)
    return f"{house_name(board, house)} ({printable(name)})" if name else house_name(board, house)


def province_name(board: Board, province: str) -> str:
    return board.province(province).name


def region_name(board: Board, region: str) -> str:
    return board.region(region).name


def slot_name(board: Board, slot: str) -> str:
    found = board.slot(slot)
    return f"{board.regions[found.region].name} {found.number}"


def order_name(order: Order) -> str:
    return {
        "recruit": pgettext("order", "Recruit"),
        "move": pgettext("order", "Move"),
        "attack": pgettext("order", "Attack"),
        "build": pgettext("order", "Build"),
        "harvest": pgettext("order", "Harvest"),
    }[order]


def neutral_name(neutral: Neutral) -> str:
    """At most 8 cells, and unlike any order's name."""
    return {
        "food": _("+Food"),
        "bushido": _("+Bushido"),
        "recruit": _("+Samurai"),
        "move": _("+Step"),
        "strike": _("+Strike"),
        "none": pgettext("neutral action", "nothing"),
    }[neutral]


def kind_name(kind: ProvinceKind, resource: Resource | None = None) -> str:
    """What a province is. A resource province goes by its tile, once that is dealt."""
    if resource:
        return resource_name(resource)
    return {
        "resource": pgettext("province", "resource"),
        "capital": _("capital"),
        "shrine": _("shrine"),
        "plain": pgettext("province", "plain"),
    }[kind]


def board_summary(board: str) -> str:
    """One line on a board that ships, by its name in `storage.rules_files.BOARDS`."""
    return {
        "classic": _("Sengoku's map, with the same slots and shrines every game."),
        "sengoku": _("The slots' actions and the shrines are shuffled each game."),
        "kyushu": _("A small map for 2 or 3 houses: two eras, twenty minutes."),
    }[board]


def piece_name(piece: Piece) -> str:
    return {"samurai": _("Samurai"), "archer": _("Archer"), "elite": _("Elite"), "general": _("General")}[piece]


def one_piece(piece: Piece) -> str:
    """A piece as the object of a sentence."""
    return {"samurai": _("a Samurai"), "archer": _("an Archer"), "elite": _("an Elite"), "general": _("the General")}[
        piece
    ]


def resource_name(resource: Resource) -> str:
    return _("Food") if resource == "food" else _("Bushido")


def phase_name(phase: Phase) -> str:
    return {"destiny": _("Destiny"), "planning": _("Planning"), "resolution": _("Resolution"), "over": _("Game over")}[
        phase
    ]


def who_name(who: Who) -> str:
    return {
        "human": pgettext("player", "Human"),
        "random": pgettext("player", "Random"),
        "novice": pgettext("player", "Novice"),
        "veteran": pgettext("player", "Veteran"),
        "master": pgettext("player", "Master"),
    }[who]


def difficulty_name(difficulty: Difficulty) -> str:
    return {
        "easy": pgettext("difficulty", "Easy"),
        "normal": pgettext("difficulty", "Normal"),
        "hard": pgettext("difficulty", "Hard"),
    }[difficulty]


def room_name(room: str) -> str:
    """`room` is a key of the view's `dojo`."""
    return {
        "barracks": _("Barracks"),
        "archer": _("Archery Range"),
        "elite": _("Armoury"),
        "general": _("Headquarters"),
    }[room]


def listing(items: Iterable[str]) -> str:
    """As in "a, b and c"."""
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return _("{others} and {last}").format(others=", ".join(words[:-1]), last=words[-1])


def province_listing(board: Board, provinces: Iterable[str]) -> str:
    return listing(province_name(board, province) for province in provinces)


def house_listing(board: Board, houses: Iterable[str]) -> str:
    return listing(house_name(board, house) for house in houses)


def player_listing(board: Board, houses: Iterable[str]) -> str:
    return listing(player_name(board, house) for house in houses)


def sentences(*parts: str | None) -> str:
    """Whole sentences in a row, leaving out the empty ones."""
    return " ".join(filter(None, parts))


def amount_of(resource: Resource, count: int) -> str:
    if resource == "food":
        return ngettext("{count} Food", "{count} Food", count).format(count=count)
    return ngettext("{count} Bushido", "{count} Bushido", count).format(count=count)


def goods(food: int, bushido: int) -> str:
    """As in "1 Food and 2 Bushido", or "nothing"."""
    amounts: dict[Resource, int] = {"food": food, "bushido": bushido}
    return listing(amount_of(resource, count) for resource, count in amounts.items() if count) or _("nothing")


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


def resources(count: int) -> str:
    return ngettext("{count} resource", "{count} resources", count).format(count=count)


def provinces(count: int) -> str:
    return ngettext("{count} province", "{count} provinces", count).format(count=count)


def destiny_cards(count: int) -> str:
    return ngettext("{count} Destiny card", "{count} Destiny cards", count).format(count=count)


def samurai(count: int) -> str:
    return ngettext("{count} Samurai", "{count} Samurai", count).format(count=count)


def archers(count: int) -> str:
    return ngettext("{count} Archer", "{count} Archers", count).format(count=count)


def castles(count: int) -> str:
    return ngettext("{count} castle", "{count} castles", count).format(count=count)


def ordinal(number: int) -> str:
    return _ordinal(number, (_("{number}th"), _("{number}st"), _("{number}nd"), _("{number}rd")))


def token_ordinal(number: int) -> str:
    """A token's place in a sequence, which has another gender than a house's in some languages."""
    forms = (
        pgettext("of a token", "{number}th"),
        pgettext("of a token", "{number}st"),
        pgettext("of a token", "{number}nd"),
        pgettext("of a token", "{number}rd"),
    )
    return _ordinal(number, forms)


def _ordinal(number: int, forms: tuple[str, str, str, str]) -> str:
    last = 0 if number % 100 in (11, 12, 13) or number % 10 > 3 else number % 10
    return forms[last].format(number=number)


def neutral_summary(neutral: Neutral) -> str:
    """What a slot gives, as a lower-case imperative."""
    return {
        "food": _("gain 1 Food"),
        "bushido": _("gain 1 Bushido"),
        "recruit": _("recruit 1 Samurai"),
        "move": _("move 1 step"),
        "strike": _("strike 1 army"),
        "none": _("gain nothing"),
    }[neutral]


def order_summary(board: Board, order: Order) -> str:
    return sentences(*order_sentences(board, order))


def order_sentences(board: Board, order: Order) -> list[str | None]:
    """What an order does, and then what more it costs."""
    amounts = board.rules.orders
    match order:
        case "recruit":
            count = amounts.recruit.free
            free = ngettext(
                "Add {count} piece at the capital or your castle.",
                "Add {count} pieces at the capital or your castles.",
                count,
            )
            return [free.format(count=count), extra_uses(amounts.recruit.extra, amounts.recruit.pay)]
        case "move":
            count = amounts.move.free
            free = ngettext(
                "Take {count} step in, into or out of the region.",
                "Take {count} steps in, into or out of the region.",
                count,
            )
            return [free.format(count=count), extra_uses(amounts.move.extra, amounts.move.pay)]
        case "attack":
            count = amounts.attack.free
            free = ngettext(
                "Strike {count} enemy army where you have one.",
                "Strike {count} enemy armies where you have one.",
                count,
            )
            return [free.format(count=count), extra_uses(amounts.attack.extra, amounts.attack.pay)]
        case "build":
            price = amounts.build
            return [
                _("Put a castle (power {power}) in a province you control, not the capital.").format(
                    power=board.rules.power.castle
                ),
                castle_points(board),
                None if price == NO_GOODS else _("It costs {price}.").format(price=goods(price.food, price.bushido)),
            ]
        case "harvest":
            gain = _("Gain {goods}, and 1 from each resource province you control.")
            return [gain.format(goods=goods(amounts.harvest.food, amounts.harvest.bushido))]


def castle_points(board: Board) -> str | None:
    """Follows a sentence that names a castle."""
    count = board.rules.points.castle
    return _("It scores {points} each era, unless it is besieged.").format(points=points(count)) if count else None


def extra_uses(count: int, pay: Resource) -> str | None:
    if not count:
        return None
    extras = ngettext("{count} more for {price}.", "{count} more at {price} each.", count)
    return extras.format(count=count, price=amount_of(pay, 1))


def power_summary(power: HousePower) -> str:
    """A house's power, as a lower-case imperative, put together from its entry in `game.powers`."""
    effect, parts = power.effect, []
    if effect.action:
        parts.append(_uses_summary(effect.action, power.amount))
    if effect.points:
        count = effect.points * power.amount
        parts.append(ngettext("gain {count} point", "gain {count} points", count).format(count=count))
    if effect.influence:
        count = effect.influence * power.amount
        parts.append(ngettext("gain {count} influence", "gain {count} influence", count).format(count=count))
    return listing(parts)


def _uses_summary(action: Action, count: int) -> str:
    return {
        "strike": ngettext("strike {count} army", "strike {count} armies", count),
        "storm": ngettext("strike {count} army, ignoring walls", "strike {count} armies, ignoring walls", count),
        "levy": ngettext("recruit {count} more Samurai", "recruit {count} more Samurai", count),
        "build": ngettext("build {count} castle", "build {count} castles", count),
        "sail": ngettext("sail {count} army up to a region away", "sail {count} armies up to a region away", count),
        "move": ngettext("move {count} step", "move {count} steps", count),
    }[action].format(count=count)
