import random

import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.explain import Message, profile

TH, EIGHT = ("thelo", "θέλω"), ("8elo", "θέλω")


def towns(writers, messages):
    return [
        Message(*pair, f"{town}{writer}", group=town)
        for town, pair in (("north", TH), ("south", EIGHT))
        for writer in range(writers)
        for _ in range(messages)
    ]


def test_groups_are_compared_by_their_writers(tiny):
    corpus, north, _ = profile(tiny, towns(8, 3))
    [test] = corpus.differences
    assert test[:6] == ("θ", "", "groups", "writer", ("north", "south"), 16)
    assert test.p == test.p_adjusted < 0.002
    always, never = (x for x in north.shares if x.standard == "θ")
    assert (always.typed, always.times, always.clusters, always.high) == ("th", 24, 8, 1)
    assert (never.share, never.high) == (0, pytest.approx(1 - 0.025 ** (1 / 8), abs=0.02))


def test_many_messages_do_not_make_up_for_few_writers(tiny):
    corpus, north, _ = profile(tiny, towns(4, 100))
    assert [(x.p, x.untested) for x in corpus.differences] == [(None, "too few clusters")]
    assert {x.low for x in north.shares} == {None}


def test_writers_are_compared_by_their_messages(tiny):
    corpus, *writers = profile(tiny, [*towns(1, 9), Message(*TH, "rare")], compare="writers")
    assert [x.grouped_by for x in (corpus, *writers)] == ["writer", *["message"] * 3]
    assert corpus.differences[0].tested == ("north0", "south0")


def test_one_slip_is_not_tested(tiny):
    messages = [Message(*TH, writer) for writer in "ab" * 9] + [Message(*EIGHT, "a")]
    assert profile(tiny, messages)[0].differences[0].untested == "too little variation"


def test_a_counted_row_is_one_observation(tiny):
    [corpus] = profile(tiny, [Message(*TH, times=500), Message(*EIGHT)], letters=["Θ"])
    assert corpus.spellings == {"θ": {"th": 500, "8": 1}}
    assert (corpus.shares[0].clusters, corpus.shares[0].low) == (2, None)


def test_contexts_narrow_and_break_down(tiny):
    messages = [Message("psomi thelw", "ψωμί θέλω")] * 12
    assert profile(tiny, messages, contexts=["_$"])[0].spellings == {"ι": {"i": 12}, "ω": {"w": 12}}
    [corpus] = profile(tiny, messages, letters=["ώ"], contexts=["_C", "_$"])
    assert [x[1:4] for x in corpus.shares if x.times] == [("_C", "o", 12), ("_$", "w", 12)]
    [test] = corpus.differences
    assert (test.compared, test.clusters, test.p < 0.01) == ("contexts", 12, True)
    [corpus] = profile(tiny, messages, letters=["ω"], contexts=["C_", "_$"])
    assert corpus.spellings == {"ω": {"o": 12, "w": 12}}, "a use that fits both counts once"


def test_few_studies_of_like_groups_find_anything_in_any_letter(tiny):
    chance, findings = random.Random(3), 0
    for _ in range(60):
        messages = []
        for writer in range(24):
            options = ("th", "8"), ("o", "w"), ("i", "h"), ("i", "ei"), ("e", "ai")
            typed = "{}el{} pol{} {}n{}".format(*map(chance.choice, options))
            message = Message(typed, "θέλω πόλη είναι", str(writer), group="ab"[writer % 2])
            messages += [message] * chance.randint(1, 12)
        tests = profile(tiny, messages)[0].differences
        assert len(tests) == 5
        findings += any(x.p_adjusted < 0.05 for x in tests)
    assert findings <= 6


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"letters": ["th"]}, "no standard letter"),
        ({"contexts": ["_[odd]"]}, "cannot be understood"),
        ({"compare": "contexts"}, "at least two"),
        ({"compare": "towns"}, "one of writers"),
    ],
)
def test_refusals(tiny, options, cause):
    with pytest.raises(InputError, match=cause):
        profile(tiny, [], **options)
