import unicodedata

import pytest

from g2g_ngram.evaluate.confusions import errors_by_kind
from g2g_ngram.evaluate.report import list_errors


class TinySpeller:
    def knows(self, word):
        return word != "Ζαγόρι"

    def fold(self, text):
        letters = unicodedata.normalize("NFD", text.casefold())
        return "".join(letter for letter in letters if not unicodedata.combining(letter))

    def sound_alike(self, a, b):
        return self.fold(a).replace("η", "ι") == self.fold(b).replace("η", "ι")


def errors(output, *references):
    found = errors_by_kind([output], [references], TinySpeller())
    return {(kind, *confusion) for kind, counts in found.items() for confusion in counts}


@pytest.mark.parametrize(
    "output, reference, expected",
    [
        ("που πας", "πού πας", ("accent only", "που", "πού")),
        ("η νίκη μας", "η Νίκη μας", ("case", "νίκη", "Νίκη")),
        ("ο πάοκ", "ο ΠΑΟΚ", ("case", "πάοκ", "ΠΑΟΚ")),
        ("ένα φιλή", "ένα φιλί", ("homophone", "φιλή", "φιλί")),
        ("το λινκ σου", "το link σου", ("foreign against standard", "λινκ", "link")),
        ("στο Ζαγώρι", "στο Ζαγόρι", ("unknown word", "Ζαγώρι", "Ζαγόρι")),
        ("θα ταπούμε", "θα τα πούμε", ("word boundary", "ταπούμε", "τα πούμε")),
        ("έλα εδώ", "έλα, εδώ", ("punctuation", "", ",")),
        ("ένα σπίτι", "ένα δέντρο", ("other", "σπίτι", "δέντρο")),
        ("ένα σπίτι", "ένα", ("other", "σπίτι", "")),
    ],
)
def test_each_kind(output, reference, expected):
    assert errors(output, reference) == {expected}


def test_neighbouring_errors_are_told_apart():
    assert errors("που ταπαμε φιλή?", "πού τα πάμε, φιλί;") == {
        ("accent only", "που", "πού"),
        ("word boundary", "ταπαμε", "τα πάμε"),
        ("homophone", "φιλή", "φιλί"),
        ("punctuation", "?", ";"),
        ("punctuation", "", ","),
    }


def test_the_nearest_reference_counts():
    assert errors("το link σου", "το λινκ σου", "το link σου") == set()


def test_largest_kind_and_commonest_confusion_come_first():
    outputs, references = ["α", "πως", "που", "που"], [["Α"], ["πώς"], ["πού"], ["πού"]]
    assert list_errors(outputs, references, TinySpeller(), most=1)[0] == {
        "kind": "accent only",
        "count": 3,
        "confusions": [{"output": "που", "reference": "πού", "count": 2}],
    }
