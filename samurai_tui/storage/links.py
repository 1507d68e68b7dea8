"""A hosted game's links and its hold, and the links that the player has joined, in files only the user can read.

Links are kept by the game's id, so they follow it whatever its file is called.
"""

import hashlib
import json
import os
import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Final, TypeVar

from pydantic import Field

from samurai_tui.faults import Fault
from samurai_tui.game.formats.saved_game import GameId, SavedGame
from samurai_tui.game.model.schema import Count, Model
from samurai_tui.storage.files import disk
from samurai_tui.storage.files.folders import settings_folder

if TYPE_CHECKING:
    from filelock import BaseFileLock

M = TypeVar("M", bound=Model)

WATCHERS: Final = "*"  # in the place of a house
SECRET_PATTERN: Final = "[0-9a-f]{32}"
_MOST_JOINED: Final = 8
_HOLD_PATIENCE: Final = 0.2  # seconds: a program that only looks whether the hold is taken has it for a moment


class Hosting(Model):
    """How a game was last hosted."""

    secrets: dict[str, Annotated[str, Field(pattern=f"^{SECRET_PATTERN}$")]] = Field(default_factory=dict)
    port: Annotated[int, Field(ge=1, le=65535)] | None = None
    base_url: str = ""
    file: str = ""
    next_game: GameId | None = None  # the links have passed to it


class Served(Model):
    """The moves that guests were last shown. They tell the latest copy of a game wherever its file has gone."""

    moves: Count = 0
    digest: str = ""
    at: float = 0  # seconds since the epoch

    @classmethod
    def of(cls, record: SavedGame) -> "Served":
        return cls(
            moves=record.origin_moves + len(record.moves), digest=_digest("\n".join(record.moves)), at=time.time()
        )

    def is_in(self, record: SavedGame) -> bool:
        """Whether the game stands there, or has been played on from there."""
        count = self.moves - record.origin_moves
        return count <= 0 or _digest("\n".join(record.moves[:count])) == self.digest


class _HostingByPath(Hosting):
    """Links in their first form, kept by the path of a save that has no id."""

    game: str = ""  # a digest of the seed

    @property
    def game_id(self) -> str:
        """As random as the secrets, and no way back to them."""
        return _digest(json.dumps(self.secrets, sort_keys=True))


class JoinedGame(Model):
    link: str
    houses: str  # in words, as it was shown when it was joined


class _Joined(Model):
    games: tuple[JoinedGame, ...] = ()


class Hosted(disk.FileFault):
    """Another program is hosting the game. `seats` has each human house's name and link; `notice` has no link."""

    def __init__(self, record: SavedGame, path: Path, folder: Path | None = None) -> None:
        hosting = Hosting()
        with suppress(Fault):
            hosting = _read((folder or _folder()) / f"{record.id}.json", Hosting)
        self.seats = tuple(
            (known.name, f"{hosting.base_url}/{secret}")
            for house, secret in hosting.secrets.items()
            if (known := record.rules.houses.get(house))
        )
        self.notice = Fault(
            "This game is already being hosted at {address}, from {file}. Nothing else may play or change it until "
            "that host stops.",
            address=hosting.base_url,
            file=hosting.file or path,
        )
        whole = Fault("{notice} To play, give `samurai join` your seat's link.", notice=self.notice)
        for name, link in self.seats:
            whole = Fault("{before}\n  {house}: {link}", before=whole, house=name, link=link)
        super().__init__(whole.template, **whole.values)


def last_hosting(game_id: str) -> Hosting:
    """Empty for a game that was never hosted here. Raises a Fault."""
    return _read(_folder() / f"{game_id}.json", Hosting)


def last_served(game_id: str) -> Served:
    with suppress(Fault):
        return _read(_folder() / f"{game_id}.served", Served)
    return Served()


def refuse_if_held(record: SavedGame, path: Path) -> None:
    """Raises Hosted if a host has the game: one with these settings, or one that has left its sign beside `path`."""
    folders = [_folder()]
    with suppress(OSError, Fault):
        folders.append(Path(os.fsdecode(disk.read_bytes(_sign_path(record.id, path), disk.MIB))))
    for folder in dict.fromkeys(folders):
        with suppress(OSError, ValueError):
            if (hold_path := folder / f"{record.id}.lock").exists():
                if not (hold := _take_hold(hold_path)):
                    raise Hosted(record, path, folder)
                hold.release()


