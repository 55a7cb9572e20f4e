import ast
from pathlib import Path

import pytest

import g2g_ngram

PACKAGE = Path(g2g_ngram.__file__).parent
# From the bottom up. A package may import from its own layer and from those below it.
LAYERS = [
    ["schema"],
    ["spans"],
    ["core", "files", "orthography"],
    ["model"],
    ["convert"],
    ["explain", "evaluate", "learn"],
    ["cli", "studio", "integrations"],
]
# A notebook asks a result to draw itself, so this import is made inside that method.
NOTEBOOK_HOOKS = {("result.py", "g2g_ngram.display.trace")}
HEIGHT = {name: height for height, names in enumerate(LAYERS) for name in names}


@pytest.mark.parametrize("package", HEIGHT)
def test_imports_point_one_way(package):
    upward = [
        (path.name, node.module)
        for path in (PACKAGE / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("g2g_ngram.")
        if HEIGHT.get(node.module.split(".")[1], 0) > HEIGHT[package]
    ]
    assert set(upward) <= NOTEBOOK_HOOKS
