import logging

import pytest

from g2g_ngram.service import api
from g2g_ngram.service.app import create_app
from g2g_ngram.service.faults import Fault
from g2g_ngram.service.helpers import Helper
from g2g_ngram.service.queries import ConvertQuery


def failing(model, query: ConvertQuery):
    try:
        return {}[query.text]
    except KeyError as error:
        raise RuntimeError(query.text) from error


def test_a_fault_is_logged_by_its_place_and_not_its_message(connect, greek, monkeypatch, caplog):
    monkeypatch.setitem(api.JSON_ROUTES, "convert", (failing, dict))
    client = connect(create_app(greek))
    with caplog.at_level(logging.DEBUG, "g2g_ngram.service"):
        response = client.post("/api/convert", json={"text": "mystiko"})
    assert response.status_code == 500
    assert "/api/convert failed: RuntimeError" in caplog.text
    assert "in failing" in caplog.text
    assert "mystiko" not in caplog.text + response.text


def test_a_helper_passes_on_only_the_place_of_a_fault(greek):
    helper = Helper()
    helper.load(greek)
    # `getattr(model, "mystiko")` fails with that name in its message.
    with pytest.raises(Fault, match="AttributeError in") as raised:
        helper.answer(getattr, "mystiko")
    assert "mystiko" not in str(raised.value)
