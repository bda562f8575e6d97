"""A Flask route that does nothing, on the same kind of server as `judge serve`: the least that a request can cost."""

import socket
import sys

from flask import Flask

from judge.cli.serve import LOOPBACK
from judge.web.server import make_server, run

app = Flask(__name__)


@app.get("/")
def nothing() -> dict[str, bool]:
    return {"ok": True}


if __name__ == "__main__":
    listener = socket.create_server((LOOPBACK, int(sys.argv[-1])))
    server = make_server(app, listener, proxy=None)
    print(f"http://{LOOPBACK}:{listener.getsockname()[1]}/", flush=True)
    run(server)
