"""The desk's signed cookie."""

from contextlib import suppress

from flask import Flask, Request, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface

from judge.errors import DataError


class DeskSessions(SecureCookieSessionInterface):
    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        if not request.path.startswith(app.config["SESSION_COOKIE_PATH"]):
            return None
        # A restore brings its own secret. It is too early to explain an error, which the page will meet again.
        with suppress(DataError):
            app.secret_key = app.extensions["judge"].accounts.secret_key()
        return super().open_session(app, request)

    def get_cookie_secure(self, app: Flask) -> bool:
        """By request, since one server may be reached both through a proxy and on its own computer."""
        return request.is_secure
