import re
from inspect import signature

import pytest
from made_up_authors import books
from typer.main import get_command

import stylome
from stylome.api.options import COMMON
from stylome.cli import app
from stylome.measures.table import MEASURES

COMMANDS = get_command(app).commands
ANALYSES = {
    **{name: command for name, command in COMMANDS.items() if name in stylome.__all__},
    **{f"pan_{name}": command for name, command in COMMANDS["pan"].commands.items()},
}
CORPUS = stylome.Corpus(books(words=300))


def parameters_of(name):
    return signature(getattr(stylome, name)).parameters


@pytest.mark.parametrize("name", ANALYSES)
def test_a_command_has_the_options_of_its_function(name):
    options = {
        option.name: option for option in ANALYSES[name].params if option.name not in ("output", "json")
    }
    assert options.keys() == parameters_of(name).keys() - {"embedding"}  # a function cannot be typed
    for parameter in map(parameters_of(name).get, options):
        option = options[parameter.name]
        assert option.required == (parameter.default is parameter.empty), option.name
        assert (option.param_type_name == "option") == (parameter.kind is parameter.KEYWORD_ONLY), option.name
        assert option.default in (None, False), "the defaults are the function's"


@pytest.mark.parametrize("name", ANALYSES)
def test_a_default_in_a_command_s_help_is_the_function_s(name):
    for option in ANALYSES[name].params:
        shown = re.search(r"\(default (\d+)\)|([\w-]+) \((?:\S+, )?the default\)", option.help or "")
        if shown and (default := parameters_of(name)[option.name].default) is not None:
            assert str(default) in shown.groups(), option.name


def test_every_analysis_declares_the_common_options_alike():
    assert len({tuple(parameters_of(name)[option] for option in COMMON) for name in ANALYSES}) == 1


def test_the_help_and_the_docstring_name_every_measure():
    (option,) = (parameter for parameter in COMMANDS["distances"].params if parameter.name == "measure")
    assert set(re.findall(r"[\w-]+", option.help)) - {"or"} == set(MEASURES)
    assert set(re.findall(r'"([\w-]+)"', stylome.distances.__doc__)) >= set(MEASURES)


def test_cluster_does_not_warn_of_a_number_of_features_that_it_chose_itself():
    assert "asked for" not in str(stylome.cluster(CORPUS).warnings)
    assert "2,000 features were asked for" in str(stylome.cluster(CORPUS, top=2000).warnings)


def test_one_text_and_one_feature_are_singular():
    assert "has 1 text and 1 feature." in repr(stylome.features(stylome.Corpus(["a a b"]), top=1))


@pytest.mark.parametrize("option", ["top", "start", "sample"])
def test_evaluate_does_not_take_a_zero_for_no_option(option):
    with pytest.raises(stylome.InputError, match=f"takes no {option}="):
        stylome.evaluate(CORPUS, task="verification", **{option: 0})