class HostedLinks:
    """A secret for each human house and for `WATCHERS`, and the hold, which makes this program the game's one writer.

    The system ends the hold when the program dies. Making this, and every change, may raise a Fault.
    """

    def __init__(self, record: SavedGame, path: Path) -> None:
        self._id, self._path = record.id, _folder() / f"{record.id}.json"
        self._hold_path, self._sign = self._path.with_suffix(".lock"), _sign_path(record.id, path)
        self._holders = (*record.setup.humans, WATCHERS)
        refuse_if_held(record, path)
        with disk.writing(self._path):
            _make_folder()
            hold = _take_hold(self._hold_path)
        if not hold:
            raise Hosted(record, path)
        self._hold = hold
        self.kept = Hosting()
        self.are_new = self._signed = False

    def load(self) -> None:
        """Reads the links, and makes any that are missing."""
        self.kept = last_hosting(self._id)
        self.are_new = not self.kept.secrets
        self.replace(holder for holder in self._holders if holder not in self.kept.secrets)

    def release(self) -> None:
        with suppress(OSError):
            self._sign.unlink()
        self._hold.release()

    def holder(self, secret: str) -> str | None:
        """Whose secret this is. The time taken says nothing about how nearly it matches."""
        offered, known = secret.encode(errors="replace"), self.kept.secrets
        found = [holder for holder in self._holders if secrets.compare_digest(known[holder].encode(), offered)]
        return found[0] if found else None

    def replace(self, holders: Iterable[str]) -> None:
        self.keep(secrets=self.kept.secrets | {holder: secrets.token_hex(16) for holder in holders})

    def keep(self, **changes: Any) -> None:
        """Changes fields of `kept`, on disk first."""
        if (changed := self.kept.model_copy(update=changes)) != self.kept:
            _write(self._path, changed)
            self.kept = changed

    def note_saved(self, record: SavedGame, path: Path) -> None:
        """Says where the game is and how far it has come. It never raises: the next move tries again."""
        with suppress(OSError, Fault):
            self._restore()
            self.keep(file=os.path.realpath(path))
            # Not synced, so that a move waits for one write alone. After a power cut it may be behind, which is safe.
            self._path.with_suffix(".served").write_text(Served.of(record).model_dump_json(), encoding="utf-8")
        with suppress(OSError):
            if (sign := _sign_path(self._id, path)) != self._sign:
                self._sign, left = sign, self._sign
                left.unlink()
        with suppress(OSError):
            if not (self._sign.exists() and self._signed):
                self._sign.unlink(missing_ok=True)  # one that a killed host has left
                with self._sign.open("xb") as file:
                    self._signed = bool(file.write(os.fsencode(_folder())))

    def _restore(self) -> None:
        """Puts the links and the hold back if their folder has been moved or deleted."""
        if not self._path.exists():
            _write(self._path, self.kept)
        if not self._hold_path.exists():
            self._hold.release()
            self._hold = _take_hold(self._hold_path) or self._hold

    def pass_to(self, successor: "HostedLinks") -> None:
        """For the next game with the same seats."""
        successor.keep(secrets=self.kept.secrets, port=self.kept.port, base_url=self.kept.base_url)
        _write(self._path, Hosting(file=self.kept.file, next_game=successor._id))


def id_from_links(path: Path, record: SavedGame) -> str | None:
    """For a save without an id, if links were kept for its path. So a backup that is put there is the same game."""
    return kept.game_id if (kept := _links_by_path(path, record)) else None


def carry_links(path: Path, record: SavedGame) -> None:
    """Before the write that gives an id to the save at `path`: links that went by that path now go by the id too."""
    kept, file = _links_by_path(path, record), _folder() / f"{record.id}.json"
    if kept and kept.game_id == record.id and not file.exists():  # a fork has an id of its own
        _write(file, Hosting(secrets=kept.secrets, port=kept.port))


def _links_by_path(path: Path, record: SavedGame) -> _HostingByPath | None:
    with suppress(Fault):  # damaged links never keep a game from being saved
        kept = _read(_folder() / f"{_digest(os.path.realpath(path))}.json", _HostingByPath)
        if kept.secrets and kept.game == _digest(f'{{"seed":{record.setup.seed}}}'):
            return kept
    return None


def joined_games() -> tuple[JoinedGame, ...]:
    """The latest first."""
    try:
        return _read(_folder() / "joined.json", _Joined).games
    except Fault:
        return ()


def note_joined(link: str, houses: str | None) -> None:
    """Remembers a link, or with None forgets it. A game can be played without that, so it never raises."""
    games = [game for game in joined_games() if game.link != link]
    if houses is not None:
        games.insert(0, JoinedGame(link=link, houses=houses))
    with suppress(Fault):
        _write(_folder() / "joined.json", _Joined(games=tuple(games[:_MOST_JOINED])))


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:24]


def _folder() -> Path:
    return settings_folder() / "links"


def _make_folder() -> None:
    _folder().mkdir(mode=0o700, parents=True, exist_ok=True)


def _sign_path(game_id: str, save: Path) -> Path:
    """Beside a hosted save, it names the folder of the hold, for a program that keeps its settings elsewhere."""
    return Path(os.path.realpath(save)).parent / f".samurai-{game_id}.hosted"


def _take_hold(path: Path) -> "BaseFileLock | None":
    import filelock  # here, so that a command which only reads does not wait for it

    hold = filelock.FileLock(path, thread_local=False)
    with suppress(filelock.Timeout):
        hold.acquire(_HOLD_PATIENCE, poll_interval=0.01)
    return hold if hold.is_locked else None


def _read(path: Path, model: type[M]) -> M:
    with disk.reading(path):
        try:
            return model.model_validate(json.loads(disk.read_bytes(path, disk.MIB) or b"{}"))
        except (FileNotFoundError, NotADirectoryError):
            return model()
        except (ValueError, RecursionError):
            raise Fault("It is damaged. Delete it, and the game gets new links.") from None


def _write(path: Path, contents: Model) -> None:
    with disk.writing(path):
        _make_folder()
        with disk.locked(path):
            path.touch(mode=0o600)
            with suppress(OSError):  # some file systems have no permissions
                path.chmod(0o600)
            disk.replace(path, json.dumps(contents.model_dump(), indent=1).encode())
