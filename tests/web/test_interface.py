"""Advice in the app's terms."""

import pytest

from stylome.advice import Advice, Analysis, Option, Phrase
from stylome.errors import UnreadableFiles
from stylome.web.interface import NO_FORM, AppInterface


@pytest.mark.parametrize(
    ("named", "remedy"),
    [
        (Option("top"), " Use “Top features” (under Settings)."),
        (Option("measure", "minmax"), " Use “Measure” set to min-max."),
        (Analysis("verify"), " Use the question “Did this person write it?”."),
        (Option("where"), " Choose fewer texts."),
        (Option("culling"), ""),
        (Option("prior"), ""),
        (Option("measure", "canberra"), ""),
        (Option("top", "100:1000:100"), ""),
        (Analysis("train"), ""),
    ],
)
def test_a_remedy_is_given_only_if_it_can_be_followed(named, remedy):
    assert (
        AppInterface.of("cluster").say(Advice("It failed.", Phrase("Use {}.", named)))
        == f"It failed.{remedy}"
    )


def test_advice_inside_advice_is_adapted_and_names_stay_text():
    reason = Advice("It is garbled.", Phrase("Name its {}.", Option("encoding")))
    said = NO_FORM.say(UnreadableFiles([("{0} --a.txt", reason)]).advice)
    assert "{0} --a.txt: It is garbled. Choose the file's encoding under “How it is read”." in said
    assert "“Encoding”" not in said and "skip" not in said.lower()
