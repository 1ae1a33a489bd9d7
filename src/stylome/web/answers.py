"""Put a question to the API, and render its answer as all the files that can be downloaded."""

import io
import json
import shlex
from contextlib import suppress
from dataclasses import replace
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import stylome
from stylome.advice import Advice, counted
from stylome.api.result import Result
from stylome.corpus.collection import Corpus
from stylome.errors import InputError
from stylome.runtime.context import tracked
from stylome.web.cases.record import EXTENSIONS, Extension
from stylome.web.interface import AppInterface
from stylome.web.plans import Plan
from stylome.web.questions import QUESTIONS

_MOST_LISTED = 100
_REPEATING = "Made in the app. The command repeats it on the files of the download “Texts as used”."
_WITHOUT_TAGS = "Those files lack the texts' tags, so give the command the tagged files in their place."


def answered(plan: Plan) -> tuple[str, dict[Extension, bytes]]:
    """Run the analysis. Return its first sentence, and the content of each download."""
    corpora = plan.corpora()
    options = {name: value for name, value in plan.options.items() if name not in plan.arranging}
    result = getattr(stylome, plan.question)(**corpora, **options, **QUESTIONS[plan.question].fixed)
    result = _in_app_terms(_repeatable(result, corpora, plan), AppInterface.of(plan.question))
    offered = result.formats
    others = [kind for kind in EXTENSIONS if kind in offered and kind != ".html"]
    files: dict[Extension, bytes] = {
        ".html": result.to_bytes(next(tracked([".html"], "Writing the report", 1)))
    }
    for kind in tracked(others, "Saving the downloads", len(others)):
        with suppress(InputError):  # a figure may be too large for one format, and the answer still stands
            files[kind] = result.to_bytes(kind)
    return result.page().answer, {**files, ".zip": _texts_as_used(corpora)}


def _texts_as_used(corpora: dict[str, Corpus]) -> bytes:
    """Return a ZIP with a JSON Lines corpus for each role, with the corrected authors."""
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for role, corpus in corpora.items():
            with archive.open(_file_name(role), "w", force_zip64=True) as file:
                for d in corpus:
                    line = {**d.metadata, "id": d.name, "author": d.author, "work": d.work, "text": d.text}
                    file.write(json.dumps(line).encode() + b"\n")
    return out.getvalue()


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


def _repeatable(result: Result[Any], corpora: dict[str, Corpus], plan: Plan) -> Result[Any]:
    """Make the record name the files of "Texts as used", since a Corpus has no path to put in a command."""
    record, files = result.record, {role: _file_name(role) for role in corpora}
    names = iter(files.values())
    words = [next(names) if word == "<Corpus>" else word for word in shlex.split(record.command)]
    needs_tags = plan.options.get("features", "").startswith(("lemmas", "pos"))
    lists = [f"{files[role]}: {_listed(corpus)}." for role, corpus in corpora.items()]
    notes = (*record.notes, _REPEATING, *[_WITHOUT_TAGS] * needs_tags, *lists)
    options = {**record.options, **plan.arranging, **files}
    return replace(result, record=replace(record, command=shlex.join(words), options=options, notes=notes))


def _listed(corpus: Corpus) -> str:
    return ", ".join(d.name for d in corpus) if len(corpus) <= _MOST_LISTED else counted(len(corpus), "text")


def _file_name(role: str) -> str:
    return f"{role}.jsonl"
