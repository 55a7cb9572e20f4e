import shutil
import subprocess
import sys

import pytest

import g2g_ngram as g2g
from g2g_ngram.files.columns import Column
from g2g_ngram.integrations.parquet import convert_parquet

sql = pytest.importorskip("pyspark.sql")

from g2g_ngram.integrations.spark import convert_column  # noqa: E402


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


@pytest.mark.parametrize("value", ["7", "binary('kalimera')", "array('kalimera')"])
def test_a_column_without_text_is_refused(spark, value):
    frame = spark.sql(f"select {value} as body")
    with pytest.raises(Exception, match=r"the column 'body' holds \w+, not text"):
        frame.select(convert_column(frame.body)).collect()


def test_missing_values_of_any_type_are_fine(spark):
    frame = spark.sql("select null a, int(null) b, 'nero' collate UTF8_LCASE c")
    assert tuple(frame.select(*map(convert_column, "abc")).first()) == (None, None, "Νερό")


@pytest.mark.parametrize(("codec", "into"), [("snappy", None), ("lz4", "greek")])
def test_spark_reads_back_a_part_that_was_converted_in_place(spark, model, tmp_path, codec, into):
    frame = spark.sql(
        "select timestamp'9999-12-31 23:59:59.999999' until, timestamp_ntz'0001-01-01' since, "
        "map('a', array(1.10)) nested, parse_json('[1]') variant, 'kalimera' text"
    )
    frame.write.parquet(str(tmp_path / "posts"), compression=codec)
    [part] = (tmp_path / "posts").glob("part-*")
    convert_parquet(part, part, model.convert_many, [Column("text", into)])
    result = spark.read.parquet(str(part.parent)).where(f"{into or 'text'} = 'Καλημέρα'")
    expected = frame.withColumn(into or "text", sql.functions.lit("Καλημέρα"))
    assert result.dtypes == expected.dtypes
    assert result.toJSON().collect() == expected.toJSON().collect()


def test_a_model_is_sent_once_and_as_it_was_loaded(spark, train_on):
    stale = train_on("φηλι")
    model = train_on("φηλη")
    before = len(spark.sparkContext.listArchives)
    columns = [convert_column("text", model, literal=True) for _ in range(2)]
    assert len(spark.sparkContext.listArchives) == before + 1
    columns.append(convert_column("text", stale, literal=True))
    assert tuple(frame_of(spark, ["fili"]).select(*columns).first()) == ("φηλη", "φηλη", "φηλι")
