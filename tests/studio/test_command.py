import re
import socket
import subprocess
import sys

import httpx

COMMAND = [sys.executable, "-m", "g2g_ngram", "studio"]


def test_it_serves_on_loopback_with_the_users_words(tmp_path):
    (tmp_path / "words.tsv").write_text("kalimera\tγεια\n", "utf-8")
    arguments = [*COMMAND, "--port", "0", "--words", tmp_path / "words.tsv"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as studio:
        try:
            [url] = re.findall(r"http://127\.0\.0\.1:\d+/", studio.stdout.readline())
            query = {"text": "kalimera"}
            answer = httpx.post(url + "api/convert", json=query, trust_env=False, timeout=60)
        finally:
            studio.terminate()
    assert answer.json()["lines"][0]["output"] == "Γεια"


def test_a_busy_port_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        arguments = [*COMMAND, "--port", str(busy.getsockname()[1])]
        result = subprocess.run(arguments, capture_output=True, text=True)
    [message] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "choose another --port" in message
