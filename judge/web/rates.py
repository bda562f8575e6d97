"""How often one address may do things without an account. A whole hall may share an address."""

from flask import current_app, request
from limits import parse

from judge.errors import TooFastError

RATES = {
    "report": parse("30 per 10 minutes"),
    "proposal": parse("100 per 10 minutes"),
    "missed-search": parse("300 per minute"),
    "new-table": parse("300 per 10 minutes"),
    "imported-megabytes": parse("200 per 10 minutes"),
    "page-image": parse("120 per minute"),
    "book-file": parse("30 per 10 minutes"),
    "link": parse("3000 per 10 minutes"),
    "table-write": parse("20000 per minute"),
    "sign-in": parse("200 per 5 minutes"),
    "wrong-password": parse("10 per 5 minutes"),
    "wrong-password-for-name": parse("30 per 5 minutes"),
}


def within_rate(action: str, who: str | None = None, cost: int = 1) -> bool:
    """Counts one more, and says whether that is still allowed."""
    limiter = current_app.extensions["limiter"]
    return bool(limiter.hit(RATES[action], action, who or request.remote_addr or "", cost=cost))


def require_rate(action: str, who: str | None = None, cost: int = 1) -> None:
    if cost and not within_rate(action, who, cost):
        raise TooFastError("error.too-fast")


def require_room_to_copy(size: int) -> None:
    """For the bytes that an import or "Play again" adds. The limiter counts whole numbers, so these are tenths."""
    megabytes = RATES["imported-megabytes"]
    tenths = type(megabytes)(10 * megabytes.amount, megabytes.multiples)
    cost = max(round(10 * size / 2**20), 1)
    if size and not current_app.extensions["limiter"].hit(tenths, "copied", request.remote_addr or "", cost=cost):
        raise TooFastError("error.too-fast")


def forgive(action: str, who: str | None = None) -> None:
    current_app.extensions["limiter"].clear(RATES[action], action, who or request.remote_addr or "")
