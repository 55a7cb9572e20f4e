"""What is not Greeklish comes out as it went in, and the words around it are converted."""

import threading
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import g2g_ngram
from g2g_ngram import InputError

DATA = Path(__file__).parents[1] / "data"
CASES = [
    line.split("\t")[1:]
    for name in ("leave-alone.tsv", "leave-alone-more.tsv")
    for line in (DATA / name).read_text("utf-8").splitlines()[1:]
]
SENTENCES = [
    "avrio tha pame gia mpanio me ta paidia",
    "den mporw na vrw to kleidi tou spitiou",
    "8elw na mou peis ti egine x8es to vrady",
    "I paraggelia sas tha paradothei tin Triti",
    "TO DEMA DEN EFTASE POTE STO SPITI MOU",
]
WORD = st.sampled_from(["kai", "to", "onoma", "timi", "kala", "poso", "na", "se", "spiti", "s"])
SHAPES = [
    *("%s", "%d", "%1$s", "%({})s", "{{{}}}", "{{{{ {} }}}}", "${{{}}}", "${}", "%{}_{}%"),
    *("\\n", "\\t", "`{} {}`", "<code>{} {}</code>", "[code]{} {}[/code]", "{}_{}", "{}()"),
    *("<{}>", "</{}>", '<a href="{}" title="{} {}">', "[b]", "[/i]", "[url={}]", "{{\\{}}}"),
    *("&a", "§e", "~r~", "^3", "https://{}.gr/{}", "{}.gr", "www.{}.de", "{}.com.tr", "{}.de/{}"),
    *("{}@{}.gr", "@{}", "#{}", "{}.pdf", "/{}/{}", "C:\\{}\\{}", "250 g", "5 kg", "120 km/h"),
    *("19,90 EUR", "XIV", "(iii)", "k=1", "n>0", "a[i]", "Ctrl+S", "SM-A546B", "N/A"),
]
SPANS = st.builds(str.format, st.sampled_from(SHAPES), WORD, WORD, WORD)


@pytest.mark.parametrize(("typed", "expected"), CASES)
def test_each_case(greek, typed, expected):
    assert greek.convert(typed) == expected


@given(st.sampled_from(SENTENCES), SPANS, st.integers(0, 9), st.booleans())
def test_a_span_at_any_place_of_a_sentence_is_unchanged(greek, sentence, span, place, literal):
    words = sentence.split()
    line = " ".join([*words[:place], span, *words[place:]])
    before, found, after = greek.convert(line, literal=literal).partition(span)
    assert found
    assert sum(word.isascii() for word in (before + after).split()) <= 1


@pytest.mark.parametrize(
    ("line", "typed", "reason"),
    [
        ("geia sou {onoma}", "{onoma}", "a placeholder"),
        ("to vrika sto amazon.de", "amazon.de", "a host name"),
        ("sakoula 250 g", "g", "a unit"),
        ("Dove si trova il pacco?", "si", "a sentence in another language"),
        ("thelo nero", "nero", "protected text"),
    ],
)
def test_the_trace_says_why(greek, line, typed, reason):
    [token] = (x for x in greek.explain(line, protect="nero").tokens if x.typed == typed)
    assert (token.output, token.candidates[0].reason) == (typed, reason)


def test_a_span_that_lost_is_among_the_candidates(greek):
    token = greek.widened().explain("eimai kala.de thelw tipota").tokens[1]
    assert token.output == "καλά"
    assert ("kala.de", "a host name") in [(x.text, x.reason) for x in token.candidates]


def test_a_tag_may_be_of_any_length(greek):
    tag = f'<img alt="kalo nero" src="data:image/png;base64,{"kala+nero/" * 100_000}">'
    assert greek.convert(f"`<code> {tag}nero") == f"`<code> {tag}Νερό"


def test_every_model_has_the_patterns(tmp_path):
    model = g2g_ngram.train(tmp_path, recipe=DATA.parents[1] / "data/bulgarian/recipe.toml")
    assert model.convert("voda voda.bg {voda} %s 2 kg") == "Вода voda.bg {voda} %s 2 kg"


@pytest.mark.parametrize(
    ("protect", "typed", "expected"),
    [
        ("nero", "thelo nero", "Θέλω nero"),
        (r"SKU\w+?(?=nero)", "SKUkalanero", "SKUkalaνερό"),
        ("kala$", "nerokala\r\nkala nero", "Νερόkala\r\nΚαλά νερό"),
        (r"^\w+:", "nero: nero\npsomi: psomi", "nero: νερό\npsomi: ψωμί"),
        (r"\*[^*]*\*", "*nero\npsomi* *thelo nero*", "*Νερό\nΨωμί* *θέλω νερό*"),
        (["thelo nero", "nero kai"], "thelo nero kai psomi", "thelo nero kai ψωμί"),
        (r"\s*", "thelo nero", "Θέλω νερό"),
        ("kala", "https://kala.gr/nero nero", "https://kala.gr/nero νερό"),
        ("gr/nero nero", "https://kala.gr/nero nero psomi", "https://kala.gr/nero nero ψωμί"),
        (r"\?", "thelo nero?", "Θέλω νερό?"),
    ],
)
def test_what_a_protect_pattern_copies(tiny, protect, typed, expected):
    assert tiny.convert(typed, protect=protect) == expected
    assert tiny.convert_many([typed, typed], protect=protect) == [expected, expected]


def test_a_bad_protect_pattern_is_named(tiny):
    with pytest.raises(InputError, match=r"'\(' is no regular expression"):
        tiny.convert("nero", protect="(")


def test_converting_fits_a_small_stack(greek):
    line, found = "o zarkalianis gkouglarei " + "psi" * 21, []
    usual = threading.stack_size(128 * 1024)
    try:
        thread = threading.Thread(target=lambda: found.append(greek.widened().convert(line)))
        thread.start()
        thread.join()
    finally:
        threading.stack_size(usual)
    assert found == [greek.widened().convert(line)]


def test_a_copied_name_is_still_a_foreign_word(greek):
    tokens = greek.detect("anoixe YouTube example.gr user_id").tokens
    assert [token.language for token in tokens] == ["typed", "foreign", "other", "other"]
