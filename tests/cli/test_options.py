"""An option is declared once, and is named as its user types it."""

import ast
import inspect
import re
from pathlib import Path

import pytest
from running import invoke

import multiword as mw
from multiword import cli

FUNCTIONS = {
    "extract": mw.extract,
    "fit": mw.fit,
    "compare": mw.compare,
    "pair": mw.pair,
    "report": mw.write_report,
    "train": mw.train,
    "evaluate": mw.evaluate,
    "index": mw.write_index,
    "kwic": mw.Corpus.concordance,
    "annotate": mw.annotate,
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_keyword_is_a_flag(name):
    parameters = inspect.signature(FUNCTIONS[name]).parameters.values()
    assert all(parameter.kind is not parameter.VAR_KEYWORD for parameter in parameters)
    keywords = {one.name for one in parameters if one.kind is one.KEYWORD_ONLY}
    flags = {flag.name for flag in cli.multiword.get_command(None, name).params}
    assert keywords
    assert keywords - flags <= {"progress", "workers", "ignore"}


def test_a_misspelt_keyword_is_refused():
    with pytest.raises(TypeError, match="min_cont"):
        mw.fit(["crude oil"], min_cont=2)


def test_errors_name_arguments_in_python_and_flags_in_the_command():
    with pytest.raises(mw.InputError, match="`min_words` must not be above `max_words`"):
        mw.extract(["crude oil"], min_words=7)
    error = invoke(["extract", "-", "--min-words", "7"]).exception
    assert str(error) == "--min-words must not be above --max-words."
    error = invoke(["extract", "-", "--method", "mi", "--explain"]).exception
    assert str(error) == "--explain goes only with --method combined or contextual."


def test_only_the_command_knows_flags():
    package = Path(mw.__file__).parent
    for path in set(package.rglob("*.py")) - set(package.glob("cli/*.py")):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = [n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
        assert not re.search(r"(?<![\w!(-])--[a-z]", " ".join(map(str, texts))), path
