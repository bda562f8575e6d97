"""A rulebook on its way in. Reading and indexing run beside the requests, so that a page can show their progress."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

from judge.errors import UserError
from judge.library.importing import Manuscript, parse_manuscript
from judge.library.store import Comparison
from judge.service import Service

# One at a time, which leaves the tables most of the computer.
_worker = ThreadPoolExecutor(max_workers=1)


class Upload:
    def __init__(self, service: Service, name: str, game: str, replacing: str | None) -> None:
        self._service = service
        self.name, self.game, self.replacing = name, game, replacing
        self.stage: Literal["reading", "read", "storing", "stored", "refused"] = "reading"
        self.percent = 0
        self.manuscript: Manuscript | None = None
        self.comparison: Comparison | None = None
        self.error: UserError | None = None

    @property
    def is_busy(self) -> bool:
        return self.stage in ("reading", "storing")

    def read(self, data: bytes, lang: str | None) -> None:
        def work() -> None:
            self.manuscript = parse_manuscript(self.name, data, lang, self._note_progress)
            self._import(dry_run=True)
            self.stage = "read"

        _worker.submit(self._run, work)

    def store(self) -> None:
        def work() -> None:
            self._import(dry_run=False)
            self.stage = "stored"

        self.stage = "storing"
        _worker.submit(self._run, work)

    def _note_progress(self, done: int, total: int) -> None:
        self.percent = 100 * done // total

    def _import(self, *, dry_run: bool) -> None:
        assert self.manuscript
        [self.comparison] = self._service.import_books([self.manuscript], self.game, self.replacing, dry_run=dry_run)

    def _run(self, work: Callable[[], None]) -> None:
        try:
            work()
        except UserError as error:
            self.error, self.stage = error, "refused"
        except Exception:
            logging.getLogger(__name__).exception("Importing a book failed")
            self.error, self.stage = UserError("error.internal"), "refused"
