import re

import pytest

from g2g_ngram.files.columns import Column
from g2g_ngram.files.rewrite import rewrite_file


@pytest.fixture(scope="session")
def shout():
    """A conversion whose work is easy to see, and which gives semicolons as Greek does."""
    return lambda texts: [text.upper().replace("?", ";") for text in texts]


@pytest.fixture
def rewritten(tmp_path, shout):
    """Converts a file with this content, which is text or bytes, and gives the same back."""

    def run(file_format, content, *columns, convert=shout, **options):
        path = tmp_path / "file"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        columns = [Column(x) if isinstance(x, str) else x for x in columns]
        rewrite_file(path, path, convert, file_format, columns, **options)
        return path.read_bytes().decode() if isinstance(content, str) else path.read_bytes()

    return run


@pytest.fixture
def heard(rewritten):
    """The messages that converting a file is asked for, with single spaces."""

    def run(*arguments):
        messages = []

        def listen(texts):
            messages.extend(" ".join(text.split()) for text in texts)
            return texts

        rewritten(*arguments, convert=listen)
        return messages

    return run


@pytest.fixture
def check_marked(rewritten):
    """Checks that just what stands between ⟦ and ⟧ is converted, with each kind of line end."""

    def run(file_format, marked, *columns):
        for end in ("\n", "\r\n", "\r"):
            parts = re.split("[⟦⟧]", marked.replace("\n", end))
            before = "".join(parts)
            parts[1::2] = map(str.upper, parts[1::2])
            assert rewritten(file_format, before, *columns) == "".join(parts)

    return run
