from contextlib import ExitStack

import httpx
import pytest

from g2g_ngram.service.app import create_app


@pytest.fixture(scope="session")
def connect(start_server):
    """Gives a client of an application."""
    with ExitStack() as clients:
        yield lambda app: clients.enter_context(
            httpx.Client(base_url=start_server(app), trust_env=False, timeout=60)
        )


@pytest.fixture(scope="session")
def client(connect, greek):
    return connect(create_app(greek))


@pytest.fixture
def ask(client):
    def post(route, status=200, **query):
        response = client.post(f"/api/{route}", json=query)
        assert response.status_code == status, response.text
        return response.json()

    return post
