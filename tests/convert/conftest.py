import random

import pytest


@pytest.fixture(scope="session")
def cases(data_folder):
    """The (kind, typed, standard) rows of data/greek.tsv, which are model-written."""
    lines = (data_folder / "greek.tsv").read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines[1:]]


@pytest.fixture(scope="session")
def messages(cases):
    """Lines of the cases' words, shuffled."""
    words = [word for _, typed, _ in cases for word in typed.split()]
    chance = random.Random(0)
    return [" ".join(chance.choices(words, k=chance.randint(0, 12))) for _ in range(1000)]
