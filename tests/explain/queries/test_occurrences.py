import doctest
import unicodedata
from itertools import islice, repeat

import pytest

from g2g_ngram.explain import Message
from g2g_ngram.explain.queries import occurrences as module
from g2g_ngram.explain.queries.occurrences import MessageAligner, occurrences


def words(model, typed, standard):
    [line] = MessageAligner(model).lines(Message(typed, standard))
    return [(x.typed, x.standard, x.language, bool(x.units)) for x in line.words]


@pytest.mark.parametrize("standard", [None, "Νερό, θέλω!"])
def test_a_unit_has_its_context_and_its_place(tiny, standard):
    message = Message("Nero,  THelw!", standard, "ann", "chat.txt", 7)
    found = list(occurrences(tiny, [message]))
    assert [x.text[x.start : x.end] for x in found] == ["N", "e", "r", "o", "TH", "e", "l", "w"]
    assert found[6][:4] == ("l", "λ", "θε", "ω")
    assert (found[6].word.typed, found[6].message) == ("THelw", message)


def test_the_reference_counts_and_not_the_models_guess(tiny):
    for standard, last in (
        ("πόλη", "η"),
        ("πολύ", "υ"),
        (unicodedata.normalize("NFD", "πολύ"), "υ"),
    ):
        assert list(occurrences(tiny, [Message("poli", standard)]))[-1][:2] == ("i", last)


def test_words_that_only_one_side_has_shift_nothing(tiny):
    assert words(tiny, "re thelo nero tpt post εδώ", "θέλω πολύ νερό τίποτα post εδώ") == [
        ("re", "", "typed", False),
        ("thelo", "θέλω", "typed", True),
        ("nero", "νερό", "typed", True),
        ("tpt", "τίποτα", "typed", False),
        ("post", "post", "foreign", False),
        ("εδώ", "εδώ", "standard", False),
    ]
    assert words(tiny, "nero", "") == [("nero", "", "typed", False)]


def test_words_that_are_joined_or_parted(tiny):
    found = list(occurrences(tiny, [Message("kali   mera toonoma", "καλημέρα το όνομα")]))
    assert all(x.text[x.start : x.end] == x.typed for x in found)
    assert found[4][:4] == ("m", "μ", "καλη", "ερα")
    assert [x[2:4] for x in found[9:11]] == [("τ", ""), ("", "νομα")]


@pytest.mark.parametrize(("typed", "standard"), [(600, 600), (300, 2), (2, 300)])
def test_long_and_uneven_lines(tiny, typed, standard):
    found = words(tiny, "nero " * typed, "νερό " * standard)
    assert sum(len(word[0].split()) for word in found) == typed
    assert sum(word[3] for word in found) == min(typed, standard)


def test_messages_are_read_only_as_needed(tiny):
    assert len(list(islice(occurrences(tiny, repeat(Message("nero"))), 9))) == 9


def test_the_example():
    results = doctest.testmod(module)
    assert results.attempted > results.failed == 0


def test_units_keep_their_places_after_a_split(greek):
    found = list(occurrences(greek, [Message("kalimera", "καλή μέρα")]))
    assert [(x.text[x.start : x.end], x.standard) for x in found] == [
        *zip("kalimera", "καλημερα", strict=True)
    ]
