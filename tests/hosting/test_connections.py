"""How the server treats connections, and in which order it answers them."""

import socket
import threading
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from flask import Flask

from judge.web import server
from judge.web.server import relay

PATIENCE = 20
POLL = "/tables/t/p1/pulse"


class Stage:
    """A server in this process, whose requests for `/wait` are held until the test lets them go."""

    def __init__(self, stack):
        self._stack = stack
        self.served, self.waiting, self.go_on = [], threading.Semaphore(0), threading.Event()
        app = Flask(__name__)
        app.get("/<path:path>")(self._answer)
        listener = socket.create_server(("127.0.0.1", 0))
        self.address = listener.getsockname()
        self._relay = server.make_server(app, listener, proxy=None)
        thread = threading.Thread(target=self._relay.run, daemon=True)
        thread.start()
        for step in (thread.join, self._relay.stop, self.go_on.set):
            stack.callback(step)

    def _answer(self, path):
        self.served.append(f"/{path}")
        if path == "wait":
            self.waiting.release()
            self.go_on.wait(PATIENCE)
        if path == "fail":
            raise SystemExit
        return ("", 304) if path.endswith("pulse") else path

    def ask(self, path, link=None, **headers):
        link = link or self._stack.enter_context(closing(HTTPConnection(*self.address, timeout=PATIENCE)))
        link.request("GET", path, headers=headers)
        return link

    def connect(self):
        return self._stack.enter_context(socket.create_connection(self.address, PATIENCE))

    def hold(self, count):
        links = [self.ask("/wait") for _ in range(count)]
        assert all(self.waiting.acquire(timeout=PATIENCE) for _ in links)
        return links


@pytest.fixture
def start():
    with ExitStack() as stack:
        yield lambda: Stage(stack)


def read(link):
    return link.getresponse().read().decode()


def until_closed(connection):
    return b"".join(iter(lambda: connection.recv(65536), b""))


def test_an_unchanged_poll_keeps_its_connection(start):
    stage = start()
    link = stage.ask(POLL)
    first = link.sock
    assert read(link) == "" and read(stage.ask("/page", link)) == "page" and link.sock is first


@pytest.mark.parametrize("ending", ["HTTP/1.0", "HTTP/1.0\r\nConnection: keep-alive", "HTTP/1.1\r\nConnection: close"])
def test_a_client_that_expects_the_connection_to_close_gets_that(start, ending):
    connection = start().connect()
    connection.sendall(f"GET {POLL} {ending}\r\n\r\n".encode())
    assert b" 304 " in until_closed(connection)


def test_requests_that_are_sent_together_are_answered_in_order(start):
    connection = start().connect()
    lines = ["GET /one HTTP/1.1", f"GET {POLL} HTTP/1.1", "GET /two HTTP/1.1\r\nConnection: close"]
    connection.sendall("".join(f"{line}\r\n\r\n" for line in lines).encode())
    replies = until_closed(connection)
    assert replies.index(b"\r\n\r\none") < replies.index(b" 304 ") < replies.index(b"\r\n\r\ntwo")


def test_a_malformed_request_is_refused_and_the_server_goes_on(start):
    stage = start()
    connection = stage.connect()
    connection.sendall(b"not http\r\n\r\n")
    assert b" 400 " in until_closed(connection) and read(stage.ask("/page")) == "page"


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_the_server_outlives_a_thread(start):
    stage = start()
    stage.ask("/fail")
    assert read(stage.ask("/page")) == "page" and "/fail" in stage.served


def test_slow_requests_hold_nobody_up_and_their_threads_end_with_them(start):
    stage = start()
    assert read(stage.ask("/page")) == "page"
    threads = threading.active_count()
    held = stage.hold(3)
    assert read(stage.ask("/page")) == "page"
    stage.go_on.set()
    assert [read(link) for link in held] == ["wait"] * 3
    deadline = time.monotonic() + PATIENCE
    while threading.active_count() > threads:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_when_there_is_no_room_requests_wait_and_then_polls_go_first(start, monkeypatch):
    monkeypatch.setattr(relay, "MOST_AT_ONCE", 1)
    stage = start()
    links = [*stage.hold(1), *map(stage.ask, ["/one", "/two", POLL, POLL])]
    # A connection that is closed by the server shows that it has read all that came before.
    hangs_up = stage.connect()
    hangs_up.shutdown(socket.SHUT_WR)
    assert until_closed(hangs_up) == b"" and stage.served == ["/wait"]
    stage.go_on.set()
    assert list(map(read, links)) == ["wait", "one", "two", "", ""]
    assert stage.served == ["/wait", POLL, POLL, "/one", "/two"]


def test_an_idle_connection_is_closed_and_makes_room_for_one_that_waited(start, monkeypatch):
    monkeypatch.setattr(server, "IDLE_SECONDS", 1)
    # The listener and the pipe that wakes it count too.
    monkeypatch.setattr(server, "_connections_possible", lambda: 3)
    stage = start()
    idle = stage.connect()
    assert read(stage.ask("/page")) == "page"
    idle.setblocking(False)
    assert idle.recv(1) == b""


def test_many_connections_that_come_and_go_each_get_their_own_reply(start):
    stage = start()
    for turn in range(10):
        links = [stage.ask(f"/{turn}/{number}", Connection=("close", "keep-alive")[number % 2]) for number in range(20)]
        stage.ask("/abandoned").close()
        assert list(map(read, links)) == [f"{turn}/{number}" for number in range(20)]
        for link in links:
            link.close()
