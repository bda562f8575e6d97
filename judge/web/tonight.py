"""Which game a phone is being used for tonight. It only decides what comes first, and never hides a result."""

from datetime import timedelta

from flask import Response, after_this_request, request

from judge.web.visitor import voice

COOKIE = "tonight"
AN_EVENING = timedelta(hours=8)


def tonights_game() -> str | None:
    game = request.cookies.get(COOKIE, "")
    return game if game in voice().library.games else None


def remember_game(game: str) -> None:
    """An empty one forgets it."""

    @after_this_request
    def set_cookie(response: Response) -> Response:
        age = AN_EVENING if game else 0
        response.set_cookie(COOKIE, game, age, samesite="Lax", httponly=True, secure=request.is_secure)
        return response
