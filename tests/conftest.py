import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

import g2g_ngram
from g2g_ngram.learn.lm.kneser_ney import END, START

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
# pytest --hypothesis-profile=fuzz
settings.register_profile(
    "fuzz", settings.get_profile("seeded"), derandomize=False, max_examples=3000
)
settings.load_profile("seeded")

SPARK_SETTINGS = {
    "spark.master": "local[1]",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.sql.execution.arrow.maxRecordsPerBatch": "2",
}


@pytest.fixture(scope="session")
def data_folder():
    return Path(__file__).parent / "data"


@pytest.fixture(scope="session")
def greek():
    """The model that ships."""
    return g2g_ngram.load()


@pytest.fixture(scope="session")
def tiny(data_folder, tmp_path_factory):
    """The model of data/tiny."""
    folder = tmp_path_factory.mktemp("tiny") / "model"
    return g2g_ngram.train(folder, recipe=data_folder / "tiny" / "recipe.toml")


@pytest.fixture(scope="session")
def windowed(data_folder, tmp_path_factory):
    """The tiny model with a second source of pairs, which is large enough to give it windows."""
    folder = tmp_path_factory.mktemp("windowed")
    pairs = "thalassa θάλασσα,thama θάμα,irtha ήρθα,matha μάθα,8arros θάρρος,8ema θέμα,"
    pairs += "kali καλή,oli όλη,megali μεγάλη,mili μήλη"
    (folder / "letters.tsv").write_text(pairs.replace(" ", "\t").replace(",", "\n"), "utf-8")
    recipe = data_folder / "tiny" / "recipe.toml"
    return g2g_ngram.train(folder / "model", recipe=recipe, pairs=folder / "letters.tsv")


@pytest.fixture(scope="session")
def train_on(tmp_path_factory):
    """Trains on the text of a file for each role, with any settings of a recipe."""

    def run(texts, **options):
        folder = tmp_path_factory.mktemp("trained")
        for role, text in texts.items():
            (folder / f"{role}.txt").write_bytes(text.encode())
        files = {role: folder / f"{role}.txt" for role in texts}
        return g2g_ngram.train(folder / "model", **files, **options)

    return run


@pytest.fixture(scope="module")
def spark():
    sql = pytest.importorskip("pyspark.sql")
    if not shutil.which("java"):
        pytest.skip("Spark needs Java")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        with sql.SparkSession.builder.config(map=SPARK_SETTINGS).getOrCreate() as session:
            yield session


@pytest.fixture(scope="session")
def as_text():
    """Turns sentences, as lists of symbols, into what the estimator reads."""
    return lambda sentences: np.int32([x for symbols in sentences for x in (START, *symbols, END)])


@pytest.fixture(scope="session")
def as_dicts():
    """Gives a back-off model's probabilities and back-off weights, by n-gram."""

    def run(model):
        probabilities, backoffs, ngrams = {}, {}, [()]
        for level, weights in zip(model.levels, [*model.backoffs, ()], strict=True):
            ngrams = [(*ngrams[a], int(b)) for a, b in zip(*level[:2], strict=True)]
            probabilities.update(zip(ngrams, level.probability, strict=True))
            backoffs.update(zip(ngrams, weights, strict=False))
        return probabilities, backoffs

    return run


@pytest.fixture(scope="session")
def start_server():
    """Runs an ASGI application on loopback, and gives its address."""
    from threading import Thread

    from g2g_ngram.service.server import Server

    running = []

    def start(app):
        server = Server(lambda: app)
        running.append((server, Thread(target=server.serve, daemon=True)))
        running[-1][1].start()
        return server.url

    yield start
    for server, _ in running:
        server.stop()
    for _, thread in running:
        thread.join()
