"""Typing other than plain chat: on the shipped model, and on tiny ones where it is learned."""

import lzma
import unicodedata
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from g2g_ngram.learn.synthesize import Typist

READ = [
    ("i trápeza íne klistí", "Η τράπεζα είναι κλειστή"),
    (unicodedata.normalize("NFD", "o nomós íne megálos"), "Ο νομός είναι μεγάλος"),
    ("to ónomá mu íne María", "Το όνομά μου είναι Μαρία"),
    ("To ;onom;a moy. Ti k;aneiwq", "Το όνομά μου. Τι κάνεις;"),
    ("t;elh ma;:ioy", "Τέλη Μαΐου"),
    ("NEPO KAI MAKAPONIA", "ΝΕΡΟ ΚΑΙ ΜΑΚΑΡΟΝΙΑ"),
    ("PAME GIA POTO", "ΠΑΜΕ ΓΙΑ ΠΟΤΟ"),
    ("K. ΠAΠAΓIANNAKOΠOYΛE", "Κ. ΠΑΠΑΓΙΑΝΝΑΚΟΠΟΥΛΕ"),
    ("Oι φίλoι μoυ", "Οι φίλοι μου"),
    ("vl. sel. 45 kai par. 3", "Βλ. σελ. 45 και παρ. 3"),
    ("to 480 p.X. egine", "Το 480 π.Χ. έγινε"),
    ("molyvia k.lp., kai tetradia", "Μολύβια κ.λπ., και τετράδια"),
    ("δηλ. den xerw", "δηλ. δεν ξέρω"),
    ("vale 250 gr. alevri", "Βάλε 250 gr. αλεύρι"),
    ("Tpt. Esy?", "Τίποτα. Εσύ;"),
    ("sou 'pa na 'rtheis", "Σου 'πα να 'ρθεις"),
    ("to'ksera", "Το 'ξερα"),
    ("eipe 'ela edw' kai efyge", "Είπε 'έλα εδώ' και έφυγε"),
    ("ena 100ariko gia 5lepta", "Ένα 100άρικο για 5 λεπτά"),
    ("kostizei peripou200 euro", "Κοστίζει περίπου 200 ευρώ"),
    ("tha to psilodiorthwsw", "Θα το ψιλοδιορθώσω"),
    ("me lene Christina", "Με λένε Χριστίνα"),
    ("thelo 2kila kai 3litra", "Θέλω 2 κιλά και 3 λίτρα"),
    ("i Eleni Vlachodimitraki", "Η Ελένη Βλαχοδημητράκη"),
]
KEPT = ["café", "José", "Δt", "kΩ", "μs", "βeta", "nikos1985", "xrtsk", "Liebherr"]


@pytest.mark.parametrize(("typed", "standard"), READ)
def test_it_is_read(greek, typed, standard):
    assert greek.convert(typed) == standard
    assert all(x.candidates[0].text == x.output for x in greek.explain(typed).tokens)


@pytest.mark.parametrize("word", KEPT)
def test_what_only_looks_like_it_stays(greek, word):
    assert greek.convert(f"mou eipe gia to {word} simera") == f"Μου είπε για το {word} σήμερα"


@pytest.mark.parametrize("typed", ["onoma;epitheto;ilikia;odos", "pote;ela", "ora:endeka"])
def test_punctuation_between_words_is_no_dead_key(greek, typed):
    marks = [x for x in typed if x in ";:"]
    assert [x for x in greek.convert(typed) if x in ";:"] == marks


def test_spaces_are_not_added_with_keep_punctuation(greek):
    assert greek.convert("to'ksera se 5lepta", literal=True) == "το'ξερα σε 5λεπτά"


@pytest.mark.parametrize(
    ("typed", "operation"),
    [
        ("PEYMA", "lookalike"),
        ("kseρw", "standard letter"),
        ("'feres", "dropped vowel"),
        ("psilodiorthwsw", "word part"),
    ],
)
def test_the_trace_names_the_step(greek, typed, operation):
    assert operation in [x.operation for x in greek.explain(typed).tokens[0].candidates[0].rules]


def test_steps_leave_dead_keys_out(greek):
    steps = greek.explain("p;ame").tokens[0].candidates[0].rules
    assert [(x.typed, x.standard) for x in steps if x.typed] == list(
        zip("pame", "παμε", strict=True)
    )


def test_every_word_comes_back_from_elot_743(greek):
    """The scheme loses accents and some letters, so the word need only be among the candidates."""
    words = [x.word.lower() for x in islice(greek.contents.lexicon, 0, None, 397)]
    rare = ("γξ", "γχ", "ηυ", "ηύ", "ϋ", "μπ")
    words += [
        x.word.lower()
        for x in greek.contents.lexicon
        if x.times > 60 and any(y in x.word for y in rare)
    ]
    words = [word for word in words if word.isalpha()]
    typed = Typist.of_model(greek, style="elot743").type("\n".join(words)).split("\n")
    wide = greek.widened()
    lost = [
        (word, text)
        for word, text in zip(words, typed, strict=True)
        if word not in (x.text.lower() for x in wide.candidates(text, 32))
    ]
    assert len(lost) <= len(words) // 500, lost


@given(st.text("bdgiklmnoprstvaeu", min_size=9, max_size=16))
def test_an_unknown_word_has_one_stress_near_its_end(greek, typed):
    for candidate in greek.candidates(typed, 8):
        if candidate.source == "unknown" and all(x.operation == "rule" for x in candidate.rules):
            letters = unicodedata.normalize("NFD", candidate.text.lower())
            assert letters.count("\u0301") <= 1
            after = letters.partition("\u0301")[2]
            runs = "".join(x if x in "αεηιουω" else " " for x in after).split()
            assert len(runs) <= 3


