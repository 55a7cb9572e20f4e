from g2g_ngram.evaluate.changes import compare_models
from g2g_ngram.files.tables import Pair
from g2g_ngram.model.edits import ListedWord


def test_changed_lines_are_judged_and_the_worse_come_first(greek):
    rows = [
        ("kalimera", "Καλημέρα"),
        ("to spiti", "Το μέγαρο"),
        ("to spiti", "Το οίκημα"),
        ("to spiti", "Το σπίτι"),
    ]
    pairs = [Pair(typed, (wanted,), 1, line) for line, (typed, wanted) in enumerate(rows, 1)]
    edited = greek.edited([ListedWord("οίκημα", "spiti")])
    found = compare_models(greek, edited, pairs[:3])
    assert (found.lines, found.wer_before, found.wer_after) == (3, 40, 20)
    found = compare_models(greek, edited, pairs)
    verdicts = [(change.line, change.verdict) for change in found.changes]
    assert verdicts == [(4, "worse"), (3, "better"), (2, "different")]
    assert (found.changes[0].before, found.changes[0].after) == ("Το σπίτι", "Το οίκημα")
