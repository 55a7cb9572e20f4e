import inspect
import subprocess
import sys

import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import Column
from g2g_ngram.files.formats.job import Job
from g2g_ngram.files.formats.table import FORMATS, named_format
from g2g_ngram.files.rewrite import rewrite_file


@pytest.mark.parametrize("row", FORMATS.values(), ids=list(FORMATS))
def test_a_row_names_a_rewriter_and_suffixes_of_its_own(row):
    [parameter] = inspect.signature(row.rewriter()).parameters.values()
    assert parameter.annotation is Job
    assert all(named_format(f"A.{suffix.upper()}.gz") is row for suffix in row.suffixes)


@pytest.mark.parametrize(
    ("name", "columns", "cause"),
    [
        ("cvs", [Column("text")], "one of csv, tsv"),
        ("csv", [], "name at least one"),
        ("srt", [Column("text")], "has no columns"),
    ],
)
def test_arguments_that_cannot_work_are_refused(tmp_path, shout, name, columns, cause):
    with pytest.raises(InputError, match=cause):
        rewrite_file(tmp_path / "a", tmp_path / "b", shout, name, columns)


def test_plain_text_waits_for_no_format():
    code = "import sys, g2g_ngram.cli.convert; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [x for x in modules if ".formats." in x] == ["g2g_ngram.files.formats.table"]
