"""The secrets of a hosted game's links, and the links that the player has joined, in files only the user can read."""

import hashlib
import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Final, TypeVar

import filelock
from pydantic import Field, ValidationError

from samurai_tui.faults import Fault
from samurai_tui.game.model.schema import Model
from samurai_tui.game.model.setup import Setup
from samurai_tui.storage.files import disk
from samurai_tui.storage.files.folders import settings_folder

M = TypeVar("M", bound=Model)

WATCHERS: Final = "*"  # in the place of a house
SECRET_PATTERN: Final = "[0-9a-f]{32}"
_MOST_JOINED: Final = 8


class _Hosted(Model):
    game: str = ""  # tells this game from another that is later saved under the same name
    port: Annotated[int, Field(ge=1, le=65535)] | None = None
    secrets: dict[str, Annotated[str, Field(pattern=f"^{SECRET_PATTERN}$")]] = Field(default_factory=dict)


class JoinedGame(Model):
    link: str
    houses: str  # in words, as it was shown when it was joined


class _Joined(Model):
    games: tuple[JoinedGame, ...] = ()


class HostedLinks:
    """A secret for each human house and one for `WATCHERS`, and the port that was last used. Changes raise a Fault."""

    def __init__(self, save: Path, setup: Setup) -> None:
        self._save = save
        self._path = _path_for(save)
        self._game = _digest(setup.model_dump_json(include={"seed"}))
        self._holders = (*setup.humans, WATCHERS)
        self.port: int | None = None
        self.secrets: dict[str, str] = {}

    @contextmanager
    def held(self) -> Iterator[None]:
        """Reads the links, or makes them, and keeps any other program from hosting the same game meanwhile."""
        lock = filelock.FileLock(self._path.with_suffix(".lock"), timeout=0)
        with disk.writing(self._path):
            _make_folder()
            with suppress(filelock.Timeout):
                lock.acquire()
        if not lock.is_locked:
            raise Fault("{file} is already being hosted. Stop that host first.", file=self._save)
        try:
            kept = _read(self._path, _Hosted)
            known = kept.secrets if kept.game == self._game else {}
            self.port = kept.port
            self._keep({holder: known.get(holder) or _new_secret() for holder in self._holders})
            yield
        finally:
            lock.release()

    def holder(self, secret: str) -> str | None:
        """Whose secret this is. The time taken says nothing about how nearly it matches."""
        offered = secret.encode(errors="replace")
        found = [holder for holder, known in self.secrets.items() if secrets.compare_digest(known.encode(), offered)]
        return found[0] if found else None

    def replace(self, holders: Iterable[str]) -> None:
        self._keep(self.secrets | {holder: _new_secret() for holder in holders})

    def keep_port(self, port: int) -> None:
        self.port = port
        self._keep(self.secrets)

    def copy_for(self, save: Path) -> None:
        """For a game that goes on in another file."""
        _write(_path_for(save), _Hosted(game=self._game, port=self.port, secrets=self.secrets))

    def _keep(self, by_holder: dict[str, str]) -> None:
        _write(self._path, _Hosted(game=self._game, port=self.port, secrets=by_holder))
        self.secrets = by_holder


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


def _new_secret() -> str:
    return secrets.token_hex(16)


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:24]


def _folder() -> Path:
    return settings_folder() / "links"


def _path_for(save: Path) -> Path:
    return _folder() / f"{_digest(os.path.realpath(save))}.json"


def _make_folder() -> None:
    _folder().mkdir(mode=0o700, parents=True, exist_ok=True)


def _read(path: Path, model: type[M]) -> M:
    with disk.reading(path):
        try:
            return model.model_validate_json(disk.read_bytes(path, disk.MIB) or b"{}")
        except FileNotFoundError:
            return model()
        except ValidationError:
            raise Fault("It is damaged. Delete it, and the game gets new links.") from None


def _write(path: Path, contents: Model) -> None:
    with disk.writing(path):
        _make_folder()
        with disk.locked(path):
            path.touch(mode=0o600)
            with suppress(OSError):  # some file systems have no permissions
                path.chmod(0o600)
            disk.replace(path, contents.model_dump_json(indent=1).encode())
