"""What `import g2g_ngram` offers."""

import importlib
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import g2g_ngram as g2g

PACKAGE = Path(g2g.__file__).parent


def python(code, folder, stdin=b""):
    """What a new process prints that imports the package from `folder`."""
    environment = os.environ | {"PYTHONPATH": str(folder), "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", code]
    output = subprocess.check_output(command, input=stdin, cwd=folder, env=environment)
    return output.decode().splitlines()


def test_every_public_name_is_listed_and_found():
    assert set(g2g.__all__) <= set(dir(g2g))
    assert [getattr(g2g, name).__name__ for name in g2g.__all__] == g2g.__all__
    assert not hasattr(g2g, "trian")


def test_converting_imports_neither_training_nor_the_records():
    code = "import sys, g2g_ngram as g; dir(g); g.convert('a'); print(*sys.modules, sep='\\n')"
    heavy = {"numpy", "dataclasses", "g2g_ngram.learn", "g2g_ngram.model.edits"}
    assert not heavy.intersection(python(code, PACKAGE.parent))


def test_a_pickle_of_the_shipped_model_opens_in_another_installation(greek, tmp_path):
    copy = tmp_path / "g2g_ngram"
    shutil.copytree(PACKAGE, copy)
    pickled = pickle.dumps(greek.edited({"zzz": "ύπνος"}))
    code = "import pickle, sys; m = pickle.load(sys.stdin.buffer); "
    code += "print(m.folder.path); print(m.convert('kalos zzz'))"
    path, output = python(code, tmp_path, pickled)
    assert Path(path).samefile(copy / "models" / "el")
    assert output.endswith(" ύπνος")


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("convert.result", "Result"),
        ("evaluate.changes", "compare_models"),
        ("evaluate.metrics", "score"),
        ("files.columns", "Column"),
        ("files.rewrite", "rewrite_file"),
        ("files.tables", "Pair"),
        ("learn.synthesize", "Typist"),
        ("model.edits", "ListedWord"),
    ],
)
def test_a_documented_module_is_the_home_of_its_code(module, name):
    home = f"g2g_ngram.{module}"
    assert getattr(importlib.import_module(home), name).__module__ == home
