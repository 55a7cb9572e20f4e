import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import g2g_ngram
from g2g_ngram.service import api, lanes, limits
from g2g_ngram.service.app import create_app

# Helpers import this by name. It answers `matrix` when the test writes to the pipe that is named.
WAITING = """
from g2g_ngram.service.queries import MatrixQuery

def matrix(model, query: MatrixQuery):
    with open(query.style) as pipe:
        return pipe.read()
"""


@pytest.fixture
def pipe(tmp_path):
    if not hasattr(os, "mkfifo"):
        pytest.skip("needs named pipes")
    os.mkfifo(tmp_path / "pipe")
    return str(tmp_path / "pipe")


@pytest.fixture
def one_helper(connect, greek, tmp_path, monkeypatch):
    (tmp_path / "waiting.py").write_text(WAITING)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(api.JSON_ROUTES, "matrix", (__import__("waiting").matrix, dict))
    monkeypatch.setattr(lanes, "HELPERS", 1)
    return connect(create_app(greek))


def test_busy_helpers_hold_up_only_their_own_kind(one_helper, pipe, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_WORK", 600)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(one_helper.post, "/api/matrix", json={"style": pipe})
        with Path(pipe).open("w") as release:
            assert one_helper.get("/health").json()["status"] == "ok"
            for texts in (["kalimera"], ["kalimera"] * 1000):
                assert one_helper.post("/api/convert", json={"texts": texts}).status_code == 200
            monkeypatch.setattr(limits, "SECONDS_TO_WAIT", 0)
            busy = one_helper.post("/api/explain", json={"text": "kalimera"})
            assert (busy.status_code, busy.headers["retry-after"]) == (503, "1")
            release.write("{}")
    assert slow.result().status_code == 200


def test_endless_work_is_ended_and_its_place_freed(one_helper, pipe, monkeypatch):
    with monkeypatch.context() as hurried:
        hurried.setattr(limits, "SECONDS_TO_WORK", 2)
        assert one_helper.post("/api/matrix", json={"style": pipe}).status_code == 413
    assert one_helper.post("/api/explain", json={"text": "kalimera"}).json()["output"] == "Καλημέρα"


def test_a_helper_never_answers_from_another_model(connect, tiny, windowed, tmp_path):
    shutil.copytree(tiny.folder.path, tmp_path / "model")
    client = connect(create_app(g2g_ngram.load(tmp_path / "model")))
    (tmp_path / "model").rename(tmp_path / "old")
    shutil.copytree(windowed.folder.path, tmp_path / "model")
    response = client.post("/api/matrix", json={})
    assert response.status_code == 503
    assert "started again" in response.json()["error"]


def test_a_script_that_embeds_the_service_is_not_run_again(tmp_path):
    (tmp_path / "script.py").write_text(
        "from fastapi.testclient import TestClient\n"
        "from g2g_ngram.service.app import create_app\n"
        "open('runs', 'a').write('run')\n"
        "client = TestClient(create_app(), base_url='http://localhost')\n"
        "client.post('/api/explain', json={'text': 'kalimera'}).raise_for_status()\n"
    )
    subprocess.run([sys.executable, "script.py"], cwd=tmp_path, check=True)
    assert (tmp_path / "runs").read_text() == "run"
