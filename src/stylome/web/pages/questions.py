"""The pages that offer the questions, and each question's form."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from stylome.advice import counted, some
from stylome.errors import InputError
from stylome.web.cases.record import Choices
from stylome.web.interface import AppInterface
from stylome.web.pages.shared import NOTHING_TO_SHOW, PATIENCE, case_pages, go_to, workspace
from stylome.web.plans import Plan
from stylome.web.questions import QUESTIONS
from stylome.web.roles import Form, authors_of, groups_of, in_order, likely_questioned, new_authors
from stylome.web.rows import TextRow
from stylome.web.settings import WrongChoice

pages = case_pages("questions")

_QUESTION = f"/questions/<any({', '.join(QUESTIONS)}):name>"


def has_texts() -> bool:
    """Tell whether the case has texts, and all of them have been read."""
    texts = workspace().texts
    if not texts.loaded() and (reading := texts.reading()):
        reading.wait(PATIENCE)
    return bool(texts.loaded() and texts.rows())


@pages.get("/questions")
def choose() -> ResponseReturnValue:
    return render_template("questions.html") if has_texts() else go_to("texts.show")


@pages.get(_QUESTION)
def form(name: str) -> ResponseReturnValue:
    if not has_texts():
        return go_to("texts.show")
    choices = workspace().case.drafts.get(name)
    if choices is None or "check" not in request.args:
        return form_page(name, choices)
    try:
        plan = Plan.of(name, Form(choices), workspace().texts)
    except WrongChoice as wrong:
        return form_page(name, choices, AppInterface.of(name).say(wrong.advice), wrong.control)
    return form_page(name, choices, plan=plan)


def form_page(
    name: str, choices: Choices | None, error: str = "", control: str = "", plan: Plan | None = None
) -> str:
    """Render a form. It shows an `error`, beside its `control` if that is known, or a plan's omissions."""
    rows, draft = workspace().texts.rows(), None if choices is None else Form(choices)
    settings = [setting.name for setting in QUESTIONS[name].settings]
    return render_template(
        "form.html",
        name=name,
        rows=sorted(in_order(rows), key=lambda row: row.author is not None and name != "rolling"),
        groups=groups_of(rows),
        likely=[row.key for row in likely_questioned(rows)],
        seen=(draft and draft.getlist("seen")) or authors_of(rows),
        changes=_changes(rows, draft) if draft and not (plan or control) else [],
        draft=draft,
        adjusted=draft and any(map(draft.get, settings)),
        error=error,
        wrong=control,
        plan=plan,
    )


def _changes(rows: list[TextRow], draft: Form) -> list[str]:
    """Say what has happened to the texts since these choices were made."""
    authors, keys = set(authors_of(rows)), {row.key for row in rows}
    new, gone = new_authors(rows, draft), [name for name in draft.getlist("seen") if name not in authors]
    removed = sum(key not in keys for key in draft.getlist("questioned"))
    changes = {
        f"New authors: {some(new)}.": new,
        f"Authors who were renamed or removed: {some(gone)}.": gone,
        f"No longer in the list: {counted(removed, 'text')} that you had ticked.": removed,
    }
    return [change for change, holds in changes.items() if holds]


@pages.post(f"{_QUESTION}/draft")
def keep_draft(name: str) -> ResponseReturnValue:
    workspace().keep_draft(name, _choices())
    return NOTHING_TO_SHOW


@pages.post(_QUESTION)
def start(name: str) -> ResponseReturnValue:
    keep_draft(name)
    if not has_texts():
        return go_to("texts.show")
    try:
        plan = Plan.of(name, request.form, workspace().texts)
    except InputError:
        return go_to(".form", name=name, check=1)
    if plan.roles.omissions and plan.omissions_key not in request.form.getlist("accepted"):
        return go_to(".form", name=name, check=1)
    choices = _choices() | {"seen": authors_of(workspace().texts.rows()), "accepted": [plan.omissions_key]}
    workspace().keep_draft(name, choices)
    return go_to("answers.show", key=workspace().answers.ask(plan, choices))


def _choices() -> Choices:
    return request.form.to_dict(flat=False)
