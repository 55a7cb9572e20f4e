import socket

import pytest

from g2g_ngram.service import limits

JSON = {"Content-Type": "application/json"}


def status_of_unfinished(client, headers, body=b""):
    with socket.create_connection((client.base_url.host, client.base_url.port), 60) as line:
        line.sendall(
            b"POST /api/convert HTTP/1.1\r\nHost: localhost\r\n%s\r\n\r\n" % headers + body
        )
        return int(line.recv(100).split()[1])


def test_a_chunked_body_is_read(client):
    chunks = iter([b'{"texts": ["kali', b'mera"]}'])
    answer = client.post("/api/convert", content=chunks, headers=JSON)
    assert answer.json() == {"outputs": ["Καλημέρα"]}


def test_a_stated_length_is_refused_before_the_body_is_sent(client):
    assert status_of_unfinished(client, b"Content-Length: 4000001") == 413


def test_a_chunked_body_is_refused_before_its_end(client):
    chunk = b"%x\r\n" % 5_000_000 + b" " * 4_000_001
    assert status_of_unfinished(client, b"Transfer-Encoding: chunked", chunk) == 413


def test_a_body_that_never_comes(client, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_SEND", 0)
    assert status_of_unfinished(client, b"Content-Length: 10") == 408


@pytest.mark.parametrize("item", [[], {}])
def test_countless_brackets_are_not_parsed(ask, item):
    assert "brackets" in ask("convert", 413, texts=[item] * 100_000)["error"]
