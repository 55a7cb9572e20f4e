"""Imports point one way. Late imports, those for types alone, and cimports all count."""

import ast
import re
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from itertools import product
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
TOP = "g2g_ngram"
# For a package, its members from the bottom up. Those in one string do not import each other.
LAYERS = {
    TOP: [
        "errors schema",
        "checks extras labels languages spans",
        "core files orthography",
        "model",
        "display",
        "convert",
        "evaluate",
        "explain learn",
        "__init__",
        "integrations service",
        "studio",
        "cli",
        "__main__",
    ],
    f"{TOP}.core": [
        "schema",
        "tables",
        "measure text training",
        "candidates",
        "decode reverse",
        "engine __init__",
    ],
    f"{TOP}.learn": [
        "arrays progress",
        "data lm",
        "lexicon rules synthesize tuning",
        "guessed_pairs made_pairs",
        "trainer",
        "adapt trials",
        "train",
    ],
    f"{TOP}.files": [
        "text",
        "chats small_tables suffixes",
        "workbooks",
        "columns output tables",
        "corpora folders formats word_lists",
        "rewrite",
    ],
    f"{TOP}.explain": ["queries", "views", "__init__"],
}
CYTHON_IMPORT = re.compile(
    r"^ *(?:from (\S+) c?import (\([^)]*\)|.*)|c?import ([\w.]+))", re.MULTILINE
)
SOURCES = [x for x in (ROOT / TOP).rglob("*") if x.suffix in (".py", ".pyx", ".pxd", ".pxi")]


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


MODULES = set(map(module_of, SOURCES))


def statements(path):
    """For each import, the module as it is written and the names taken from it."""
    text = path.read_text("utf-8")
    if path.suffix != ".py":
        for source, names, whole in CYTHON_IMPORT.findall(text):
            yield source or whole, re.findall(r"\w+", names)
        return
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.ImportFrom):
            yield "." * node.level + (node.module or ""), [x.name for x in node.names]
        elif isinstance(node, ast.Import):
            yield from ((x.name, []) for x in node.names)
        elif isinstance(node, ast.Constant) and node.value in MODULES:  # as for `import_module`
            yield node.value, []


@pytest.fixture(scope="module")
def imports():
    """Each module with each module that it imports."""
    found = set()
    for path in SOURCES:
        importer = module_of(path)
        for written, names in statements(path):
            source = resolve_name(written, importer.rpartition(".")[0])
            for name in names or [""]:
                meant = (f"{source}.{name}", f"{source}.{name}.__init__", source)
                known = [x for x in (*meant, f"{source}.__init__") if x in MODULES]
                found.update((importer, x) for x in known[:1] if x != importer)
    return found


@pytest.fixture(scope="module")
def graphs(imports):
    """For each package, which of its members, modules or whole subpackages, import which."""
    found = defaultdict(lambda: defaultdict(set))
    for pair in imports:
        ours, theirs = (module.split(".") for module in pair)
        depth = next(at for at, name in enumerate(ours) if name != theirs[at])
        found[".".join(ours[:depth])][ours[depth]].add(theirs[depth])
    return found


@pytest.mark.parametrize("package", LAYERS)
def test_imports_point_down(graphs, package):
    height = {name: at for at, layer in enumerate(LAYERS[package]) for name in layer.split()}
    pairs = [pair for name, used in graphs[package].items() for pair in product([name], used)]
    assert pairs
    assert {name for pair in pairs for name in pair} <= height.keys(), "give it a place in LAYERS"
    assert [(one, other) for one, other in pairs if height[one] <= height[other]] == []


@pytest.mark.parametrize(
    "package", sorted(x.removesuffix(".__init__") for x in MODULES if x.endswith(".__init__"))
)
def test_no_members_of_a_package_import_each_other_in_a_circle(graphs, package):
    TopologicalSorter(graphs[package]).prepare()


def test_queries_draw_nothing(imports):
    assert [x for x in imports if ".explain.queries." in x[0] and ".display." in x[1]] == []
