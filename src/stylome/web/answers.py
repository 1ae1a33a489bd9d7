"""Put a question to the API, and keep its answer with the files that it can be saved as."""

import io
import json
import shlex
import time
from dataclasses import dataclass, replace
from functools import partial
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import stylome
from stylome.advice import Advice, counted, some, worded_for
from stylome.api.result import Result
from stylome.corpus.collection import Corpus, amended
from stylome.runtime.context import tracked
from stylome.web.interface import AppInterface
from stylome.web.jobs import Job
from stylome.web.loading import LoadedCorpus, TextRow, UnreadableFile
from stylome.web.questions import QUESTIONS, Form, Roles
from stylome.web.settings import chosen

_AUTHORS_NAMED = 2
_REPEATING = "Made in the app. The command repeats it on the files of the download “Texts as used”."


@dataclass(frozen=True)
class Answer:
    """A finished analysis, with its one-sentence answer, its download formats and its HTML report."""

    result: Result[Any]
    sentence: str
    formats: list[str]
    report: str
    interface: AppInterface

    def to_bytes(self, extension: str) -> bytes:
        """Return the content of a download, worded for the app."""
        with worded_for(self.interface):
            return self.report.encode() if extension == ".html" else self.result.to_bytes(extension)


@dataclass(frozen=True)
class Inquiry:
    """One asking of a question: when it was asked, about which texts, and the job that answers it."""

    question: str
    time: str
    roles: Roles
    job: Job[Answer]

    @property
    def subject(self) -> str:
        """A line that says which texts had which role, and so tells this answer from others."""
        return " · ".join(f"{role}: {_whose(rows)}" for role, rows in self.roles.items())

    def texts_as_used(self) -> bytes:
        """Return a ZIP with a JSON Lines corpus for each role, with the corrected authors."""
        out = io.BytesIO()
        with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for role, rows in self.roles.items():
                with archive.open(_file_name(role), "w", force_zip64=True) as file:
                    for d in (row.document for row in rows):
                        line = {
                            **d.metadata,
                            "id": d.name,
                            "author": d.author,
                            "work": d.work,
                            "text": d.text,
                        }
                        file.write(json.dumps(line).encode() + b"\n")
        return out.getvalue()


def _whose(rows: list[TextRow]) -> str:
    if len(rows) == 1:
        return rows[0].document.name
    if not (authors := sorted({row.document.author for row in rows if row.document.author})):
        return counted(len(rows), "text")
    by = counted(len(authors), "author") if len(authors) > _AUTHORS_NAMED else " and ".join(authors)
    unnamed = " and persons unknown" * any(row.document.author is None for row in rows)
    return f"{counted(len(rows), 'text')} by {by}{unnamed}"


def ask(
    name: str, form: Form, loaded: LoadedCorpus, rows: list[TextRow], unreadable: list[UnreadableFile]
) -> Inquiry:
    """Start the analysis, unless the form is refused."""
    question = QUESTIONS[name]
    roles = {role: own for role, own in question.roles(rows, form).items() if own}
    corpora = {role: _corpus(loaded.corpus, own, unreadable) for role, own in roles.items()}
    options = {**chosen(question.settings, form), **question.fixed}
    interface = AppInterface.of(name)
    job = Job(partial(_answer, name, corpora, options, interface), interface)
    return Inquiry(name, time.strftime("%H:%M"), roles, job)


def _corpus(whole: Corpus, rows: list[TextRow], unreadable: list[UnreadableFile]) -> Corpus:
    origins = whole.authors_from
    if corrected := [row.document.name for row in rows if row.corrected]:
        by_user = f"the user's entries for {some(corrected)}"
        origins = by_user if len(corrected) == len(rows) else f"{origins} and {by_user}"
    unread = [file.label for file in unreadable]
    warning = Advice(f"Left out {counted(len(unread), 'file')} that could not be read: {some(unread)}.")
    warnings = (*whole.warnings, *[warning] * bool(unread))
    return amended(
        whole, documents=tuple(row.document for row in rows), authors_from=origins, warnings=warnings
    )


def _answer(
    name: str, corpora: dict[str, Corpus], options: dict[str, Any], interface: AppInterface
) -> Answer:
    result = _repeatable(getattr(stylome, name)(**corpora, **options), corpora)
    result = _in_app_terms(result, interface)
    (report,) = (result.to_bytes(kind).decode() for kind in tracked([".html"], "Writing the report", 1))
    return Answer(result, result.page().answer, result.formats, report, interface)


def _in_app_terms(result: Result[Any], interface: AppInterface) -> Result[Any]:
    """Reword the warnings and each verdict's reason, whose remedies may need options that the app lacks."""
    value, warnings = (
        result.value,
        tuple(Advice(interface.say(warning)) for warning in result.record.warnings),
    )
    if verdicts := getattr(value, "results", None):
        reworded = (replace(v, reason=Advice(interface.say(v.reason))) if v.reason else v for v in verdicts)
        value = replace(value, results=tuple(reworded))
    return replace(result, value=value, record=replace(result.record, warnings=warnings))


def _repeatable(result: Result[Any], corpora: dict[str, Corpus]) -> Result[Any]:
    """Make the record name the files of "Texts as used", since a Corpus has no path to put in a command."""
    record, files = result.record, {role: _file_name(role) for role in corpora}
    names = iter(files.values())
    words = [next(names) if word == "<Corpus>" else word for word in shlex.split(record.command)]
    lists = [f"{files[role]}: {', '.join(d.name for d in corpus)}." for role, corpus in corpora.items()]
    notes = (*record.notes, _REPEATING, *lists)
    return replace(
        result,
        record=replace(record, command=shlex.join(words), options={**record.options, **files}, notes=notes),
    )


def _file_name(role: str) -> str:
    return f"{role}.jsonl"
