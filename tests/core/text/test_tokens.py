"""What the tokenizer sets apart must come out exactly as it went in."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from g2g_ngram.core.text.words import number_words, word_spans
from g2g_ngram.schema.layout import MARKERS, MAX_TYPED

POLYTONIC = "Ἐν ἀρχῇ ἦν ὁ λόγος, καὶ ἀπ᾽ ἀρχῆς"
UNTOUCHED = {
    "links": r"""
        https://www.example.gr/nea?x=1&y=kalimera#pano HTTP://EXAMPLE.GR/NEA ftp://example.gr/kati
        www.example.de/kinita example.gr news247.example.gr/nea example.me/kanali
        https://example.org/wiki/Αθήνα_(πόλη) localhost:3000/kati 192.0.2.1:8080/kati
    """,
    "mail": "nikos.papas+nea@mail.example.gr mailto:kostas@example.com?subject=geia ela@edo",
    "names and tags": "@nikos_p @maria.k #kalimera #kalo_mina #καλημέρα @kostas@example.social",
    "files": r"""
        arxeio.txt ergasia_teliki.docx foto-mou.JPG arxeia.tar.gz ergasia(1).pdf ergasia.v2.pdf
        ~/arxeia/kati ./trekse ../pano/kato /etc/kati fakelos/arxeio.py C:\Users\nikos\arxeia
        \\server\fakelos to_onoma_mou 550e8400-e29b-41d4-a716-446655440000
    """,
    "emoticons": r":) :-) :D :P :p ;-) ;P xD XD xDDD :'( <3 </3 ^_^ -_- o.O O_o T_T :O :S :/ =) :*",
    "emoji": "😀 ❤️ 👨‍👩‍👧‍👦 👍🏽 🇬🇷 1️⃣ #️⃣ 🏳️‍🌈 ℹ️ ™ :smile:",
    "numbers": "3 8 38 3,14 1.000.000 10:30 3/8/2023 38% 3€ $38 +30 -3 3-0 v2.3 8GB ½ ٣",
    "markup": '<b> </b> <br/> &amp; &nbsp; &#8364; <a\thref="kati">',
    "other scripts": "Привет 你好 مرحبا שלום こんにちは 𝐡𝐞𝐥𝐥𝐨",
    "mixed scripts": "Приvet kali你好 kalimeρж neroж",
    "Greek": f"καλημερα ΚΑΛΗΜΕΡΑ τί {POLYTONIC} {unicodedata.normalize('NFD', POLYTONIC)}",
}


@pytest.mark.parametrize("literal", [False, True])
@pytest.mark.parametrize("kind", UNTOUCHED)
def test_it_comes_out_as_it_went_in(greek, kind, literal):
    texts = [text.replace("\t", " ") for text in UNTOUCHED[kind].replace("\n", " ").split(" ")]
    texts = list(filter(None, texts))
    assert greek.convert_many(texts, literal=literal) == texts
    lines = greek.convert_many([f"exo {text} edo" for text in texts], literal=literal)
    assert [line.partition(" ")[2].rpartition(" ")[0] for line in lines] == texts


@pytest.mark.parametrize(
    ("typed", "standard"),
    [
        ("(https://example.gr/ela), nero", "(https://example.gr/ela), νερό"),
        ("example.gr. nero", "example.gr. νερό"),
        ("nero:D psomi😀nero", "νερό:D ψωμί😀νερό"),
        ("nero.psomi/nero-psomi", "νερό.ψωμί/νερό-ψωμί"),
        ("<b>nero</b> <<psomi>>", "<b>νερό</b> <<ψωμί>>"),
        ("'nero' \"psomi\"", "'νερό' \"ψωμί\""),
        (" \tnero\u00a0\u2028psomi\x00\x1b \r\n", " \tνερό\u00a0\u2028ψωμί\x00\x1b \r\n"),
    ],
)
def test_the_words_beside_it_are_converted(tiny, typed, standard):
    assert tiny.convert(typed, literal=True) == standard


def test_a_tag_ends_with_its_line(tiny):
    assert tiny.convert("<nero x=\npsomi>", literal=True).endswith("\nψωμί>")


def test_english_is_kept(greek):
    line = "what are you talking about?"
    assert greek.convert(line) == line


def test_a_word_past_the_limit_is_copied(greek):
    longest = "xa" * (MAX_TYPED // 2)
    assert greek.convert(longest, literal=True) == "χα" * (MAX_TYPED // 2)
    assert greek.convert(longest + "x") == longest + "x"


@given(st.lists(st.text("abγδ", min_size=1)), st.sampled_from([" ", ", ", " 12 ", "! ", "😀"]))
def test_word_spans_are_the_words(tiny, words, gap):
    line = gap.join(words)
    assert [line[start:end] for start, end in word_spans(tiny.contents.script, line)] == words


def test_a_corpus_becomes_sentences_of_ids(tiny):
    ids = {marker: number for number, marker in enumerate(MARKERS)}
    found = number_words(tiny.contents.script, "Έλα, στις 8 :) Τι; @nikos\nΈλα", ids, False)
    assert " ".join(list(ids)[number] for number in memoryview(found).cast("I")) == (
        "<s> Έλα <pause> στις <number> Τι <question> </s> <s> <foreign> </s> <s> Έλα </s>"
    )
