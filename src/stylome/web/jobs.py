"""Run work in the background, where pages can watch and cancel it."""

import logging
import threading
from collections.abc import Callable, Sequence
from typing import Literal

from stylome.advice import worded_for
from stylome.errors import Cancelled, InputError
from stylome.report.wording import printable
from stylome.runtime.context import running
from stylome.web.interface import AppInterface


class Job:
    """Work in a thread of its own. It begins when the jobs in `after` have ended or were cancelled."""

    def __init__(
        self, work: Callable[[], None], interface: AppInterface, after: Sequence["Job"] = ()
    ) -> None:
        self._interface = interface
        self.state: Literal["running", "done", "failed", "cancelled"] = "running"
        self.stage = "Waiting for an earlier question" if after else "Getting ready"
        self.share: float | None = None
        """How much of the stage is done, where that is known."""
        self.error = ""
        self._ended = threading.Event()
        threading.Thread(target=self._run, args=(work, after), daemon=True).start()

    def cancel(self) -> None:
        """End the job at once for all who wait for it. The work itself stops at its next step."""
        if self.state == "running":
            self.state = "cancelled"
            self._ended.set()

    def wait(self, seconds: float | None = None) -> None:
        self._ended.wait(seconds)

    def _listen(self, stage: str, done: int, total: int) -> None:
        if self.state == "cancelled":
            raise Cancelled
        self.stage, self.share = stage, done / total if 0 < done < total else None

    def _run(self, work: Callable[[], None], after: Sequence["Job"]) -> None:
        for earlier in after:
            earlier.wait()
        try:
            # A thread inherits no context variables, so the interface is set here.
            with running(listener=self._listen), worded_for(self._interface):
                self._listen("Getting ready", 0, 0)
                work()
        except Cancelled:
            pass
        except Exception as error:
            self.error = explained(error, self._interface)
            if self.state == "running" and not isinstance(error, InputError | MemoryError):
                logging.getLogger(__name__).exception("A job failed")
        if self.state == "running":
            self.state = "failed" if self.error else "done"
        self._ended.set()


class Queue:
    """Runs analyses one at a time and in order, since each uses all the cores."""

    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._lock = threading.Lock()

    def add(self, work: Callable[[], None], interface: AppInterface) -> Job:
        with self._lock:
            unfinished = [job for job in self._jobs if job.state == "running"]
            self._jobs = [*unfinished, Job(work, interface, unfinished)]
            return self._jobs[-1]


def explained(error: Exception, interface: AppInterface) -> str:
    """Say in the app's terms why some work failed."""
    if isinstance(error, InputError):
        return printable(interface.say(error.advice))
    if isinstance(error, MemoryError):
        return "This machine has too little memory for the job. Use fewer texts or features."
    return printable(f"This is a fault in stylome, not in your texts: {error!r}.")
