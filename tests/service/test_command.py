"""`g2g serve` and `g2g studio` as processes."""

import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

G2G = [sys.executable, "-m", "g2g_ngram"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@contextmanager
def running(*arguments):
    with subprocess.Popen([*G2G, *arguments, "--port", "0"], **PIPES) as process:
        try:
            [url] = re.findall(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())
            # A new connection each time, so that any worker may answer.
            headers = {"Connection": "close"}
            with httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=60) as client:
                yield process, client
        finally:
            process.terminate()


def error_of(*command):
    result = subprocess.run(command, **PIPES)
    [message] = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (1, "")
    return message


@pytest.mark.parametrize("command", ["studio", "serve", "serve --workers 2"])
def test_the_operators_settings_reach_workers_and_helpers(command, tmp_path):
    words, rules = tmp_path / "words.tsv", tmp_path / "rules.tsv"
    words.write_text("kalimera\tγεια\n", "utf-8")
    rules.write_text("typed\tstandard\nqq\tθ\n", "utf-8")
    settings = ["--words", words, "--rules", rules, "--allow-host", "api.example"]
    with running(*command.split(), *settings) as (_, client):
        words.unlink()
        client.headers["Host"] = "api.example"
        query = {"text": "kalimera qqelw"}
        for _ in range(10):
            [line] = client.post("api/convert", json=query).json()["lines"]
            assert line["output"] == client.post("api/explain", json=query).json()["output"]
            assert line["output"] == "Γεια θέλω"
        assert client.get("/").status_code == (200 if command == "studio" else 404)


@pytest.mark.parametrize(("workers", "stop"), [("1", signal.SIGINT), ("2", signal.SIGTERM)])
def test_it_logs_no_text_and_stops_cleanly(workers, stop):
    with running("serve", "--access-log", "--workers", workers) as (process, client):
        client.post("api/convert?text=mystiko", json={"text": "mystiko"})
        client.post("api/convert", json={"mystiko": "mystiko"})
        client.post("api/explain", json={"text": "mystiko", "protect": ["[[mystiko"]})
        client.post("api/pairs?name=mystiko", content=b"mystiko")
        client.request("mystiko", "mystiko", headers={"Host": "mystiko"})
        client.get("mystiko", headers={"Connection": "upgrade", "Upgrade": "websocket"})
        process.send_signal(stop)
        log = "".join(process.communicate())
    assert process.returncode == 0
    assert "/api/convert 200" in log
    assert "mystiko" not in log.lower()
    assert "Traceback" not in log


@pytest.mark.parametrize("command", ["serve", "studio"])
def test_a_busy_port_is_one_line(command):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        assert "choose another --port" in error_of(*G2G, command, "--port", port)


def test_a_bad_setting_is_one_line_however_many_workers():
    assert "is no origin" in error_of(
        *G2G, "serve", "--workers", "2", "--allow-origin", "a.example"
    )


@pytest.mark.parametrize("command", ["serve", "studio"])
@pytest.mark.parametrize("library", ["fastapi", "uvicorn"])
def test_a_missing_library_names_the_extra(command, library):
    start = f"import sys; sys.modules[{library!r}] = None; import g2g_ngram.cli.main as m; m.main()"
    assert f'pip install ".[{command}]"' in error_of(sys.executable, "-c", start, command)
