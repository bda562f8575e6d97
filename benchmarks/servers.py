"""Servers in processes of their own on loopback, each with one connection that is kept open."""

import re
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

from judge.hosting.site import LOOPBACK


class Server:
    def __init__(self, module: str, *arguments: str) -> None:
        self._command = [sys.executable, "-m", module, *arguments]
        self.port = 0
        self.start()

    def start(self) -> None:
        """On a free port at first, and on the same one after that."""
        self.process = subprocess.Popen([*self._command, "--port", str(self.port)], stdout=subprocess.PIPE)
        assert self.process.stdout
        address = re.search(rb"http://[\d.]+:(\d+)", self.process.stdout.readline())
        assert address, f"{self._command} did not start"
        self.port = int(address[1])
        self._connection = HTTPConnection(LOOPBACK, self.port)

    def close(self) -> None:
        self._connection.close()
        self.process.kill()
        self.process.communicate()

    def ask(self, path: str, body: bytes | None = None, cookie: str = "") -> bytes:
        """As a browser would: a search that may hold a secret is sent on to an address that only its cookie opens."""
        self._connection.request("POST" if body else "GET", path, body, {"Cookie": cookie} if cookie else {})
        response = self._connection.getresponse()
        reply = response.read()
        if response.status == 303 and not cookie:
            cookies = (value.partition(";")[0] for value in response.headers.get_all("Set-Cookie", ()))
            return self.ask(response.headers["Location"], cookie="; ".join(cookies))
        assert response.status == 200, (path, reply)
        return reply


def judge(data_dir: Path) -> closing[Server]:
    return closing(Server("judge", "serve", "--no-browser", "--data", str(data_dir)))


def bare() -> closing[Server]:
    return closing(Server("benchmarks.bare"))
