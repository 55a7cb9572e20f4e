import pytest

from g2g_ngram.explain import Message, concordance, profile

PAIRS = [
    Message(*pair.split())
    for pair in ("paidi παιδί", "nai ναί", "laiki λαϊκή", "tsai ΤΣΆΙ", "aikai αΐκαι", "mia μία")
]


@pytest.mark.parametrize(
    ("standard", "words"),
    [
        ("αι", "παιδί ναί αΐκαι"),
        ("αί", "παιδί ναί αΐκαι"),
        ("αϊ", "λαϊκή αΐκαι"),
        ("άι", "λαϊκή ΤΣΆΙ αΐκαι"),
        ("ϊ", "λαϊκή αΐκαι"),
        ("ι\u0308", "λαϊκή αΐκαι"),
        ("ι", "παιδί λαϊκή ΤΣΆΙ αΐκαι μία"),
        ("ια", "μία"),
    ],
)
def test_marks_part_a_digraph(tiny, standard, words):
    assert [x.standard_word for x in concordance(tiny, PAIRS, standard=standard)] == words.split()


def test_parted_letters_are_named_with_their_marks(tiny):
    found = [x.standard for x in concordance(tiny, PAIRS, typed="ai")]
    assert found == ["αι", "αι", "αϊ", "άι", "αΐ", "αι"]


def test_a_profile_counts_parted_letters_by_themselves(tiny):
    spellings = profile(tiny, PAIRS)[0].spellings
    assert (spellings["αι"], spellings["ι"]) == ({"ai": 3}, {"i": 5})


def test_a_digraphs_spelling_does_not_spell_parted_letters(tiny):
    assert profile(tiny, [Message("tse", "τσάι")])[0].unaligned_words == 1
