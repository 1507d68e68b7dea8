"""What a host allows its guests. docs/online.md states the same figures."""

from time import monotonic
from typing import Final, NamedTuple


class Rate(NamedTuple):
    burst: int
    per_second: float


GUEST_MESSAGE_BYTES: Final = 4096
HOST_MESSAGE_BYTES: Final = 16 << 20
UNSENT_BYTES: Final = 8 << 20  # waiting for a guest who does not read

CONNECTIONS_PER_SEAT: Final = 6
WATCHERS: Final = 32
OTHER_SOCKETS: Final = 128  # that have not become a guest's WebSocket
OTHER_SOCKET_SECONDS: Final = 30.0
HEARTBEAT_SECONDS: Final = 15.0  # a ping after so much silence; half as long again for its answer

MESSAGES: Final = Rate(100, 20)  # a connection's; moves that are played do not count
CHAT: Final = Rate(5, 0.5)  # a link's
ARRIVALS: Final = Rate(60, 10)  # a link's new connections
TAB_MESSAGES: Final = Rate(300, 60)  # a tab's keys, pointing and taps


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left = float(rate.burst)
        self._counted_at = monotonic()

    def take(self, amount: int = 1) -> bool:
        now = monotonic()
        self._left = min(self._rate.burst, self._left + (now - self._counted_at) * self._rate.per_second)
        self._counted_at = now
        if self._left < amount:
            return False
        self._left -= amount
        return True

    def give_back(self) -> None:
        self._left += 1
