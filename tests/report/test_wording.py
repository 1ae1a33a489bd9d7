"""Every form of a result words its advice for the interface in force."""

from dataclasses import replace

import pytest
from made_up_authors import books, prose

import stylome
from stylome.advice import COMMAND_LINE, PYTHON, Advice, Option, Phrase, worded_for

ADVICE = Advice("It is odd.", Phrase("Try {}.", Option("made_up", 3)))
TERMS = {PYTHON: "Try made_up=3.", COMMAND_LINE: "Try --made-up 3."}


def is_worded(result, extension):
    for interface, term in TERMS.items():
        with worded_for(interface):
            text = result.to_bytes(extension).decode()
        if [other for other in TERMS.values() if other in text] != [term]:
            return False
    return True


@pytest.mark.parametrize("texts", [1, 2])
@pytest.mark.parametrize("analysis", ["verify", "attribute"])
def test_reasons(analysis, texts):
    questioned = {f"letter{i}": prose(0, 9 + i) for i in range(texts)}
    others = {"known": books(["Ann"])} if analysis == "verify" else {"candidates": books()}
    result = getattr(stylome, analysis)(questioned, **others)
    verdicts = [replace(verdict, reason=ADVICE) for verdict in result.value.results]
    result = replace(result, value=replace(result.value, results=verdicts))
    assert is_worded(result, ".html") and is_worded(result, ".json")
    assert analysis == "attribute" or is_worded(result, ".csv")


def test_warnings_and_flaws():
    result = stylome.inspect({"Ann_A": prose(0), "Ann_B": prose(0)})
    warned = replace(result, record=replace(result.record, warnings=(ADVICE,)))
    assert is_worded(warned, ".html") and is_worded(warned, ".json")
    flaws = (replace(result.value.flaws[0], message=ADVICE),)
    assert is_worded(replace(result, value=replace(result.value, flaws=flaws)), ".json")
