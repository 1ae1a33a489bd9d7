"""Messages name options and commands as values, so that each interface can put them in its own terms."""

import ast
import re
from pathlib import Path

import stylome
from stylome.advice import COMMAND_LINE, Advice, Analysis, Option, Phrase, worded, worded_for

SOURCE = Path(stylome.__file__).parent
FLAG_OR_COMMAND = re.compile(r"(?<![\w!<-])--[a-z]{2}|\s-o\b|`stylome \w")


def strings_in(path):
    """The string constants of a file, less its docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = [node for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    return [node.value for node in constants if isinstance(node.value, str)]


def test_only_the_command_line_spells_its_flags_and_commands():
    found = [
        (str(path.relative_to(SOURCE)), string)
        for path in SOURCE.rglob("*.py")
        if path.parent != SOURCE / "cli"
        for string in strings_in(path)
        if FLAG_OR_COMMAND.search(string)
    ]
    assert not found


def test_each_interface_has_its_own_terms():
    advice = Advice(
        "It is {odd}.", Phrase("Use {} with {}.", Analysis("pan_score"), Option("leave_out", "a"))
    )
    assert advice == worded(advice) == "It is {odd}. Use stylome.pan_score() with leave_out='a'."
    with worded_for(COMMAND_LINE):
        assert worded(advice) == "It is {odd}. Use `stylome pan score` with --leave-out a."
