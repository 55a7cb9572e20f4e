from g2g_ngram.files.tables import Pair
from g2g_ngram.learn.data.habits import changed_punctuation, untyped_marks


def pairs_of(*rows, times=1):
    return [Pair(typed, (standard,), 1, 0) for typed, standard in rows] * times


GREEK = pairs_of(
    ("kala nera", "καλά νερά"), ("mana", "μάνα"), ("ena", "ένα"), ("mera", "μέρα"),
    ("me ta ale", "με τα άλε"), ("leme na", "λέμε να"), ("tale ke", "τάλε κε"), times=3,
)  # fmt: skip
RUSSIAN = pairs_of(
    ("moj mir", "мой мир"), ("tvoj vid", "твой вид"), ("maj i rim", "май и рим"),
    ("daj im", "дай им"), ("jod", "йод"), ("moi dom", "мои дом"), ("tam da", "там да"), times=3,
)  # fmt: skip


def test_a_mark_that_is_mostly_written_as_another_is_found():
    pairs = pairs_of(("ha, ji... na.", "हा, जी... ना।"), times=5)
    assert changed_punctuation(pairs, "") == {".": "।"}
    assert not changed_punctuation(pairs[:4], "")


def test_a_quote_with_two_forms_stays():
    assert not changed_punctuation(pairs_of(('"da"', "«да»"), times=9), "")


def test_accents_that_nobody_types_are_marks():
    assert untyped_marks(GREEK, "") == {"α": "ά", "ε": "έ"}


def test_a_letter_that_is_typed_in_its_own_way_is_no_mark():
    assert not untyped_marks(RUSSIAN, "")


def test_a_letter_that_the_mapping_has_is_no_mark():
    assert untyped_marks(GREEK, "έ") == {"α": "ά"}


def test_found_punctuation_reaches_the_model_unless_the_recipe_says_otherwise(train_on):
    words = {"da": "да", "net": "нет", "dom": "дом", "tam": "там", "mat": "мат"}
    texts = {"pairs": "".join(f"{x}, da?\t{y}، да؟\n" for x, y in words.items())}
    assert train_on(texts).convert("tam, dom?") == "Там، дом؟"
    assert train_on(texts, punctuation={",": ","}).convert("tam, dom?") == "Там, дом؟"
