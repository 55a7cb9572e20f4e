from itertools import count, islice
from threading import Event

import pytest

from g2g_ngram.convert.parallel import map_in_order


def test_results_keep_their_order_when_a_later_one_ends_first():
    second_is_done = Event()

    def convert(block):
        if block == 0:
            assert second_is_done.wait(60)
        second_is_done.set()
        return block

    assert list(map_in_order(convert, range(9), 2)) == list(range(9))


def test_endless_input_is_read_only_a_little_ahead():
    blocks = count()
    assert list(islice(map_in_order(str, blocks, 2), 3)) == ["0", "1", "2"]
    assert next(blocks) <= 3 + 2 * 2 + 1


def test_a_failure_to_read_comes_after_what_was_read():
    def blocks():
        yield 1
        raise OSError("unreadable")

    results = map_in_order(str, blocks(), 2)
    assert next(results) == "1"
    with pytest.raises(OSError, match="unreadable"):
        next(results)


def test_a_failure_to_convert_is_raised():
    with pytest.raises(ValueError, match="invalid literal"):
        list(map_in_order(int, ["1", "x", "3"], 2))