@pytest.mark.parametrize(
    ("bare", "restored"),
    [
        ("το ονομα μου, Ελα? χαχαχα ΟΛΑ", "το όνομά μου, Έλα? χαχαχα ΟΛΑ"),
        ("απ'το σπιτι σ'αγαπω", "απ'το σπίτι σ'αγαπώ"),
        ("που εισαι;", "πού είσαι;"),
        ("Ρώτησε που είσαι τώρα και γιατι;", "Ρώτησε που είσαι τώρα και γιατί;"),
        ("θελω nero", "θέλω νερό"),
    ],
)
def test_restoring_accents(greek, bare, restored):
    assert greek.convert(bare, restore_accents=True) == restored


@given(st.text("αβγεηικλμνοπρσςτυωΑΕΗΚΣάέ '.,;2\n", max_size=40))
def test_restoring_adds_nothing_but_accents(greek, text):
    def bare(line):
        return [x for x in unicodedata.normalize("NFD", line) if not unicodedata.combining(x)]

    assert bare(greek.convert(text, restore_accents=True)) == bare(text)


LETTERS = "".join(f"{a}\t{b}\n" for a, b in zip("aeiklmnoprst", "αεικλμνοπρστ", strict=True))


def test_abbreviations_are_learned_from_a_corpus(train_on):
    corpus = "το τιλ. το νερο. Ελα το τιλ. σε μενα\nελα. Πισο το νερο\n" * 3
    model = train_on({"mapping": LETTERS + ".\t.\n", "corpus": corpus})
    assert "τιλ." in model.contents.lexicon
    assert "νερο." not in model.contents.lexicon
    assert model.convert("to til. to nero. ela") == "Το τιλ. το νερο. Ελα"


def test_a_far_word_decides_a_contested_pair(train_on):
    middle = "το νερο σε μενα"
    corpus = f"ελα {middle} πολι {middle}\nπισο {middle} πολη {middle}\n" * 40
    texts = {"mapping": LETTERS + "i\tη\n", "corpus": corpus}
    typed = [f"{x} to nero se mena poli to nero se mena" for x in ("ela", "piso")]
    plain, cued = train_on(texts), train_on(texts, contested=["πολι/πολη"])
    assert len({line.split()[5] for line in plain.convert_many(typed)}) == 1
    assert [line.split()[5] for line in cued.convert_many(typed)] == ["πολι", "πολη"]
    assert (
        "πολη\tπολι\tbefore\tπισο\t" in lzma.decompress(cued.folder.files["cues.tsv.xz"]).decode()
    )


def test_held_out_lines_are_not_learned(train_on):
    words = [a + b + c for a in "κλμνπρστ" for b in "αειο" for c in ("λα", "με", "νο", "ρι")]
    texts = {"mapping": LETTERS, "corpus": "".join(f"{x} {x}\n" for x in words * 2)}
    lexicon = train_on(texts, hold_out=0.5).contents.lexicon
    assert 0.3 < sum(x in lexicon for x in words) / len(words) < 0.7


def test_punctuation_follows_a_converted_word(train_on):
    model = train_on(
        {"mapping": LETTERS, "corpus": "ελα το νερο"}, punctuation={".": "।", ",": "،"}
    )
    assert model.convert("ela, nero... ela a.io 1.5 nero.") == "Ελα، νερο... ελα a.io 1.5 νερο।"
    assert model.convert("ela, nero.", keep_punctuation=True) == "Ελα, νερο."


def test_a_clitic_may_be_run_into_a_word_or_left_out(train_on):
    texts = {"mapping": LETTERS, "corpus": "νερο ε μελι\nελα το σπιτι\nελα μα\n" * 300}
    weights = {"dropped_word": -1.0, "split": -30.0}
    model = train_on(texts, clitics=["ε"], weights=weights)
    typed = ["neroe meli", "nero emeli", "nero meli"]
    assert model.convert_many(typed) == ["Νερο ε μελι"] * 3
    assert model.convert("ela to spiti") == "Ελα το σπιτι"


def test_no_word_starts_with_a_combining_mark(train_on):
    model = train_on({"mapping": "k\tक\nm\tम\ni\tि\n", "lexicon": "कम\t5\nिक\t50\nमि\t5\n"})
    texts = [x.text for typed in ("ik", "kmik", "imm") for x in model.candidates(typed, 20)]
    assert texts
    assert not [x for x in texts if any(unicodedata.category(y[0])[0] == "M" for y in x.split())]


@pytest.mark.parametrize("fixed", ["όνομα", "όνομά"])
def test_a_fixed_spelling_takes_one_second_accent(greek, fixed):
    assert greek.edited([("onoma", fixed)]).convert("to onoma mou") == "Το όνομά μου"


def test_a_script_may_have_its_own_digits(train_on):
    model = train_on({"mapping": LETTERS, "corpus": "ελα το νερο"}, punctuation={"0": "০"})
    assert model.convert("ela 19 a.io/2\n19") == "Ελα ১৯ a.io/2\n19"


def test_a_stretch_repeats_no_mark_and_no_consonant_for_a_vowel(train_on):
    model = train_on({"mapping": "k\tक\nma\tम\na\t\ni\tि\n", "lexicon": "किम\t5\n"})
    assert model.convert_many(["kiiiima", "kimaaaa"]) == ["किम"] * 2
