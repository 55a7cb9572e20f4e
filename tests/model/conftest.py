import shutil

import pytest


@pytest.fixture
def copy(tiny, tmp_path):
    """A folder of the tiny model that a test may damage."""
    return shutil.copytree(tiny.folder.path, tmp_path / "model")
