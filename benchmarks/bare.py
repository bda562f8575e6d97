"""A Flask route that does nothing, on the same kind of server as `judge serve`: the least that a request can cost."""

import socket

from flask import Flask
from waitress.server import create_server

from judge.cli.serve import LOOPBACK

app = Flask(__name__)


@app.get("/")
def nothing() -> dict[str, bool]:
    return {"ok": True}


if __name__ == "__main__":
    listener = socket.create_server((LOOPBACK, 0))
    server = create_server(app, sockets=[listener])
    print(f"http://{LOOPBACK}:{listener.getsockname()[1]}/", flush=True)
    server.run()
