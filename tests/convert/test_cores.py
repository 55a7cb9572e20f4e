import pytest

import g2g_ngram
from g2g_ngram.convert import model as module
from g2g_ngram.convert import parallel
from g2g_ngram.convert.cores import quota

LINE = "kalimera, ti kaneis simera?\n"


@pytest.fixture
def pools(monkeypatch):
    """The number of threads of each pool that is started, on a machine with three cores."""
    started, real = [], parallel.map_in_order
    monkeypatch.setattr(module, "available_cores", lambda: 3)
    monkeypatch.setattr(parallel, "map_in_order", lambda *x: started.append(x[2]) or real(*x))
    return started


@pytest.mark.parametrize(
    ("blocks", "jobs", "expected"),
    [
        ([LINE * 500], None, []),
        ([LINE] * 5000, None, []),
        ([LINE * 500] * 9, None, [3]),
        ([LINE * 500] * 9, 1, []),
        ([LINE], 2, [2]),
    ],
    ids=["small", "line by line", "large", "one job", "two jobs"],
)
def test_threads_start_only_for_bulk(pools, blocks, jobs, expected):
    model = g2g_ngram.load()
    assert list(model.convert_blocks(blocks, jobs=jobs)) == list(map(model.convert, blocks))
    assert pools == expected


@pytest.mark.parametrize(("count", "expected"), [(0, []), (10, []), (5000, [3])])
def test_a_long_list_takes_every_core(pools, count, expected):
    model, texts = g2g_ngram.load(), [LINE, None] * count
    assert model.convert_many(texts, jobs=None) == model.convert_many(texts)
    assert pools == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, None),
        ({"cpu.max": "max 100000\n"}, None),
        ({"cpu.max": "150000 100000\n"}, 2),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, None),
        ({"cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 1),
    ],
)
def test_a_containers_share(tmp_path, files, expected):
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert quota(str(tmp_path)) == expected
