import shutil
import subprocess
import sys

import pytest

import g2g_ngram as g2g

sql = pytest.importorskip("pyspark.sql")

from g2g_ngram.integrations.spark import convert_column  # noqa: E402

pytestmark = pytest.mark.skipif(not shutil.which("java"), reason="Spark needs Java")
SETTINGS = {
    "spark.master": "local[1]",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.sql.execution.arrow.maxRecordsPerBatch": "2",
}


@pytest.fixture(scope="module")
def spark():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        with sql.SparkSession.builder.config(map=SETTINGS).getOrCreate() as session:
            yield session


def frame_of(spark, texts):
    return spark.createDataFrame(enumerate(texts), "id long, text string")


def test_parquet_to_parquet_equals_the_command(spark, tmp_path):
    lines = ["kalimera, ti kaneis?", "", "ELA EDO 😀", "  des to https://example.org", "007"]
    typed, greek = str(tmp_path / "typed"), str(tmp_path / "greek")
    frame_of(spark, [*lines, None]).write.parquet(typed)
    spark.read.parquet(typed).withColumn("text", convert_column("text")).write.parquet(greek)
    command = [sys.executable, "-m", "g2g_ngram", "convert"]
    expected = subprocess.check_output(command, input="\n".join(lines), encoding="utf-8")
    rows = sorted(spark.read.parquet(greek).collect())
    assert [row.text for row in rows] == [*expected.split("\n"), None]


def test_custom_models_and_words_reach_the_workers(spark, train_on, word_list):
    columns = [convert_column("text", train_on(word), literal=True) for word in ("φιλι", "φιλη")]
    shutil.rmtree(word_list.parent / "model")
    columns.append(convert_column(sql.functions.lit("zzz"), g2g.load(words=word_list)))
    assert tuple(frame_of(spark, ["fili"]).select(*columns).first()) == ("φιλι", "φιλη", "Ύπνος")
