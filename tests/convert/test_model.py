import json
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, product
from pathlib import Path

import pytest

import g2g_ngram
from g2g_ngram import InputError, ListedWord, Rule


def test_the_package_converts_with_the_model_that_ships():
    assert g2g_ngram.convert("kalimera, ti kaneis?") == "Καλημέρα, τι κάνεις;"


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("size", [1, 7, 1000])
def test_blocks_and_jobs_make_no_difference(greek, messages, size, jobs):
    lines = [message + "\n" for message in messages]
    blocks = ("".join(lines[at : at + size]) for at in range(0, len(lines), size))
    found = g2g_ngram.load().convert_blocks(blocks, jobs=jobs)
    assert "".join(found) == greek.convert("".join(lines))


def test_order_and_batches_make_no_difference(greek, messages):
    found = g2g_ngram.load().convert_many(reversed(messages * 5), jobs=2)
    assert found[::-1] == list(map(greek.convert, messages)) * 5


def test_threads_share_a_model(greek, messages):
    shared = g2g_ngram.load()

    def work(number):
        if number % 2:
            return [shared.analyse(message).output for message in messages]
        return shared.convert("\n".join(messages)).split("\n")

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(work, range(6))) == [greek.convert_many(messages)] * 6


def test_a_cache_that_fills_up_makes_no_difference(tiny):
    # Greek words are the quickest way to use up the cache's slots.
    fillers = map("".join, product("αβγδεζηθικλμνξοπρστυφχψω", repeat=5))
    typed = map("".join, product("aeiklmnoprst", repeat=5))
    probes = list(islice(typed, 0, 90_000, 10))
    lines = [f"{probe} nero\n{' '.join(islice(fillers, 100))}" for probe in probes]
    found = g2g_ngram.load(tiny.folder.path).convert_many(lines, jobs=2)
    expected = tiny.convert_many(f"{probe} nero" for probe in probes)
    assert [text.partition("\n")[0] for text in found] == expected


def test_a_pickled_model_keeps_its_edits_and_is_mapped_once(tiny):
    stored = pickle.dumps(tiny.edited([ListedWord("Ζαζά")]))
    assert pickle.loads(stored).convert("i zaza") == "Η Ζαζά"
    assert pickle.loads(stored) is pickle.loads(stored)


def test_candidates_come_best_first(tiny):
    assert [word.text for word in tiny.candidates("Poli", 2)] in (
        ["Πολύ", "Πόλη"],
        ["Πόλη", "Πολύ"],
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: model.nbest("nero", 0), "from 1 to 100"),
        (lambda model: model.nbest("nero", 101), "from 1 to 100"),
        (lambda model: model.nbest("nero", rank="luck"), "rank is"),
        (lambda model: model.convert_many(["nero"], jobs=0), "from 1 to 256"),
        (lambda model: model.convert_blocks(["nero"], jobs=257), "from 1 to 256"),
        (lambda model: model.analyse("nero\npsomi"), "one line at a time"),
        (lambda model: model.candidates("nero psomi"), "not one word"),
        (lambda model: model.candidates(""), "not one word"),
        (lambda model: model.candidates("nero", capitals="sentences"), "names or typed"),
        (lambda model: model.convert("nero", capitals=["names"]), "capitals is one of"),
    ],
)
def test_what_is_past_a_limit_is_refused(tiny, call, message):
    with pytest.raises(InputError, match=message):
        call(tiny)


