"""A model that was stored before a part, a setting or an array existed."""

import pytest

import g2g_ngram
from g2g_ngram.model.folder import ARRAY_SUFFIX, write_folder
from g2g_ngram.schema.arrays import ARRAYS
from g2g_ngram.schema.parts import PARTS
from g2g_ngram.schema.settings import SETTINGS

LINES = ["pou einai i fili mou?", "des to kalo.gr", "faleminderit shume per ndihmen tende"]
OPTIONAL = [x.name + ARRAY_SUFFIX for x in ARRAYS if x.is_optional]


def behaviour(model):
    return [(model.explain(line), model.nbest(line, 20)) for line in LINES]


def changed(model, key, name, value=None):
    """With no value, the manifest lacks the name."""
    entries = {x: old for x, old in model.folder.manifest[key].items() if x != name}
    entries |= {} if value is None else {name: value}
    return g2g_ngram.Model(model.folder._replace(manifest=model.folder.manifest | {key: entries}))


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.name)
def test_a_missing_part_has_its_neutral_weight(greek, part):
    neutral = changed(greek, "weights", part.name, part.neutral)
    assert behaviour(changed(greek, "weights", part.name)) == behaviour(neutral)


@pytest.mark.parametrize("setting", SETTINGS, ids=lambda setting: setting.name)
def test_a_missing_setting_has_its_default(greek, setting):
    default = changed(greek, "search", setting.name, setting.default)
    assert behaviour(changed(greek, "search", setting.name)) == behaviour(default)


def test_a_folder_that_lacks_a_part_a_setting_and_the_optional_arrays_opens(greek, tmp_path):
    def stored(name, model, more_files):
        files = {x: content[:] for x, content in greek.folder.files.items() if x not in OPTIONAL}
        write_folder(tmp_path / name, model.folder.manifest, files | more_files)
        return g2g_ngram.load(tmp_path / name)

    lacking = changed(changed(greek, "weights", "classes"), "search", "readings")
    neutral = changed(changed(greek, "weights", "classes", 0), "search", "readings", 12)
    older = stored("older", lacking, {})
    assert behaviour(older) == behaviour(stored("neutral", neutral, dict.fromkeys(OPTIONAL, b"")))
    assert behaviour(older) != behaviour(greek)
    assert older.convert("kalimera, ti kaneis?") == "Καλημέρα, τι κάνεις;"
