"""Links, and the addresses of this machine that they are made from. Nothing here contacts another machine."""

import ipaddress
import re
from typing import Final
from urllib.parse import urlsplit

import ifaddr

from samurai_tui.faults import Fault
from samurai_tui.storage.links import SECRET_PATTERN

LOOPBACK: Final = "127.0.0.1"
EVERY_ADDRESS: Final = "0.0.0.0"
# How the adapters of containers and virtual machines begin, on Linux, macOS and Windows.
_VIRTUAL: Final = (
    *("docker", "podman", "br-", "veth", "virbr", "vmnet", "vbox", "lxc", "cni"),
    *("bridge", "vmenet", "vnic"),
    *("hyper-v virtual", "virtualbox", "vmware"),
)


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses that another could reach, the likeliest first: a home network's, then a VPN's."""
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in (ip for ip in adapter.ips if isinstance(ip.ip, str)):
            # On Windows the adapter has its description, and each address has the adapter's name.
            virtual = any(name.lower().startswith(_VIRTUAL) for name in (adapter.nice_name, ip.nice_name))
            address = ipaddress.IPv4Address(ip.ip)
            if not (address.is_loopback or address.is_link_local):
                found.append((virtual, not address.is_private, str(address)))
    return list(dict.fromkeys(address for *_, address in sorted(found, key=lambda each: each[:2])))


def reachable_at(listen: str) -> list[str]:
    """The addresses that a link may have, for a host that listens on this one."""
    return network_addresses() or [LOOPBACK] if listen in (EVERY_ADDRESS, "::") else [listen]


def is_loopback(listen: str) -> bool:
    return listen.startswith("127.") or listen in ("::1", "localhost")


def base_url(address: str, port: int, tls: bool) -> str:
    return f"{'https' if tls else 'http'}://{f'[{address}]' if ':' in address else address}:{port}"


def read_public_url(typed: str) -> str:
    url = typed.strip().rstrip("/")
    if not _is_web_address(url):
        raise Fault("{url} is not a web address such as https://example.org:8443.", url=typed)
    return url


def read_link(typed: str) -> str:
    """A link as it was pasted, perhaps with the words around it. Its text stays out of the Fault: it is a secret."""
    text, flags = typed.strip(), re.IGNORECASE | re.ASCII
    start = r"(?:https?://|^)[^\s/<>\"']+(?:/[\w.~%-]+)*/"
    # An invitation may hold other addresses too.
    found = re.search(f"{start}{SECRET_PATTERN}(?![0-9a-z])", text, flags) or re.search(rf"{start}[\w-]+", text, flags)
    link = found[0] if found else ""
    link = link if "://" in link else f"http://{link}"
    if not _is_web_address(link):
        raise Fault("That is not a link to a game. It starts with http, and ends with 32 letters and digits.")
    return link


def host_of(link: str) -> str:
    """The part of a link that may be shown."""
    return urlsplit(link).netloc


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        plain = url.isprintable() and not (parts.query or parts.fragment or parts.username or " " in url)
        return plain and parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
