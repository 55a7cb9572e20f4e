import subprocess
import sys

import numpy as np
import pyarrow as pa
import pytest

from g2g_ngram.integrations.rescoring import Rescorer

TYPED = ["kalimera", None]
COLUMNS = {
    "array": pa.array(TYPED),
    "chunks": pa.chunked_array([TYPED[:1], TYPED[1:]], pa.large_string()),
    "dictionary": pa.array(TYPED).dictionary_encode(),
    "scalars": list(pa.array(TYPED)),
    "numpy objects": np.array(TYPED),
    "numpy strings": np.array(TYPED, np.dtypes.StringDType(na_object=None)),
}


@pytest.fixture(params=["model", "rescorer"])
def converter(request, model):
    return model if request.param == "model" else Rescorer(model, lambda texts: [0] * len(texts))


@pytest.mark.parametrize("kind", COLUMNS)
def test_convert_many_takes_any_column(converter, kind):
    assert converter.convert_many(COLUMNS[kind]) == ["Καλημέρα", None]


@pytest.mark.parametrize("table", [pa.table({"text": TYPED}), np.array([TYPED])])
def test_convert_many_refuses_a_table(converter, table):
    with pytest.raises(TypeError, match="one column, not a table"):
        converter.convert_many(table)


def test_converting_does_not_import_pyarrow():
    code = "import sys, g2g_ngram; g2g_ngram.load().convert_many(['a', None]); print(*sys.modules)"
    assert "pyarrow" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
