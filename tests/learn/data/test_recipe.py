import re
import tomllib
from dataclasses import fields
from pathlib import Path

import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.learn.data.mapping import read_mappings
from g2g_ngram.learn.data.recipe import ROLES, Recipe, read_recipe

ROOT = Path(__file__).parents[3]


@pytest.fixture
def recipe_of(tmp_path):
    def read(text, data=None):
        (tmp_path / "recipe.toml").write_text(text, "utf-8")
        return read_recipe(tmp_path / "recipe.toml", data)

    return read


def test_paths_start_at_the_data_folder_or_beside_the_recipe(recipe_of, tmp_path):
    (tmp_path / "data").mkdir()
    for name in ("data/b.txt", "data/a.txt", "letters.tsv"):
        (tmp_path / name).touch()
    recipe = recipe_of('corpus = "*.txt"\nmapping = "./letters.tsv"', tmp_path / "data")
    assert recipe.files("corpus") == [tmp_path / "data/a.txt", tmp_path / "data/b.txt"]
    assert recipe.files("mapping") == [tmp_path / "letters.tsv"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("windw = 2", "'windw' is no setting"),
        ("window = 9", "from 0 to 5"),
        ('order = "3"', "order must be a whole number"),
        ("[search]\nwidth = 1", "'width' is no setting"),
        ('symbols = "a"', "punctuation or digits"),
        ('pairs = "absent.tsv"', "no file matches"),
        ("[[corpus]]\nweight = 1", "needs `files`"),
        ("order = ", "recipe.toml"),
    ],
)
def test_mistakes_are_named(recipe_of, text, cause):
    with pytest.raises(InputError, match=cause):
        recipe_of(text)


@pytest.mark.parametrize("path", sorted(ROOT.glob("data/*/*.toml")), ids=lambda x: x.parent.name)
def test_the_projects_recipes_are_valid_and_name_no_test_file(path, tmp_path):
    # It may extend a recipe beside it.
    documents = [tomllib.loads(x.read_text("utf-8")) for x in path.parent.glob("*.toml")]
    for role, tables in (item for document in documents for item in document.items()):
        for table in tables if role in ROLES and isinstance(tables, list) else ():
            for name in [table["files"]] if isinstance(table["files"], str) else table["files"]:
                assert "test" not in name
                if not name.startswith("./"):
                    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                    (tmp_path / name.replace("*", "x")).touch()
    recipe = read_recipe(path, tmp_path if any(tmp_path.iterdir()) else None)
    own = [file for file in recipe.files("mapping") if path.parent in file.parents]
    assert bool(read_mappings(own).weights) == bool(own)


def test_every_setting_is_documented():
    named = set(re.findall(r"`\[?(\w+)\]?`", (ROOT / "docs/training.md").read_text("utf-8")))
    assert {*ROLES, *(setting.name for setting in fields(Recipe)[1:])} <= named


def test_a_recipe_extends_another_whose_paths_stay_its_own(recipe_of, tmp_path):
    (tmp_path / "under").mkdir()
    (tmp_path / "under/recipe.toml").write_text('order = 2\nwindow = 1\ncorpus = "a.txt"')
    for name in ("under/a.txt", "a.txt"):
        (tmp_path / name).touch()
    recipe = recipe_of('extends = "under/recipe.toml"\norder = 4\ncorpus = "a.txt"')
    assert (recipe.order, recipe.window) == (4, 1)
    assert recipe.files("corpus") == [tmp_path / "under/a.txt", tmp_path / "a.txt"]


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ('"recipe.toml"', "circle"),
        ('"none.toml"', "no such file"),
        ('"xx"', "there are ar, "),
        ("3", "is a language"),
    ],
)
def test_a_bad_extends_is_refused(recipe_of, value, cause):
    with pytest.raises(InputError, match=f"recipe.toml: .*{cause}"):
        recipe_of(f"extends = {value}")
