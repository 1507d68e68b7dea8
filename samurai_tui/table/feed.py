"""Follows one seat's updates."""

from samurai_tui.game.model.log import Entry
from samurai_tui.session.messages import Update


class Feed:
    """The latest `update`, the whole `log` so far, and which of its entries have yet to be told."""

    def __init__(self, first: Update, told: int | None = None) -> None:
        """The first `told` entries are no news; by default, those up to the seat's last move."""
        self.update = first
        self.log: tuple[Entry, ...] = first.entries
        self._told = first.fresh_from if told is None else told

    def add(self, update: Update) -> None:
        self.update, self.log = update, self.log[: update.kept] + update.entries
        self._told = min(self._told, update.kept)

    def take_news(self, up_to: int | None = None) -> tuple[Entry, ...]:
        """The entries that have not been told, each once. What is undone before it is told is left out."""
        news = self.log[self._told : up_to]
        self._told += len(news)
        return news

    def whole(self) -> Update:
        """The latest update, for a listener who has had none."""
        return self.update.model_copy(update={"kept": 0, "entries": self.log})

    def missed(self, whole: Update) -> Update:
        """An update with the whole log, such as a new connection brings, cut down to what this feed lacks."""
        same = (ours == theirs for ours, theirs in zip(self.log, whole.entries, strict=False))
        kept = [*same, False].index(False)
        entries = whole.entries[kept:]
        views = whole.views[max(0, len(whole.views) - len(entries)) :]
        return whole.model_copy(update={"kept": kept, "entries": entries, "views": views})
