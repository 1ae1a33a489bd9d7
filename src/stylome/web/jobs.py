"""Run work in the background, where pages can watch and cancel it."""

import logging
import threading
from collections.abc import Callable
from typing import Generic, Literal, TypeVar

from stylome.advice import worded_for
from stylome.errors import Cancelled, InputError
from stylome.runtime.context import running
from stylome.web.interface import AppInterface

T = TypeVar("T")

_ONE_AT_A_TIME = threading.Lock()  # each job uses all the cores


class Job(Generic[T]):
    """Work that starts at once in a thread, and ends with a `value` or an `error` in the app's terms."""

    def __init__(self, work: Callable[[], T], interface: AppInterface) -> None:
        self._interface = interface
        self.state: Literal["running", "done", "failed", "cancelled"] = "running"
        self.stage = "Waiting for earlier work to end"
        self.share: float | None = None
        """How much of the stage is done, where that is known."""
        self.value: T | None = None
        self.error = ""
        self._ended = threading.Event()
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def cancel(self) -> None:
        """Mark the job as cancelled at once. The work itself stops at its next step."""
        if self.state == "running":
            self.state = "cancelled"
            self._ended.set()

    def wait(self, seconds: float) -> None:
        self._ended.wait(seconds)

    def _listen(self, stage: str, done: int, total: int) -> None:
        if self.state == "cancelled":
            raise Cancelled
        self.stage, self.share = stage, done / total if 0 < done < total else None

    def _run(self, work: Callable[[], T]) -> None:
        try:
            # A thread inherits no context variables, so the interface is set here.
            with _ONE_AT_A_TIME, running(listener=self._listen), worded_for(self._interface):
                self._listen("Getting ready", 0, 0)
                self.value = work()
        except Cancelled:
            pass
        except InputError as error:
            self.error = self._interface.say(error.advice)
        except MemoryError:
            self.error = "This machine has too little memory for the job. Use fewer texts or features."
        except Exception as error:
            self.error = f"This is a fault in stylome, not in your texts: {error!r}."
            if self.state == "running":
                logging.getLogger(__name__).exception("A job failed")
        if self.state == "running":
            self.state = "failed" if self.error else "done"
        self._ended.set()
