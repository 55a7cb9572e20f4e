import pytest

from g2g_ngram.evaluate.metrics import score

# In percent. Keep it about 0.4 above what the model gets: spoiling one weight often costs no more.
WER_CEILING = 2.6


def test_the_greek_model_stays_under_its_ceiling(greek, data_folder):
    """The lines and their Greek are model-written. No model may be trained or tuned on them."""
    lines = (data_folder / "greek-lines.tsv").read_text("utf-8").splitlines()[1:]
    _, typed, standard = zip(*(line.split("\t") for line in lines), strict=True)
    assert score(greek.convert_many(typed), [(text,) for text in standard]).wer <= WER_CEILING


def test_the_greek_model_gets_nearly_every_case_right(greek, cases):
    wrong = {typed: found for _, typed, right in cases if (found := greek.convert(typed)) != right}
    assert len(cases) == 44
    assert len(wrong) <= 2, wrong


def test_the_greek_model_reads_nearly_every_case_beyond_chat(greek, data_folder):
    lines = (data_folder / "beyond-chat.tsv").read_text("utf-8").splitlines()[1:]
    rows = [line.split("\t") for line in lines]
    wrong = {typed: found for _, typed, right in rows if (found := greek.convert(typed)) != right}
    assert len(rows) == 120
    assert len(wrong) <= 6, wrong


@pytest.mark.parametrize(
    ("typed", "standard", "literal"),
    [
        ("kalimera, ti kaneis?", "Καλημέρα, τι κάνεις;", "καλημέρα, τι κάνεις?"),
        ("i poli ine poli kali", "Η πόλη είναι πολύ καλή", "η πόλη είναι πολύ καλή"),
        ("8elw nero. thelo psomi", "Θέλω νερό. Θέλω ψωμί", "θέλω νερό. θέλω ψωμί"),
        ("edo ine i maria", "Εδώ είναι η Μαρία", "εδώ είναι η μαρία"),
        ("to onoma mou", "Το όνομά μου", "το όνομά μου"),
        ("den thelo tpt", "Δεν θέλω τίποτα", "δεν θέλω τπτ"),
        ("O FILOS MOU", "Ο ΦΙΛΟΣ ΜΟΥ", "Ο ΦΙΛΟΣ ΜΟΥ"),
        ("nero please", "Νερό please", "νερό please"),
        ("kalimrea", "Καλημέρα", "καλημέρα"),
        ("kalaaaa xaxaxa", "Καλάααα χαχαχα", "καλάααα χαχαχα"),
        ("thelonero", "Θέλω νερό", "θέλω νερό"),
    ],
)
def test_a_tiny_model_shows_each_mechanism(tiny, typed, standard, literal):
    assert (tiny.convert(typed), tiny.convert(typed, literal=True)) == (standard, literal)
