"""Runs the examples in the README and the docs. CONTRIBUTING.md says how to write them."""

import doctest
import importlib
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sysconfig
from itertools import takewhile
from pathlib import Path

import click
import pytest

from g2g_ngram.cli.main import cli

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r"^```([^\n]*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks_of(page):
    return BLOCK.findall(page.read_text("utf-8"))


def is_example(kind, body):
    return kind == "console run" or body.startswith(">>>")


def pages_where(condition):
    found = [page for page in PAGES if condition(page)]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


def run_commands(body):
    if not shutil.which("bash"):
        pytest.skip("the examples are for bash")
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    for command, expected in COMMAND.findall(body):
        output = subprocess.run(
            ["bash", "-c", command],
            env={**os.environ, "PATH": path, "COLUMNS": "100"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ).stdout
        if not doctest.OutputChecker().check_output(expected, output, FLAGS):
            assert output == expected, command


def run_python(body, names, page):
    example = doctest.DocTestParser().get_doctest(body, names, page.name, str(page), 0)
    try:
        doctest.DebugRunner(optionflags=FLAGS).run(example, clear_globs=False)
    except doctest.DocTestFailure as failure:
        assert failure.got == failure.example.want, failure.example.source
    except doctest.UnexpectedException as failure:
        error = failure.exc_info[1]
        if isinstance(error, ImportError) and "g2g" not in (error.name or "g2g"):
            pytest.skip(f"needs an extra: {error}")
        raise error from None
    names.update(example.globs)


@pages_where(lambda page: any(is_example(*block) for block in blocks_of(page)))
def test_examples_print_what_the_page_shows(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, body in blocks_of(page):
        if kind == "console run":
            run_commands(body)
        elif is_example(kind, body):
            run_python(body, names, page)


def g2g_commands(page):
    for kind, body in blocks_of(page):
        if kind in ("sh", "bash", "console"):
            for line in re.findall(r"(?m)(?:^|^\$ |[|&] )g2g (\w.*)", body.replace("\\\n", " ")):
                words = shlex.split(line, comments=True)
                yield list(takewhile(lambda word: word not in ("|", "&&", "<", ">"), words))


@pages_where(lambda page: any(g2g_commands(page)))
def test_commands_that_need_the_readers_files_have_real_options(page):
    for name, *arguments in g2g_commands(page):
        context = click.Context(cli)
        command = cli.get_command(context, name)
        assert command, name
        command.make_parser(context).parse_args(arguments)


@pages_where(lambda page: "](" in page.read_text("utf-8"))
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!\w+:)([^)#\s]+)", BLOCK.sub("", page.read_text("utf-8")))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_tables_from_the_schema_are_up_to_date():
    script = runpy.run_path(str(ROOT / "docs" / "update_tables.py"))
    texts = [page.read_text("utf-8") for page in script["PAGES"]]
    marked = {name for text in texts for _, name, _ in script["MARKED"].findall(text)}
    assert marked == set(script["TABLES"])
    for text in texts:
        assert text == script["updated"](text), "run: python docs/update_tables.py"


def test_the_apis_own_examples():
    results = doctest.testmod(importlib.import_module("g2g_ngram.convert.model"))
    assert results.attempted > results.failed == 0
