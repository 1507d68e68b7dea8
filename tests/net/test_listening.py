"""The host's port and addresses, and a guest's trust in its certificate, as other systems have them."""

import asyncio
import errno
import shutil
import socket
import ssl
import subprocess
from types import SimpleNamespace

import pytest
import truststore

from samurai_tui.net import addresses, connection, limits
from samurai_tui.net.listening import DEFAULT_PORT, PortInUse, tls_context
from tests.net.support import PATIENCE, hosting, joined, play_one, port_of, until


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def windows_error(code, number):
    error = OSError(code, f"[WinError {number}]")
    error.winerror = number
    return error


async def test_connections_that_are_reset_before_they_are_accepted_stop_nothing(path, monkeypatch, caplog):
    loop, resets = asyncio.get_running_loop(), [windows_error(errno.EINVAL, n) for n in (59, 64, 10057)]
    accept = loop.sock_accept

    async def reset_first(listening):
        if resets:
            task = "<Task finished coro=<IocpProactor.accept.<locals>.accept_coro() done>>"
            loop.call_exception_handler({"message": "never retrieved", "exception": resets[-1], "future": task})
            raise resets.pop()
        return await accept(listening)

    monkeypatch.setattr(loop, "sock_accept", reset_first)
    async with hosting(path, "oda") as host, joined(host.link("oda")) as guest:
        await play_one(guest)
        assert not resets and not caplog.text
        loop.call_exception_handler({"message": "a fault of ours", "exception": OSError()})
    assert "a fault of ours" in caplog.text


async def test_a_port_that_is_taken_is_refused_with_one_that_is_free(path):
    async with hosting(path) as host:
        port, secret = port_of(host), host.link("oda")[-32:]
    with socket.create_server(("127.0.0.1", port)):
        with pytest.raises(PortInUse, match=r"host with --port \d+") as taken:
            async with hosting(path, port=None):
                pass
        async with hosting(path, port=taken.value.free) as host:
            assert host.link("oda") == f"http://127.0.0.1:{taken.value.free}/{secret}"


async def test_a_new_game_passes_over_a_port_that_windows_has_reserved(path, monkeypatch):
    create_server = socket.create_server

    def unless_reserved(address, **options):
        if address[1] == DEFAULT_PORT:
            raise windows_error(errno.EACCES, 10013)
        return create_server(address, **options)

    monkeypatch.setattr(socket, "create_server", unless_reserved)
    async with hosting(path, port=None) as host, joined(host.link("oda")):
        assert port_of(host) != DEFAULT_PORT
    with pytest.raises(PortInUse, match="reserved"):
        async with hosting(path, port=DEFAULT_PORT):
            pass


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl, to make a certificate")
async def test_connections_that_never_shake_hands_count_from_the_accept(path, tmp_path, monkeypatch):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    making = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=samurai -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*making.split(), "-out", cert, "-keyout", key], check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(cert))
    async with hosting(path, "oda", tls=tls_context(cert, key)) as host:
        silent = [await asyncio.open_connection("127.0.0.1", port_of(host)) for _ in range(200)]
        await until(lambda: sum(not reader.at_eof() for reader, _writer in silent) == 128)
        async with joined(host.link("oda")) as guest:
            await play_one(guest)
        monkeypatch.setattr(limits, "OTHER_SOCKET_SECONDS", 0.01)
        silent.append(await asyncio.open_connection("127.0.0.1", port_of(host)))
        assert await asyncio.wait_for(silent[-1][0].read(), PATIENCE / 2) == b""
    for _reader, writer in silent:
        writer.close()


def test_a_guest_trusts_the_systems_store_unless_certificates_are_named(monkeypatch):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)
    context = connection._trusted_roots()
    assert isinstance(context, truststore.SSLContext)
    assert (context.check_hostname, context.verify_mode) == (True, ssl.CERT_REQUIRED)


@pytest.mark.parametrize(
    ("description", "name"),
    [
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (Default Switch)"),
        ("Adaptador Ethernet Virtual do Hyper-V", "vEthernet (WSL)"),
        ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "VMware Network Adapter VMnet8"),
        ("bridge100", "bridge100"),
        ("vmenet0", "vmenet0"),
    ],
)
def test_the_real_network_comes_before_a_virtual_machines(monkeypatch, description, name):
    def adapter(description, name, ip):
        return SimpleNamespace(nice_name=description, ips=[SimpleNamespace(ip=ip, nice_name=name)])

    adapters = [adapter(description, name, "192.168.56.1"), adapter("Intel(R) Wi-Fi 6 AX201", "Wi-Fi", "192.168.1.20")]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert addresses.reachable_at("0.0.0.0") == ["192.168.1.20", "192.168.56.1"]
