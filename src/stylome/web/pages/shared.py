"""What the routes have in common."""

import re
from collections.abc import Sequence
from math import ceil
from typing import IO, Any, NamedTuple, TypeVar

from flask import Blueprint, abort, g, redirect, request, url_for
from werkzeug import Response

from stylome.web.jobs import Job
from stylome.web.workspace import Workspace

T = TypeVar("T")

PATIENCE = 0.3
"""Seconds that a page waits for a job, so that quick work shows no progress bar."""
NOTHING_TO_SHOW = "", 204
_UNFIT_FOR_A_FILE_NAME = re.compile(r'[\x00-\x1f\x7f-\x9f/\\:*?"<>|\u200e\u200f\u202a-\u202e\u2066-\u2069]')
_LONGEST_FILE_NAME = 100  # bytes, for each part of it


def case_pages(name: str) -> Blueprint:
    """Make a set of routes inside a case. They find it by `workspace`, and their links stay in it."""
    pages = Blueprint(name, __name__)

    @pages.url_value_preprocessor
    def take_key(_endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.case = (values or {}).pop("case")

    @pages.before_request
    def open_case() -> None:
        g.workspace = g.workspaces.get(g.case) or abort(404, "This case is no longer here.")

    @pages.url_defaults
    def add_key(_endpoint: str, values: dict[str, Any]) -> None:
        values.setdefault("case", g.get("case"))

    return pages


def workspace() -> Workspace:
    current: Workspace = g.workspace
    return current


def go_to(endpoint: str, **values: Any) -> Response:
    """Answer a form by sending the browser to a page, so that Back and Reload never send it again."""
    return redirect(url_for(endpoint, **values), 303)


def progress(state: str, job: Job | None) -> dict[str, Any]:
    return {"state": state, "stage": job.stage, "share": job.share} if job else {"state": state}


def sent_file() -> tuple[IO[bytes], int]:
    """Return the request's body and its size. The caller refuses a large one before it reads any."""
    if request.content_length is None:
        abort(411)
    request.max_content_length = request.content_length + 1
    return request.stream, request.content_length


def download_name(*parts: str, extension: str) -> str:
    """Return a name that is only a name on any system."""
    plain = (" ".join(_UNFIT_FOR_A_FILE_NAME.sub(" ", part).split()) for part in parts)
    short = (part.encode()[:_LONGEST_FILE_NAME].decode(errors="ignore").strip(". ") for part in plain)
    return (" - ".join(filter(None, short)) or "stylome") + extension


class Paging(NamedTuple):
    """The page of a long list that the request asks for."""

    number: int
    last: int
    size: int

    @classmethod
    def of(cls, items: int, size: int) -> "Paging":
        last = max(1, ceil(items / size))
        return cls(min(max(request.args.get("page", 1, int), 1), last), last, size)

    def part(self, items: Sequence[T]) -> Sequence[T]:
        return items[(self.number - 1) * self.size : self.number * self.size]
