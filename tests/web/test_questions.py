"""Forms, jobs and the list of answers, with a stand-in for the analyses."""

from urllib.parse import unquote

import pytest
from made_up_authors import prose
from web.visitor import AUTHORS, FORM, LONG, chat, files, foreign_terms, play, visible, with_letter

from stylome.web.questions import QUESTIONS
from stylome.web.rows import file_key, key_of

pytestmark = pytest.mark.usefixtures("analyses")

SMALL = with_letter(words=20)
ANNS = [key_of(f"Ann_{work}.txt") for work in "ABC"]


def sent_by(page):
    """What a form would send as it stands."""
    form = {}
    for name, value in page.xpath("//form[@data-draft]")[0].form_values():
        form.setdefault(name, []).append(value)
    return form


def test_no_text_plays_two_parts(user, analyses):
    user.add(files(words=20))
    user.ask("verify", questioned=ANNS[0], known=AUTHORS[0])
    assert analyses.names() == {
        "questioned": ["Ann_A"],
        "known": ["Ann_B", "Ann_C"],
        "reference": ["Bob_A", "Bob_B", "Bob_C", "Cy_A", "Cy_B", "Cy_C"],
    }


def test_a_sender_is_one_text_in_question_and_many_as_a_suspect(user, analyses):
    user.add({"chat.txt": chat(4)})
    user.ask("verify", questioned=user.key("Cy"), known=AUTHORS[0])
    assert analyses.names()["questioned"] == ["Cy (4 messages)"]
    assert {role: [text.author for text in own] for role, own in analyses.corpora[0].items()} == {
        "questioned": ["Cy"],
        "known": ["Ann"] * 4,
        "reference": ["Bob"] * 4,
    }
    assert len(analyses.corpora[0]["questioned"][0].text.split()) == 32


def test_one_author_is_compared_with_the_built_in_writers(user, analyses):
    user.add({**files(["Ann"], words=20), "letter.txt": "a b"})
    user.ask("verify", **sent_by(user.page("questions/verify")) | {"known": AUTHORS[0]})
    assert list(analyses.names()) == ["questioned", "known"]


def test_chapters_are_read_in_the_order_of_their_numbers(user, analyses):
    user.add({f"book/{number}.txt": prose(0, number, 20) for number in (10, 2, 1)})
    user.ask("rolling", questioned=[user.key(name) for name in ("2", "10", "1")])
    assert analyses.names() == {"text": ["1", "2", "10"]}


def test_only_the_questioned_texts_are_split_or_joined(user, analyses):
    user.add({"play.xml": play(2, 20), "Ann_play.xml": play(3, 20), **files(["Bob", "Cy"], 2, 20)})
    user.ask("verify", questioned=user.key("play"), known=AUTHORS[0], split="act")
    assert analyses.names().items() >= {"questioned": ["play 1", "play 2"], "known": ["Ann_play"]}.items()
    user.ask("map", join="author")
    assert sorted(analyses.names()["corpus"]) == ["Ann", "Bob", "Cy", "play"]


def test_two_speakers_can_be_contrasted(user, analyses):
    user.add({"play.xml": play(2, 20)})
    user.post(f"files/{file_key('play.xml')}", split="speaker")
    first, second = user.page("questions/contrast").xpath("//select[@name='first']/optgroup/option/@value")
    user.ask("contrast", first=first, second=second)
    assert [text.metadata["side"] for text in analyses.corpora[0]["corpus"]] == ["play Emilia", "play Iago"]


@pytest.mark.parametrize(
    ("question", "form", "control", "message"),
    [
        ("verify", {"questioned": []}, "questioned", "Tick the text in question"),
        ("verify", {"questioned": "0"}, "questioned", "removed since"),
        ("verify", {"questioned": ANNS}, "known", "Every text of Ann is ticked"),
        ("verify", {"known": key_of("folder mixed")}, "known", "several people: Di, Ed"),
        ("attribute", {"candidates": AUTHORS[0]}, "candidates", "“Did this person write it?”"),
        ("attribute", {"candidates": [*AUTHORS, "0"]}, "candidates", "changed or removed"),
        ("attribute", {"questioned": ANNS, "closed_set": "on"}, "candidates", "turn off “Closed set”"),
        ("cluster", {"top": "1,000"}, "top", "whole number"),
        ("contrast", {"second": AUTHORS[1]}, "second", "two different sides"),
    ],
)
def test_a_wrong_choice_is_explained_beside_its_control(user, question, form, control, message):
    user.add({**SMALL, "mixed/Di_A.txt": "a b", "mixed/Ed_A.txt": "c d"})
    page = user.page(user.start(question, **FORM | form))
    (alert,) = page.xpath("//*[@role='alert']")
    assert message in alert.text and not foreign_terms(visible(page))
    assert alert.xpath("following::*[@name][1]/@name") == [control] and not user.workspace.answers.saved


