"""Servers in processes of their own on loopback, each with one connection that is kept open."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

from judge.cli.serve import LOOPBACK


@dataclass(frozen=True)
class Server:
    pid: int
    connection: HTTPConnection

    def ask(self, path: str, body: bytes | None = None) -> bytes:
        self.connection.request("POST" if body else "GET", path, body)
        response = self.connection.getresponse()
        reply = response.read()
        assert response.status == 200, (path, reply)
        return reply


def judge(data_dir: Path) -> AbstractContextManager[Server]:
    return _running("judge", "serve", "--port", "0", "--no-browser", "--data", str(data_dir))


def bare() -> AbstractContextManager[Server]:
    return _running("benchmarks.bare")


@contextmanager
def _running(module: str, *arguments: str) -> Iterator[Server]:
    with subprocess.Popen([sys.executable, "-m", module, *arguments], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            address = re.search(rb"http://[\d.]+:(\d+)", process.stdout.readline())
            assert address, f"{module} did not start"
            with closing(HTTPConnection(LOOPBACK, int(address[1]))) as connection:
                yield Server(process.pid, connection)
        finally:
            process.kill()
