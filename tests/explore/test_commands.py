import json
import shlex

import pytest
from made_up_authors import books
from typer.testing import CliRunner

from stylome.cli import app


def run(arguments):
    outcome = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert outcome.exit_code == 0, outcome.output
    return outcome.stdout


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        (
            "features --top 5 --start 2 --culling 50 --leave-out bal --sample 500 --random-samples 2",
            "18 texts",
        ),
        ("features --top 5 --wordlist", "5 words"),
        ("distances --measure kendall-b --features chars:2-3", "9 have such a text"),
        ("distances --nearest 2 --tokens stylo", "9 have such a text"),
        ("distances --top 20:60:20", "joins 9 texts"),
        ("cluster --clusters 3 --bootstrap 10 --linkage ward-d --seed 4", "each author has one branch"),
        ("cluster --top 20:60:20 --consensus 0.6 --colour work", "consensus tree of 9 texts"),
        ("map --method pca", "of the variance"),
        ("contrast --by author=Ann,Bob --method eder --show 3", "Typical of Bob"),
    ],
)
def test_a_command_answers_and_its_record_makes_the_result_again(tmp_path, command, shown):
    for name, text in books().items():
        (tmp_path / f"{name}.txt").write_text(text)
    arguments = [*command.split(), str(tmp_path)]
    assert shown in run(arguments)
    first = json.loads(run([*arguments, "--json"]))
    assert json.loads(run([*shlex.split(first["settings"]["command"])[1:], "--json"])) == first
