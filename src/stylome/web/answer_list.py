"""The answers of an open case, with the jobs that are still at work on them."""

import secrets
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from stylome.errors import Cancelled, InputError
from stylome.report.wording import printable
from stylome.web.answers import answered
from stylome.web.cases.folder import CaseFolder, write
from stylome.web.cases.record import Answer, Choices, Extension, answer_name, as_name, now
from stylome.web.interface import AppInterface
from stylome.web.jobs import Job, Queue, explained
from stylome.web.plans import Plan


class AnswerList:
    """An answer is saved as "running" before its job begins, so one that was cut short is known as lost."""

    def __init__(self, folder: CaseFolder, queue: Queue) -> None:
        self._folder, self._queue = folder, queue
        self.jobs: dict[str, Job] = {}

    @property
    def saved(self) -> dict[str, Answer]:
        return self._folder.case.answers

    def state(self, key: str) -> str:
        """Return an answer's state, or "lost" if no job is at work on a running one."""
        with self._folder.lock:
            job, saved = self.jobs.get(key), self.saved.get(key)
            if saved and saved.state != "running":
                return saved.state
            return job.state if saved and job else "lost"

    def error(self, key: str) -> str:
        """Return why an answer failed. If the disk is full, only its job knows."""
        return self.saved[key].sentence or (self.jobs[key].error if key in self.jobs else "")

    def path(self, key: str, extension: Extension) -> Path:
        return self._folder.path / answer_name(key, extension)

    def ask(self, plan: Plan, choices: Choices) -> str:
        """Start an analysis, and return its answer's key. The same one is not started twice."""
        answer = Answer(plan.question, now(), choices, plan.subject, plan.settings)
        with self._folder.lock:
            for key, other in self.saved.items():
                if self.state(key) == "running" and replace(other, asked=answer.asked, name="") == answer:
                    return key
            key, interface = secrets.token_hex(4), AppInterface.of(plan.question)
            self._folder.change(lambda case: replace(case, answers=case.answers | {key: answer}))
            self.jobs[key] = self._queue.add(partial(self._work, key, plan, interface), interface)
            return key

    def _work(self, key: str, plan: Plan, interface: AppInterface) -> None:
        try:
            sentence, files = answered(plan)
            with self._folder.lock:
                if self.state(key) == "running":
                    for extension, content in files.items():
                        write(self.path(key, extension), content)
                    self._amend(key, state="done", sentence=printable(sentence), downloads=list(files))
        except Cancelled:
            raise
        except Exception as error:
            self._end(key, state="failed", sentence=explained(error, interface))
            raise

    def cancel(self, key: str) -> None:
        with self._folder.lock:
            self._end(key, state="cancelled")
            if job := self.jobs.get(key):
                job.cancel()

    def _end(self, key: str, **changes: Any) -> None:
        with self._folder.lock, suppress(InputError):  # the job knows its state, even if that cannot be saved
            if self.state(key) == "running":
                self._amend(key, **changes)

    def rename(self, key: str, name: str) -> None:
        self._amend(key, name=as_name(name))

    def _amend(self, key: str, **changes: Any) -> None:
        self._folder.change(
            lambda case: replace(
                case,
                answers={k: replace(own, **changes) if k == key else own for k, own in case.answers.items()},
            )
        )

    def remove(self, key: str) -> None:
        """Delete an answer with its files."""
        with self._folder.lock:
            self.cancel(key)
            others = {k: own for k, own in self.saved.items() if k != key}
            self._folder.change(lambda case: replace(case, answers=others))
            self.jobs.pop(key, None)
            for path in (self._folder.path / "answers").glob(f"{key}.*"):
                with suppress(OSError):  # the next sweep tries again
                    path.unlink()

    def abandon(self) -> None:
        """Stop all work, since the app stops. Its answers will be known as lost."""
        with self._folder.lock:
            for job in self.jobs.values():
                job.cancel()
            self.jobs.clear()
