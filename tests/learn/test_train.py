from pathlib import Path

import pytest

import g2g_ngram
from g2g_ngram.errors import InputError

EXAMPLE = Path(__file__).parents[2] / "data" / "bulgarian"
TEXTS = {path.stem: path.read_text("utf-8") for path in EXAMPLE.glob("*.t??")}
TEXTS["lexicon"] = "\n".join(sorted(set(TEXTS["corpus"].lower().split())))
TEXTS["unlabelled"] = "\n".join(row.split("\t")[0] for row in TEXTS["pairs"].splitlines())
TEXTS["dev"] = TEXTS.pop("check")


def some(roles):
    return {role: TEXTS[role] for role in roles.split()}


@pytest.mark.parametrize(
    ("roles", "tuned_on"),
    [
        ("pairs", "held-out pairs"),
        ("pairs corpus", "held-out pairs"),
        ("pairs lexicon", "held-out pairs"),
        ("pairs mapping", "held-out pairs"),
        ("pairs unlabelled", "held-out pairs"),
        ("pairs dev", "dev pairs"),
        ("mapping corpus", "text typed by the mapping"),
        ("mapping lexicon", "text typed by the mapping"),
        ("mapping corpus unlabelled", "text typed by the mapping"),
        ("mapping corpus dev", "dev pairs"),
        ("pairs mapping corpus lexicon unlabelled dev", "dev pairs"),
    ],
)
def test_any_sensible_subset_of_inputs_makes_a_converter(train_on, roles, tuned_on):
    model = train_on(some(roles))
    assert model.convert("iskam 4a6a 4ai", literal=True) == "искам чаша чай"
    tuning = model.folder.manifest["tuning"]
    assert tuning["on"] == tuned_on
    assert 0.5 < tuning["accuracy"] <= tuning["coverage"] <= 1


@pytest.mark.parametrize("roles", ["pairs corpus unlabelled", "mapping corpus lexicon"])
def test_training_twice_gives_the_same_bytes(train_on, roles):
    assert train_on(some(roles)).folder.manifest == train_on(some(roles)).folder.manifest


def test_sentences_held_out_for_tuning_are_in_the_final_model(train_on):
    model = train_on(some("mapping corpus"))
    assert all(
        model.knows(word.strip(".,?!")) for word in TEXTS["corpus"].split() if "-" not in word
    )


def test_pairs_made_from_a_mapping_are_not_remembered_whole(train_on):
    summary = train_on(some("mapping corpus")).folder.manifest["rules"]
    assert summary["made_by_mapping"]
    assert summary["word_rules"] == 0 < summary["word_pairs"]


def test_unlabelled_text_teaches_which_spelling_is_usual(train_on):
    def chance_of_4(texts):
        return train_on(texts).contents.rulebook.fired("4", "ч", b"").probability

    texts = some("mapping corpus")
    assert chance_of_4(texts | {"unlabelled": "4ai 4a6a ve4er 4akam 4eta vsi4ko"}) > 0.7
    assert chance_of_4(texts | {"unlabelled": "chai vecher chakam cheta vsichko"}) < 0.35


def test_two_pairs_repeated_are_too_few_to_hold_out_and_both_are_learned(train_on):
    model = train_on({"pairs": "voda\tвода\nne\tне\n" * 10_000})
    assert model.convert("ne voda") == "Не вода"
    assert "tuning" not in model.folder.manifest


def test_a_repeated_pair_is_tuned_on_once(train_on):
    once, often = (train_on({"pairs": TEXTS["pairs"] * times}) for times in (1, 200))
    assert often.folder.manifest["tuning"]["words"] == once.folder.manifest["tuning"]["words"]


def test_a_pair_that_does_not_align_is_set_aside(train_on):
    model = train_on({"pairs": "da\tда\nne\tне\nx\tблагодаря\n", "mapping": TEXTS["mapping"]})
    assert model.folder.manifest["rules"]["set_aside"] == 1
    assert model.convert("x", literal=True) == "благодаря"


def test_a_symbol_that_is_typed_for_a_letter_is_a_letter(train_on):
    rows = ["ka$a\tкаша", "ma$a\tмаша", "pa$a\tпаша", "na$a\tнаша", "va$a\tваша", "mak\tмак"]
    model = train_on({"pairs": "\n".join(rows), "lexicon": "шапка\nнаш"})
    assert model.convert("$apka na$", literal=True) == "шапка наш"


def test_a_marked_letter_that_the_mapping_lacks_is_typed_like_the_plain_one(train_on):
    model = train_on({"mapping": "a\tα\nm\tμ\ns\tσ\n", "lexicon": "μαμά\nμας"})
    assert model.convert("mama mas", literal=True) == "μαμά μας"


def test_slang_in_the_same_script(train_on):
    pairs = "bhay bahay|bgay bagay|lhat lahat|mhal mahal|sna sana|d2 dito|i2 ito|2tal total"
    pairs += "|slamin salamin|mlaki malaki|tlaga talaga|pla pala|wla wala|lng lang"
    rows = [pair.replace(" ", "\t") for pair in pairs.split("|")]
    corpus = "salamat\nbato\nsa bahay\nsa bahay\nsalamat sa lahat"
    model = train_on({"pairs": "\n".join(rows), "corpus": corpus})
    typed = ["slmat", "ba2", "sabahay", "salamat"]
    assert model.convert_many(typed, literal=True) == ["salamat", "bato", "sa bahay", "salamat"]


