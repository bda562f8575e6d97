"""Two corrections to how waitress treats a connection."""

from typing import Any

from waitress.channel import HTTPChannel
from waitress.task import WSGITask


class Task(WSGITask):
    def set_close_on_finish(self) -> None:
        """Waitress hangs up after any reply without a length, so every unchanged poll would cost a new connection."""
        request: Any = self.request
        if self.has_body or self.version != "1.1" or request.connection_close:
            super().set_close_on_finish()


class Channel(HTTPChannel):
    task_class = Task

    def writable(self) -> bool:
        """While a thread sends its reply, waitress's loop would spin on that socket and keep the thread from the GIL.

        The thread wakes the loop when it is done, and the loop then sends whatever is left.
        """
        if self.requests and self.total_outbufs_len <= self.adj.outbuf_high_watermark:
            return self.will_close
        return bool(self.total_outbufs_len or self.will_close or self.close_when_flushed)
