import random

from g2g_ngram.learn.lm.classes import learn_classes
from g2g_ngram.schema.layout import MARKERS

FIRST = len(MARKERS)


def test_words_with_the_same_neighbours_share_a_class(as_text):
    articles, nouns, verbs = (range(FIRST + kind, FIRST + 12, 3) for kind in range(3))
    chance = random.Random(0)
    text = as_text([map(chance.choice, (articles, nouns, verbs)) for _ in range(500)])
    classes = learn_classes(text, FIRST + 12, FIRST + 3)
    assert list(classes[:FIRST]) == list(range(FIRST))
    found = sorted(sorted(set(classes[kind])) for kind in (articles, nouns, verbs))
    assert found == [[FIRST], [FIRST + 1], [FIRST + 2]]