@pytest.fixture(scope="module")
def right_to_left(train_on):
    mapping = "ه\tە\nه \tە\nه\u200c\tە\nی\tێ\nی\tی\nر\tڕ\nر\tر\n"
    corpus = "بەیانی باش\nبەخێر بێیت\nکوردی جوانە\nبەیانی زوو\n"
    return train_on({"mapping": mapping, "corpus": corpus})


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("به یانی باش", "بەیانی باش"),
        ("به\u200cخیر بییت", "بەخێر بێیت"),
        ("كوردي جوانة", "کوردی جوانە"),
    ],
    ids=["a space inside", "a non-joiner", "letters with no rule"],
)
def test_a_right_to_left_script(right_to_left, typed, standard):
    assert right_to_left.convert(typed) == standard


def test_a_sequence_model_spells_what_the_lexicon_has_and_what_it_lacks(train_on):
    sounds = {"k": "क", "m": "म", "t": "त", "r": "र", "n": "न"}
    signs = {"a": "", "aa": "ा", "i": "ि", "u": "ु"}
    syllables = [(c + v, sounds[c] + signs[v]) for c in sounds for v in signs]
    pairs = "\n".join(f"{a}{b}\t{x}{y}" for a, x in syllables for b, y in syllables)
    model = train_on(
        {"pairs": pairs, "lexicon": "कमाति\t1000"}, search={"steps": 1, "lexicon_beam": 1}
    )
    assert model.folder.manifest["weights"]["sequence"] > 0
    found = [model.candidates(word)[0] for word in ("kamaati", "nurimaatu")]
    assert [(x.text, x.source) for x in found] == [("कमाति", "lexicon"), ("नुरिमातु", "unknown")]


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (some("corpus"), "needs pairs or a mapping"),
        (some("mapping"), "add a corpus or a lexicon"),
        (some("mapping") | {"corpus": TEXTS["unlabelled"]}, "in Cyrillic letters"),
        (some("mapping") | {"corpus": "\n"}, "the corpus has no words"),
        (some("mapping") | {"lexicon": "\n"}, "corpus and lexicon"),
        (some("corpus") | {"pairs": "да\tda\nне\tne"}, "typed TAB standard"),
        (some("corpus") | {"mapping": " a \tа"}, "line 1: a space counts"),
        (some("pairs") | {"dev": "nero\tνερό"}, r"dev\.txt: the standard text is in Greek"),
        ({"pairs": "1\t2"}, "hold no letters"),
        ({"pairs": "\n"}, "has no pairs"),
        (some("corpus") | {"mapping": "a\tа\tmuch"}, "line 1: the weight 'much'"),
    ],
)
def test_inputs_that_cannot_work_are_refused(train_on, texts, cause):
    with pytest.raises(InputError, match=cause):
        train_on(texts)


def test_a_search_setting_out_of_range_is_refused(train_on):
    with pytest.raises(InputError, match="readings must be between"):
        train_on(some("pairs"), search={"readings": 500})


def test_a_folder_with_other_files_is_refused_before_anything_is_read(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        g2g_ngram.train(tmp_path, pairs=tmp_path / "absent.tsv")


def test_an_older_model_is_replaced(tmp_path):
    for standard in ("да", "до"):
        (tmp_path / "pairs.tsv").write_text(f"da\t{standard}", "utf-8")
        g2g_ngram.train(tmp_path / "model", pairs=tmp_path / "pairs.tsv")
        assert g2g_ngram.load(tmp_path / "model").convert("da", literal=True) == standard


def test_keywords_add_to_a_recipe(data_folder, tmp_path):
    (tmp_path / "names.txt").write_text("Ζαζά", "utf-8")
    model = g2g_ngram.train(
        tmp_path / "model",
        recipe=str(data_folder / "tiny/recipe.toml"),
        lexicon=[str(tmp_path / "names.txt")],
        question_mark="!",
        marks={"ω": "ώῶ"},
    )
    assert model.convert("nero zaza?") == "Νερό Ζαζά!"
    assert model.fold("ῶά") == "ωα"


def test_a_model_trained_into_el_is_not_the_one_that_ships(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert g2g_ngram.train("el", pairs=EXAMPLE / "pairs.tsv").convert("da") == "Да"
    paths = ["el", "./el", Path("el")]
    assert [g2g_ngram.load(path).knows("νερό") for path in paths] == [True, False, False]


@pytest.mark.parametrize(
    ("keywords", "error", "message"),
    [
        ({"corpra": "a.txt"}, TypeError, "no keyword 'corpra'; there are .*corpus"),
        ({"pairs": [("da", "да")]}, TypeError, "each of pairs must be a path"),
        ({"corpus": 3}, TypeError, "corpus must be a list of paths"),
        ({"recipe": {"order": 2}}, TypeError, "recipe must be a path"),
        ({"data": "."}, InputError, "give that file too"),
        ({"order": 9}, InputError, "train: order must be from 1 to 6"),
        ({"search": {"bean": 1}}, InputError, "'bean' is no setting"),
    ],
)
def test_wrong_keywords_are_named(tmp_path, keywords, error, message):
    with pytest.raises(error, match=message):
        g2g_ngram.train(tmp_path, **keywords)


def test_a_foreign_list_counts_though_the_corpus_has_no_foreign_word(train_on):
    model = train_on(some("mapping corpus") | {"foreign": "model\t5\ndata\t5"})
    assert model.convert("iskam model", literal=True) == "искам model"


def test_a_few_foreign_words_in_the_pairs_do_not_make_every_word_foreign(train_on):
    texts = some("lexicon") | {"pairs": TEXTS["pairs"] + "iskam wifi\tискам wifi\nok da\tok да\n"}
    assert train_on(texts).convert("iskam 4a6a voda", literal=True) == "искам чаша вода"