@pytest.mark.parametrize(
    ("question", "form", "omission"),
    [
        ("verify", {"questioned": ANNS[0]}, "want of an author: 1 text (letter)"),
        ("contrast", {}, "want of an author: 1 text (letter)"),
        ("attribute", {"questioned": [*ANNS, FORM["questioned"]]}, "all their texts are in question: Ann"),
        ("attribute", {"candidates": AUTHORS[:2], "seen": ["Ann", "Bob"]}, "not among the candidates: Cy"),
    ],
)
def test_nothing_is_left_out_until_the_user_agrees_and_then_the_report_warns(
    user, analyses, question, form, omission
):
    user.add(SMALL)
    page = user.page(user.start(question, **FORM | form))
    assert omission in visible(page) and not user.workspace.answers.saved
    user.ask(question, **sent_by(page), accepted=page.xpath("//button[@name='accepted']/@value"))
    assert all(omission in " ".join(corpus.warnings) for corpus in analyses.corpora[0].values())


def test_a_form_says_what_has_changed_since_its_choices(user):
    user.add(SMALL)
    user.ask("attribute", **sent_by(user.page("questions/attribute")))
    user.post("authors", key=ANNS, author="Annie")
    user.post("remove", key=FORM["questioned"])
    text = visible(user.page("questions/attribute"))
    assert "New authors: Annie." in text and "renamed or removed: Ann." in text and "1 text that you" in text


def test_asking_again_loads_that_answers_choices(user):
    user.add(SMALL)
    first = user.ask("verify", **FORM, prior="0.2")
    user.ask("verify", **FORM | {"known": AUTHORS[1]})
    form = sent_by(user.page(user.post(f"{first}/again").location))
    assert (form["known"], form["prior"]) == (AUTHORS[:1], ["0.2"])


def test_the_same_question_is_not_started_twice_at_once(user, analyses):
    user.add(SMALL)
    analyses.free.clear()
    assert user.start("cluster") == user.start("cluster") != user.start("cluster", top="9")


def test_cancelling_frees_the_queue_before_the_work_has_stopped(user, analyses):
    user.add(SMALL)
    analyses.free.clear()
    first, second, third = (user.start("cluster", top=top) for top in "123")
    assert analyses.started.wait(LONG) and user.client.get(f"{first}/progress").json["stage"] == "Counting"
    analyses.started.clear()
    user.post(f"{second}/cancel")
    assert "Waiting" in user.client.get(f"{third}/progress").json["stage"]
    assert "Cancelled" in visible(user.page(user.post(f"{first}/cancel").location))
    assert analyses.started.wait(LONG)
    analyses.free.set()
    user.wait(third)
    assert sorted(analyses.steps) == [0, 0, 1] and len(analyses.corpora) == 1


def test_removing_texts_hides_no_list_and_breaks_no_waiting_answer(user, analyses):
    user.add(SMALL)
    analyses.free.clear()
    answer = user.start("cluster")
    user.post("remove", key=ANNS)
    assert user.client.get(user.home).text.count("data-key") == 7
    user.add({"Di_A.txt": "a b"})
    assert len(user.authors()) == 8
    analyses.free.set()
    assert "Read 200 words." in visible(user.page(user.wait(answer)))


def test_a_job_that_a_stop_cut_short_is_lost(visit, analyses):
    user = visit()
    user.add(SMALL)
    analyses.free.clear()
    answer = user.start("cluster")
    user = visit(user.workspace.key)
    assert "This job is lost" in visible(user.page(answer)) and "Lost" in visible(user.page("answers"))


def test_an_answer_is_named_shows_its_settings_and_is_removed(user):
    user.add(SMALL)
    answer = user.ask("cluster", measure="minmax")
    user.post("name", name='../"Müller":\u202e v. X')
    user.post(f"{answer}/name", name="First\r\ntree")
    assert "Measure: min-max" in visible(user.page("answers")) and "First tree" in visible(
        user.page("answers")
    )
    disposition = user.client.get(f"{answer}/download.csv").headers["Content-Disposition"]
    assert unquote(disposition).endswith("''Müller v. X - First tree.csv")
    user.post(f"{answer}/remove")
    assert user.client.get(answer).status_code == 404 and not list((user.folder / "answers").iterdir())


def test_no_form_shows_a_flag(user):
    user.add(SMALL)
    assert not [term for name in QUESTIONS for term in foreign_terms(visible(user.page(f"questions/{name}")))]
