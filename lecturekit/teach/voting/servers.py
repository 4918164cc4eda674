"""Where `present` finds a vote server: on the class's machine, or one of its own on this one."""

import asyncio
import ipaddress
import os
import secrets
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from urllib.parse import urlsplit

import psutil

from lecturekit.errors import DataError
from lecturekit.teach.voting import relay


def own_address() -> str:
    """This machine's address on the network that it uses most. Nothing is sent to find it.

    A tunnel's traffic passes through the real network too, and a virtual machine's has little.
    """
    states, traffic = psutil.net_if_stats(), psutil.net_io_counters(pernic=True)
    found = [
        (traffic[name].bytes_recv if name in traffic else 0, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in states and states[name].isup
        if not ((ip := ipaddress.ip_address(each.address)).is_loopback or ip.is_link_local)
    ]
    if not found:
        raise OSError("this computer is on no network")
    return max(found)[1]


class ClassServer:
    def __init__(self, address: str) -> None:
        try:
            parts = urlsplit(address if "://" in address else f"https://{address}")
            plain = parts.hostname and parts.port != 0 and not (parts.query or parts.fragment)
        except ValueError:
            plain = False
        if not plain:
            raise DataError(f"{address!r} is not an address such as https://vote.example.edu.")
        is_here = parts.scheme == "http" and parts.hostname in ("127.0.0.1", "localhost")
        if parts.scheme != "https" and not is_here:
            raise DataError("The vote server's address must begin https://, to keep its key safe.")
        self.address, self.key = parts.geturl().rstrip("/"), relay.instructors_key()

    async def reach(self) -> str:
        return self.address

    def close(self) -> None:
        pass


class OwnServer:
    """A process apart, so that what the network can reach holds neither answers nor Python cells."""

    def __init__(self, listen: str | None) -> None:
        if listen and not _is_one_address(listen):
            raise DataError("--listen takes an address of this computer, such as 192.168.1.20.")
        self.listen, self.key = listen, secrets.token_hex(16)
        self.process: subprocess.Popen[str] | None = None
        self.host, self.port = "", relay.PORT

    async def reach(self) -> str:
        """Its address. It is started again if it has died, or the laptop has changed network."""
        host = self.listen or own_address()
        if not self.process or self.process.poll() is not None or host != self.host:
            self.close()
            self.host = host
            self.process = process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, host, str(self.port)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {relay.KEY_VARIABLE: self.key},
                encoding="utf-8",
            )
            assert process.stdout
            if not (said := await asyncio.to_thread(process.stdout.readline)):
                raise OSError(f"nothing can listen on {host}")
            self.port = int(said.split()[-1])
        return f"http://{self.host}:{self.port}"

    def close(self) -> None:
        if process := self.process:
            process.kill()
            process.communicate()
        self.process = None


Server = ClassServer | OwnServer


def chosen(address: str | None, listen: str | None) -> Server | None:
    """By the command's `--vote`, which is empty if it names no server, and its `--listen`."""
    if listen and address != "":
        raise DataError(
            "--listen goes with a plain --vote, which starts a server on this computer."
        )
    if address is None:
        return None
    return ClassServer(address) if address else OwnServer(listen)


def _is_one_address(text: str) -> bool:
    try:
        return not ipaddress.IPv4Address(text).is_unspecified
    except ValueError:
        return False


def _end_with_parent() -> None:
    """However `present` ends, its end of this pipe closes."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in the terminal is for `present`
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for port in (int(sys.argv[2]), 0):  # the usual one, so that phones stay joined; else any
        with suppress(OSError):
            relay.run(sys.argv[1], port)
