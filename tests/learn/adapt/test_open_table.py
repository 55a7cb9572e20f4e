import pytest

from g2g_ngram.learn.adapt.open_table import OpenTable
from g2g_ngram.model.alphabet import table_of


@pytest.mark.parametrize(("old", "added"), [(0, 50), (2, 900), (3000, 100), (3000, 9000)])
def test_a_table_that_the_kernel_built_grows_and_keeps_its_entries(old, added):
    table = OpenTable(table_of((key, key) for key in range(old)), added)
    assert [table.get(key, -1) for key in range(old)] == list(range(old))
    for key in range(old, old + added):
        table.put(key, key)
    table = OpenTable(table.packed(), 20_000)
    found = [table.get(key, -1) == key for key in range(old + added)]
    assert all(found[:old])
    assert sum(found) >= 0.99 * len(found)
    assert table.get(old + added, -1) == -1
