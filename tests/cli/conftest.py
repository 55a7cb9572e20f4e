import pytest
from click.testing import CliRunner

from g2g_ngram.cli.main import cli


@pytest.fixture
def g2g(tmp_path, monkeypatch):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=None):
        return CliRunner().invoke(cli, list(map(str, arguments)), stdin, catch_exceptions=False)

    return run


@pytest.fixture
def refused(g2g):
    """Runs a command that must fail, and gives its one-line message."""

    def run(*arguments, stdin=None):
        result = g2g(*arguments, stdin=stdin)
        assert result.exit_code != 0
        [message] = result.stderr.splitlines()
        return message

    return run


@pytest.fixture
def save(tmp_path):
    def save(name, text):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return save
