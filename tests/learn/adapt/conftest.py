import pytest


@pytest.fixture(scope="session")
def adapt(train_on, tiny):
    """Adapts the tiny model, or another, to the text of a file for each role."""
    return lambda base=tiny, **texts: train_on(texts, base=base)