@pytest.mark.parametrize("wrong", [None, b"nero", ["nero"], Path("nero")], ids=repr)
@pytest.mark.parametrize(
    "method", ["convert", "convert_jsonl", "analyse", "explain", "nbest", "candidates", "knows"]
)
def test_what_is_no_text_is_a_type_error(tiny, method, wrong):
    with pytest.raises(TypeError, match=re.escape(f"must be a str, not {wrong!r}")):
        getattr(tiny, method)(wrong)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: model.convert_many("nero"), "use convert for one"),
        (lambda model: model.convert_many(b"nero"), "must be a list of texts"),
        (lambda model: model.convert_many(None), "must be a list of texts"),
        (lambda model: model.convert_blocks("nero"), "use convert for one"),
        (lambda model: list(model.convert_blocks([b"nero"])), "decode it first"),
        (lambda model: model.convert_many(["nero"], jobs="2"), "jobs must be an int"),
        (lambda model: model.nbest("nero", 2.5), "k must be an int"),
        (lambda model: model.nbest("nero", True), "k must be an int"),
        (lambda model: model.convert("nero", options={"literal": True}), "an Options record"),
        (lambda model: model.convert("nero", protect=b"n"), "protect must be"),
        (lambda model: model.convert("nero", protect=3), "protect must be"),
        (lambda model: model.edited(Path("words.txt")), "a file goes to load(words=...)"),
        (lambda model: model.edited([Path("words.txt")]), "a file goes to load(words=...)"),
        (lambda model: model.edited({"Ζαζά": 3}), "a word must be"),
        (lambda model: model.edited([ListedWord(None)]), "a word must be"),
        (lambda model: model.edited(rules="rules.tsv"), "a file goes to load(rules=...)"),
        (lambda model: model.edited(rules=("q", "κ")), "a rule must be"),
        (lambda model: model.edited(rules=[("q", "κ", "^")]), "a rule must be"),
        (lambda model: model.edited(rules=[Rule("q", "κ", 0.5)]), "a rule must be"),
        (lambda model: g2g_ngram.load(model), "path must be a path"),
        (lambda model: g2g_ngram.load(words=[("zz", "ζωή")]), "each of words must be a path"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(tiny, call, message):
    with pytest.raises(TypeError, match=re.escape(message)):
        call(tiny)


@pytest.mark.parametrize(
    ("words", "output"),
    [
        ("Ζαζά", "η Ζαζά"),
        (["Ζαζά"], "η Ζαζά"),
        (ListedWord("Ζαζά"), "η Ζαζά"),
        ([("zaza", "γάτα")], "η γάτα"),
        ({"zaza": "γάτα"}, "η γάτα"),
    ],
    ids=repr,
)
def test_words_may_be_plain_values(tiny, words, output):
    assert tiny.edited(words).convert("i zaza", capitals="names") == output


@pytest.mark.parametrize(
    ("plain", "rule"),
    [
        (("q", "ν"), Rule("q", "ν", probability=0.5)),
        (("q", "ν", 0.2), Rule("q", "ν", probability=0.2)),
        (("q", "ν", "^", ""), Rule("q", "ν", "^", probability=0.5)),
        (["q", "ν", "^", "ε", 1], Rule("q", "ν", "^", "ε", probability=1)),
    ],
)
def test_rules_may_be_plain_tuples(tiny, plain, rule):
    assert tiny.edited(rules=[plain]).explain("qero") == tiny.edited(rules=rule).explain("qero")
    assert tiny.edited(rules=[plain]).explain("qero") != tiny.explain("qero")


@pytest.mark.parametrize("rank", ["combined", "likelihood"])
def test_candidates_take_the_options_that_bear_on_one_word(greek, rank):
    def texts(word, **options):
        return [candidate.text for candidate in greek.candidates(word, rank=rank, **options)]

    assert "αθήνα" in texts("athina")
    assert "Αθήνα" in texts("athina", capitals="names")
    assert "τίποτα" in set(texts("tpt", keep_abbreviations=False)) - set(texts("tpt"))


def test_the_json_of_a_very_long_line_comes_in_pieces(tiny):
    text = "ela\n" + "thelo nero, " * 40_000 + "\nela\n"
    pieces = list(tiny.convert_blocks([text], jsonl=True, whole_lines=False))
    assert max(map(len, pieces)) < sum(map(len, pieces)) / 3
    first, long, last = map(json.loads, "".join(pieces).splitlines())
    assert first == last
    assert (long["output"], len(long["tokens"])) == (tiny.convert(text).split("\n")[1], 120_000)
    assert list(tiny.convert_blocks([text], jsonl=True)) == ["".join(pieces)]
