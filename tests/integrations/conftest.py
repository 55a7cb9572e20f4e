import pytest

import g2g_ngram as g2g


@pytest.fixture(scope="session")
def model():
    return g2g.load()


@pytest.fixture
def texts():
    return ["kalimera, ti kaneis?", None, "", "ela\r\nedo 😀", "007"]


@pytest.fixture
def train_on(tmp_path):
    """Trains, always into the same folder, a model that knows one word, typed `fili`."""

    def train_on(word):
        files = {"mapping": "f\tφ\ni\tι\ni\tη\nl\tλ\n", "lexicon": f"{word}\n"}
        for role, text in files.items():
            (tmp_path / role).write_bytes(text.encode())
        return g2g.train(tmp_path / "model", **{role: tmp_path / role for role in files})

    return train_on


@pytest.fixture
def word_list(tmp_path):
    path = tmp_path / "words.tsv"
    path.write_bytes("zzz\tύπνος\n".encode())
    return path


@pytest.fixture(params=[7, 1.5, b"kalimera", ["kalimera"], {"a": "kalimera"}], ids=repr)
def no_text(request):
    return [None, request.param]
