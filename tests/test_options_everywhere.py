"""Each option of converting reaches each interface, and a missing value stays one in each table."""

import csv
import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

from g2g_ngram.cli.main import cli
from g2g_ngram.convert.options import Options
from g2g_ngram.integrations.rescoring import Rescorer

# For each option: a value, a text, and what the value makes of it.
CASES = {
    "capitals": ("names", "pame athina", "πάμε Αθήνα"),
    "keep_punctuation": (True, "ti kaneis?", "Τι κάνεις?"),
    "keep_abbreviations": (True, "den thelo tpt", "Δεν θέλω τπτ"),
    "restore_accents": (True, "θελω νερο", "θέλω νερό"),
    "protect": (["ner."], "thelo nero", "Θέλω nero"),
}


def g2g(*arguments, **options):
    for name, value in options.items():
        values = [] if value is True else value if isinstance(value, list) else [value]
        arguments += ("--" + name.replace("_", "-"), *values)
    result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def in_csv(texts, **options):
    Path("a.csv").write_text("\n".join(["text", *texts]), "utf-8")
    rows = g2g("convert", "a.csv", "--column", "text", **options).splitlines()
    return [row["text"] for row in csv.DictReader(rows)]


def in_json_lines(texts, **options):
    Path("a.jsonl").write_text("\n".join(json.dumps({"text": x}) for x in texts), "utf-8")
    rows = g2g("convert", "a.jsonl", "--column", "text", **options).splitlines()
    return [json.loads(row)["text"] for row in rows]


def in_parquet(texts, **options):
    pq.write_table(pa.table({"text": texts}), "a.parquet")
    g2g("convert", "a.parquet", "--column", "text", "-o", "b.parquet", **options)
    return pq.read_table("b.parquet")["text"].to_pylist()


def in_pandas(texts, **options):
    pd = pytest.importorskip("pandas")
    from g2g_ngram.integrations.pandas import convert_series

    return convert_series(pd.Series(texts), **options).tolist()


def in_polars(texts, **options):
    pl = pytest.importorskip("polars")
    from g2g_ngram.integrations.polars import convert_column

    return pl.DataFrame({"text": texts}).select(convert_column("text", **options))["text"].to_list()


def in_a_data_set(texts, **options):
    datasets = pytest.importorskip("datasets")
    from g2g_ngram.integrations.datasets import convert_dataset

    rows = datasets.Dataset.from_dict({"text": texts})
    return [row["text"] for row in convert_dataset(rows, "text", **options)]


def in_a_stream(texts, **options):
    datasets = pytest.importorskip("datasets")
    from g2g_ngram.integrations.datasets import convert_dataset

    rows = datasets.IterableDataset.from_generator(lambda: ({"text": x} for x in texts))
    return [row["text"] for row in convert_dataset(rows, "text", **options)]


@pytest.fixture(
    params=[in_csv, in_json_lines, in_parquet, in_pandas, in_polars, in_a_data_set, in_a_stream, 0],
    ids=lambda convert: convert.__name__ if convert else "in_spark",
)
def in_table(request):
    if request.param:
        return request.param
    spark = request.getfixturevalue("spark")
    from g2g_ngram.integrations.spark import convert_column

    def in_spark(texts, **options):
        frame = spark.createDataFrame([(x,) for x in texts], "text string")
        return [row[0] for row in frame.select(convert_column("text", **options)).collect()]

    return in_spark


@pytest.fixture(params=CASES)
def case(request):
    value, typed, wanted = CASES[request.param]
    return {request.param: value}, typed, wanted


def test_every_option_has_a_case_that_needs_it(greek):
    assert set(CASES) == set(Options._fields)
    assert all(greek.convert(typed) != wanted for _, typed, wanted in CASES.values())


def test_tables(in_table, case):
    options, typed, wanted = case
    assert in_table([typed], **options) == [wanted]


def test_a_missing_value_written_as_text_stays(in_table):
    missing = ["nan", "NaN", "None", "NULL", "NA"]
    assert in_table([*missing, "na"]) == [*missing, "Να"]


@pytest.mark.parametrize("rescored", [False, True], ids=["model", "rescorer"])
def test_python(greek, case, rescored):
    options, typed, wanted = case
    model = Rescorer(greek, lambda texts: [0] * len(texts)) if rescored else greek
    assert model.convert(typed, **options) == wanted
    assert model.convert_many([typed], **options) == [wanted]
    assert model.analyse(typed, **options).output == wanted
    assert model.explain(typed, **options).output == wanted
    assert model.nbest(typed, **options)[0].text == wanted


@pytest.mark.parametrize("more", ["", "--jobs 2", "--nbest 1"])
def test_the_convert_command(case, more):
    options, typed, wanted = case
    assert g2g("convert", "-t", typed, *more.split(), **options) == wanted + "\n"
    line = g2g("convert", "-t", typed, "--format", "jsonl", *more.split(), **options)
    assert json.loads(line)["output"] == wanted


@pytest.mark.parametrize("rank", ["distance", "likelihood"])
def test_the_other_rankings(greek, case, rank):
    options, typed, wanted = case
    assert wanted in [x.text for x in greek.nbest(typed, 100, rank=rank, **options)]


def test_subtitles(case):
    options, typed, wanted = case
    cue = "1\n00:00:01,000 --> 00:00:02,000\n{}\n"
    Path("a.srt").write_bytes(cue.format(typed).encode())
    assert g2g("convert", "a.srt", **options) == cue.format(wanted)


def test_the_explain_command(case):
    options, typed, wanted = case
    assert json.loads(g2g("explain", typed, "--json", **options))["output"] == wanted


@pytest.mark.parametrize("nbest", ["1", "2"])
def test_the_evaluate_command(case, nbest):
    options, typed, wanted = case
    Path("a.tsv").write_text(f"typed\tstandard\n{typed}\t{wanted}\n", "utf-8")
    assert json.loads(g2g("evaluate", "a.tsv", "--json", "--nbest", nbest, **options))["wer"] == 0


def test_spacy(case):
    spacy = pytest.importorskip("spacy")
    import g2g_ngram.integrations.spacy  # noqa: F401

    options, typed, wanted = case
    nlp = spacy.blank("xx")
    nlp.add_pipe("g2g", config=options)
    nlp.to_disk("saved")
    assert nlp(typed).text == spacy.load("saved")(typed).text == wanted
