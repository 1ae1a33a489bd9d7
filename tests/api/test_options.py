import re
from inspect import signature

import pytest
from made_up_authors import books
from typer.main import get_command

import stylome
from stylome.cli import app
from stylome.measures.table import MEASURES

COMMANDS = get_command(app).commands
ANALYSES = {
    **{name: command for name, command in COMMANDS.items() if name in stylome.__all__},
    **{f"pan_{name}": command for name, command in COMMANDS["pan"].commands.items()},
}
CORPUS = stylome.Corpus(books(words=300))


@pytest.mark.parametrize("name", ANALYSES)
def test_a_command_has_the_options_of_its_function(name):
    options = {parameter.name for parameter in ANALYSES[name].params}
    assert options - {"output", "json"} == set(signature(getattr(stylome, name)).parameters)


def test_the_help_names_every_measure():
    (option,) = (parameter for parameter in COMMANDS["distances"].params if parameter.name == "measure")
    assert set(re.findall(r"[\w-]+", option.help)) - {"or"} == set(MEASURES)


def test_cluster_does_not_warn_of_a_number_of_features_that_it_chose_itself():
    assert "asked for" not in str(stylome.cluster(CORPUS).warnings)
    assert "2,000 features were asked for" in str(stylome.cluster(CORPUS, top=2000).warnings)


def test_one_text_and_one_feature_are_singular():
    assert "has 1 text and 1 feature." in repr(stylome.features(stylome.Corpus(["a a b"]), top=1))


@pytest.mark.parametrize("option", ["top", "start", "sample"])
def test_evaluate_does_not_take_a_zero_for_no_option(option):
    with pytest.raises(stylome.InputError, match=f"takes no --{option}"):
        stylome.evaluate(CORPUS, task="verification", **{option: 0})
