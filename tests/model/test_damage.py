"""A damaged model gives a ModelError or a harmless result. Run these under G2G_CHECKED=1 too."""

import copy
import json
import math
import random
import shutil
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from g2g_ngram import InputError, Model, ModelError
from g2g_ngram.model.edits import ListedWord
from g2g_ngram.model.folder import MANIFEST, open_folder
from g2g_ngram.model.rules import Rule

LINE = (
    "Kalimera, ti kaneis? TO ONOMA mou i poli tpt kalaaa xaxaxa thelonero kalimrea 3os please "
    f"ka limera 'nero' o,ti νερό example.gr 5 g. Wo ist mein Paket? :) é7q {'psi' * 21} {'a' * 64}"
)
ODD_VALUES = [None, True, -1, 0, 999, -999, 10**30, 1e300, math.nan, "", "x", "xy", [], [1], {}]


def damaged(folder, arrays):
    """Serves changed arrays from memory, where AddressSanitizer can see a read past their end."""
    return folder._replace(files=folder.files | {f"{x}.bin": arrays[x] for x in arrays})


def scrambled(content, chance):
    content = bytearray(content)
    if not content or chance.random() < 0.2:
        return bytes(content[: chance.randint(0, len(content)) // 40 * 40])
    # The start of a large table is what most tokens read.
    reach = chance.choice([len(content), min(len(content), 256), min(len(content), 2048)])
    for _ in range(chance.choice([1, 10, 100, 2000])):
        at = chance.randrange(reach)
        content[at] = chance.choice([0, 1, 2, 255, chance.randrange(256), content[at] ^ 1])
    return bytes(content)


def use(folder):
    with suppress(ModelError):
        model = Model(folder)
        assert isinstance(model.convert(LINE + "\n" + LINE, literal=True), str)
        assert model.convert_jsonl(LINE + "\n" + LINE).count("\n") == 2
        assert model.nbest(LINE, 3)
        assert model.analyse(LINE).tokens
        assert model.explain(LINE).tokens
        assert model.language_names
        with suppress(InputError):
            edited = model.edited([ListedWord("Ζαζά")], [Rule("q", "κ", probability=0.5)])
            assert isinstance(edited.convert(LINE + " zaza"), str)


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield *path, key
            yield from places(value[key], (*path, key))


@pytest.mark.parametrize("name", ["tiny", "greek"])
@given(seed=st.integers(0, 2**32))
def test_arrays_with_any_content(request, name, seed):
    chance = random.Random(seed)
    folder = request.getfixturevalue(name).folder
    arrays = folder.arrays()
    chosen = chance.sample(sorted(arrays), chance.randint(1, 3))
    use(damaged(folder, {name: scrambled(arrays[name], chance) for name in chosen}))


@pytest.fixture(scope="module")
def scratch(tiny, tmp_path_factory):
    return shutil.copytree(tiny.folder.path, tmp_path_factory.mktemp("damaged") / "model")


@given(seed=st.integers(0, 2**32))
def test_a_manifest_with_any_values(tiny, scratch, seed):
    chance = random.Random(seed)
    part = manifest = copy.deepcopy(tiny.folder.manifest)
    section = chance.choice(list(manifest))
    *path, key = chance.choice([place for place in places(manifest) if place[0] == section])
    for step in path:
        part = part[step]
    if chance.random() < 0.1:
        del part[key]
    else:
        part[key] = chance.choice(ODD_VALUES)
    (scratch / MANIFEST).write_text(json.dumps(manifest))
    with suppress(ModelError):
        use(open_folder(str(scratch)))


@pytest.mark.parametrize("character", "\0\n\r ")
def test_the_tokenizer_is_never_let_past_the_end_of_a_line(tiny, character):
    entries = memoryview(bytearray(tiny.folder.arrays()["characters"])).cast("H")
    entries[ord(character)] = entries[ord("a")]
    folder = damaged(tiny.folder, {"characters": entries.tobytes()})
    with pytest.raises(ModelError, match="no proper blanks"):
        Model(folder)


def test_a_style_may_have_no_share_but_not_all_of_them(greek):
    def with_priors(first):
        styles = dict.fromkeys(greek.folder.manifest["styles"], 0.0)
        styles[next(iter(styles))] = first
        return Model(greek.folder._replace(manifest=greek.folder.manifest | {"styles": styles}))

    assert with_priors(1.0).explain("kalimera").output == "Καλημέρα"
    with pytest.raises(ModelError, match="priors are out of range"):
        with_priors(1e-300)
