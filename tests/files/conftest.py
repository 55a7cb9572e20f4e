import pytest


@pytest.fixture(scope="session")
def shout():
    """A conversion whose work is easy to see, and which gives semicolons as Greek does."""
    return lambda texts: [text.upper().replace("?", ";") for text in texts]
