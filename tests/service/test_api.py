import csv
import json
from dataclasses import asdict

import pytest

import g2g_ngram
from g2g_ngram.explain import align_words, find_rules, letter_matrix
from g2g_ngram.explain.views.serialize import plain
from g2g_ngram.files.tables import read_pairs

PAIRS = "kalimera\tΚαλημέρα\nto spiti\tΤο σπίτι\n"


@pytest.mark.parametrize("text", ["", 'ti kaneis?\r\n\n😀 "<b>" \\ \0\u2028 kala\n'])
def test_convert_gives_the_lines_of_jsonl(ask, greek, text):
    wanted = [json.loads(line) for line in greek.convert_jsonl(text).split("\n") if line]
    assert ask("convert", text=text)["lines"] == wanted


def test_a_list_of_texts_gives_a_list_of_outputs(ask):
    texts = ["kalimera", "", "ti kaneis?\r\nto spiti"]
    assert ask("convert", texts=texts) == {"outputs": ["Καλημέρα", "", "Τι κάνεις;\r\nΤο σπίτι"]}
    assert ask("convert", texts=[]) == {"outputs": []}
    assert ask("convert", texts=["kalimera"] * 10_000) == {"outputs": ["Καλημέρα"] * 10_000}


def test_nbest_is_the_librarys(ask, greek):
    wanted = [asdict(reading) for reading in greek.nbest("poli kalo", 3, literal=True)]
    assert len(wanted) == 3
    assert ask("nbest", text="poli kalo", k=3, literal=True) == {"readings": wanted}


@pytest.mark.parametrize("times", [1, 100])
def test_detect(ask, times):
    texts = ["12\nkalimera, ti kaneis", "where is the station", "καλημέρα", ""] * times
    assert (
        ask("detect", texts=texts)["languages"] == ["typed", "foreign", "standard", "other"] * times
    )
    token = {"start": 0, "end": 8, "typed": "kalimera", "language": "typed"}
    line = {"language": "typed", "label": "Greeklish", "tokens": [token]}
    assert ask("detect", text="kalimera\n" * times) == {"lines": [line] * times}


def test_every_field_of_the_options_record_is_taken(ask):
    answer = ask("convert", texts=["kalimera"], **g2g_ngram.Options()._asdict())
    assert answer == {"outputs": ["Καλημέρα"]}


def test_a_word_of_a_line_too_long_to_trace_keeps_its_offsets(ask, greek):
    text = "to spiti einai megalo. " * 400
    at = text.index("spiti", 5000)
    answer = ask("explain", text=text, at=at + 1)
    [token] = answer["tokens"]
    assert (token["start"], token["end"], token["output"]) == (at, at + 5, "σπίτι")
    assert {x["start"] for x in token["candidates"]} == {at}
    assert answer["output"] == greek.convert(text)
    answer = ask("why-not", text=text, at=at, wanted="σπίτι")
    assert (answer["start"], answer["end"], answer["verdict"]) == (at, at + 5, "chosen")
    assert f"offset {10**5}" in ask("why-not", 400, text=text, at=10**5, wanted="α")["error"]


def test_literal(ask):
    assert ask("convert", text="kalimera?", literal=True)["lines"][0]["output"] == "καλημέρα?"


@pytest.mark.parametrize(
    ("option", "typed", "wanted"),
    [
        ({"capitals": "names"}, "pame athina", "πάμε Αθήνα"),
        ({"keep_punctuation": True}, "ti kaneis?", "Τι κάνεις?"),
        ({"keep_abbreviations": True}, "den thelo tpt", "Δεν θέλω τπτ"),
        ({"protect": ["ner."]}, "thelo nero", "Θέλω nero"),
    ],
)
def test_an_option_holds_for_its_own_request(ask, option, typed, wanted):
    assert ask("convert", text=typed, **option)["lines"][0]["output"] == wanted
    assert ask("convert", texts=[typed], **option)["outputs"] == [wanted]
    assert ask("nbest", text=typed, **option)["readings"][0]["text"] == wanted
    assert ask("explain", text=typed, **option)["output"] == wanted
    assert ask("convert", text=typed)["lines"][0]["output"] != wanted


def test_options_reach_why_not_and_changes(ask):
    question = {"text": "pame athina", "wanted": "πάμε"}
    assert ask("why-not", **question)["verdict"] == "case"
    assert ask("why-not", **question, capitals="names")["verdict"] == "chosen"
    pairs = [{"typed": "pame athina", "standards": ["πάμε Αθήνα"]}]
    assert ask("changes", pairs=pairs, capitals="names") != ask("changes", pairs=pairs)


@pytest.mark.parametrize("route", ["convert", "explain"])
def test_a_pattern_that_backtracks_without_end_is_refused(ask, route):
    refusal = ask(route, 400, text="a" * 100 + "!", protect=["(a|aa)+$"])
    assert "make it simpler" in refusal["error"]


def test_explain_gives_the_trace_or_one_token_of_it(ask, greek):
    whole = greek.explain("poli kalo").as_dict()
    assert ask("explain", text="poli kalo") == whole
    assert ask("explain", text="poli kalo", at=6)["tokens"] == whole["tokens"][1:]


def test_a_wide_search_finds_more_readings(ask):
    usual, wide = (ask("explain", text="poli kali", at=5, wide=wide) for wide in (False, True))
    assert len(wide["tokens"][0]["candidates"]) > len(usual["tokens"][0]["candidates"])


def test_rules_matrix_and_alignment_are_the_librarys(ask, greek):
    rules = plain(find_rules(greek, standard="θ"))
    assert ask("rules", standard="θ", limit=2) == {"total": len(rules), "rules": rules[:2]}
    assert ask("matrix") == plain(letter_matrix(greek))
    assert ask("align", typed="8elw", standard="θέλω") == plain(align_words(greek, "8elw", "θέλω"))


def test_edits_hold_for_their_own_request_only(ask):
    edits = {"words": [{"typed": "kalimera", "word": "γεια"}]}
    assert ask("convert", text="kalimera", edits=edits)["lines"][0]["output"] == "Γεια"
    assert ask("convert", text="kalimera")["lines"][0]["output"] == "Καλημέρα"


@pytest.mark.parametrize(
    "words",
    [
        [{"word": "ό,τι"}, {"word": "ζαβαρακατρανέμια"}],
        [{"word": "ό,τι"}, {"word": "ο,τιδήποτε"}],
        [{"typed": "source", "word": "target"}],
        [{"typed": "spiti"}, {"typed": "kalimera", "word": "γεια, φίλε"}, {"word": "Ζαβάρα"}],
    ],
)
def test_downloaded_edits_convert_as_the_service_did(ask, greek, tmp_path, words):
    rules = [{"typed": "qq", "standard": "θ"}, {"typed": "8", "standard": "θ", "probability": 0}]
    edits = {"words": words, "rules": rules}
    for name, text in ask("edits", edits=edits).items():
        (tmp_path / name).write_text(text, "utf-8")
    model = g2g_ngram.load(words=tmp_path / "words", rules=tmp_path / "rules")
    text = "kalimera qqelw 8elw spiti zavara oti zavarakatranemia"
    [line] = ask("convert", text=text, edits=edits)["lines"]
    assert model.convert(text) == line["output"] != greek.convert(text)
    assert [x[:2] for x in model.contents.edits.words] == [
        (x.get("word", x.get("typed")), x.get("typed", "")) for x in words
    ]


@pytest.mark.parametrize(
    ("route", "query", "cause"),
    [
        ("convert", {}, "text: Field required"),
        ("convert", {"text": "a" * 20_001}, "at most 20000 characters"),
        ("convert", {"text": "a", "litteral": True}, "litteral"),
        ("convert", {"text": "a", "capitals": "all"}, "capitals: Input should be"),
        ("convert", {"text": "a", "protect": ["("]}, "no regular expression"),
        ("convert", {"text": "a", "protect": ["(a{999}){999}"]}, "too many counted repeats"),
        ("convert", {"text": "a", "protect": ["(a{0000000000999}){999}"]}, "too many counted"),
        ("convert", {"text": "a", "protect": ["(?x)(a{ 999}){ 999}"]}, "without the flag x"),
        ("convert", {"text": "a", "protect": ["(?R)"]}, "no regular expression"),
        ("convert", {"text": "a", "protect": "a"}, "protect: Input should be a valid list"),
        ("convert", {"text": "a", "protect": ["a"] * 21}, "at most 20 items"),
        ("convert", {"text": "a", "texts": []}, "not both"),
        ("convert", {"texts": "a"}, "texts: Input should be a valid list"),
        ("convert", {"texts": ["a", None]}, "texts.1: Input should be a valid string"),
        ("convert", {"texts": [""] * 10_001}, "at most 10000 items"),
        ("detect", {"texts": ["a" * 20_000] * 26}, "520,000 characters in all"),
        ("convert", dict.fromkeys(map(str, range(65))), "at most 64 fields"),
        ("nbest", {"text": "a" * 1001}, "at most 1000 characters"),
        ("nbest", {"text": "a", "k": 101}, "k: Input should be less than or equal to 100"),
        ("explain", {"text": "a" * 2001}, "at most 2,000 characters are traced"),
        ("why-not", {"text": "a" * 2001, "wanted": "α"}, "at most 2,000 characters are traced"),
        ("changes", {"pairs": [{"typed": "a" * 20_000, "standards": ["α"]}] * 26}, "in all"),
        ("changes", {"pairs": [{"typed": "a", "standards": ["a" * 20_000] * 51}]}, "in all"),
        ("explain", {"text": "a\nb"}, "one line at a time"),
        ("rules", {"style": "gothic"}, "no style 'gothic'"),
        ("word", {"text": "a b", "at": 1}, "no word there"),
        ("picks", {"picks": [{"typed": "a"}] * 26}, "at most 25 items"),
        ("picks", {"picks": [{"typed": "a\nb", "text": "α"}]}, "one line at a time"),
        ("uses", {"text": "a"}, "give the typed letters"),
        ("uses", {"text": "a", "typed": "a", "standards": ["α" * 20_000] * 3}, "in all"),
        ("edits", {"edits": {"words": [{"typed": "a", "word": "12k"}]}}, "for a count"),
        ("align", {"typed": "", "standard": "α"}, "from 1 to"),
        ("changes", {"pairs": []}, "at least one line"),
        ("edits", {"edits": {"words": [{}]}}, "your word 1: a word needs a letter"),
        ("edits", {"edits": {"words": [{"typed": "a", "word": "=A1"}]}}, "cannot start with ="),
        ("edits", {"edits": {"rules": [{"typed": "a", "standard": "ж"}]}}, "your rule 1"),
    ],
)
def test_bad_requests_get_one_line(ask, route, query, cause):
    assert cause in ask(route, 400, **query)["error"]


@pytest.mark.parametrize(
    "body", [b"{", b"\xff", b'{"text": "\\ud800"}', b'{"\\ud800": 1}', b"[" * 50_000], ids=range(5)
)
def test_what_is_not_json_text(client, body):
    headers = {"Content-Type": "application/json"}
    response = client.post("/api/convert", content=body, headers=headers)
    assert (response.status_code, list(response.json())) == (400, ["error"])


def test_json_without_its_content_type_is_told_the_header(client):
    response = client.post("/api/convert", data={"text": "kalimera"})
    assert "Content-Type: application/json" in response.json()["error"]


def test_a_pair_file_as_a_spreadsheet_saves_it(client):
    clean = client.post("/api/pairs", content=PAIRS.encode()).json()
    assert clean["pairs"][1] == {"typed": "to spiti", "standards": ["Το σπίτι"], "line": 2}
    saved = PAIRS.replace("\t", ";").replace("\n", "\r\n").encode("cp1253")
    assert client.post("/api/pairs?name=a.csv&encoding=cp1253", content=saved).json() == clean


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("my.tsv", "a\tα\nb\n", "my.tsv, line 2: needs 2 columns"),
        ("my.tsv", "voda\tвода\n", "my.tsv: the standard text is in Cyrillic letters"),
        ("my.tsv", "", "my.tsv: holds 0 pairs"),
        ("my.tsv", "a\tα\n" * 5001, "my.tsv: holds 5,001 pairs"),
        ("my.tsv", "a\tα\r" * 50_001, "my.tsv: has over 50,000 lines"),
        ("my.tsv.gz", "", "my.tsv.gz: is compressed"),
    ],
    ids=["short row", "script", "empty", "too long", "too long to read", "compressed"],
)
def test_a_bad_pair_file_is_called_by_its_own_name(client, name, content, cause):
    response = client.post(f"/api/pairs?name={name}", content=content.encode())
    assert response.json()["error"].startswith(cause)


@pytest.mark.parametrize("encoding", ["none", "idna", "%00"])
def test_an_encoding_that_reads_no_file(client, encoding):
    assert client.post(f"/api/pairs?encoding={encoding}", content=PAIRS.encode()).status_code == 400


def test_each_edit_is_judged_alone(ask):
    sides = [("x", "χ"), ("a", "ж"), ("X", "Χ"), ("x", "ξ")]
    rules = [{"typed": typed, "standard": standard} for typed, standard in sides]
    words = [{"typed": "Spiti", "word": "οίκος"}, {"typed": "spiti"}, {"word": "σπίτι"}, {}]
    checked = ask("check-edits", edits={"words": words, "rules": rules})
    keys = {kind: [x["key"] for x in edits] for kind, edits in checked.items()}
    assert keys["rules"][0] == keys["rules"][2] != keys["rules"][3]
    assert keys["words"][0] == keys["words"][1] != keys["words"][2]
    assert [bool(x["problem"]) for x in checked["rules"]] == [False, True, False, False]
    assert checked["words"][3]["problem"] == "a word needs a letter"


def test_a_pair_file_is_text_to_a_spreadsheet_and_whole_to_training(ask, tmp_path):
    starts = ["=1+1 ", "@nikos ", "- ", "+30 ", '"', "# ", "a, b; ", '"a" ']
    rows = [(f"{start}ela", f"{start}έλα") for start in starts]
    pairs = [{"typed": x, "standards": [y]} for x, y in [*rows, ("a\tb", "α\tβ"), ("a", " ")]]
    text = ask("pair-file", pairs=pairs)["text"]
    cells = list(csv.reader(text.splitlines(), delimiter="\t"))
    assert [len(row) for row in cells] == [2] * (len(rows) + 2)
    assert not [cell for row in cells for cell in row if cell[0] in "=+-@"]
    (tmp_path / "pairs.tsv").write_text(text, "utf-8-sig")
    read = [(x.typed, *x.standards) for x in read_pairs(tmp_path / "pairs.tsv")]
    assert read == [*rows, ("a b", "α β")]


def test_uses_are_all_counted_and_follow_the_standard_text_that_is_given(ask):
    answer = ask("uses", text="spiti\n\nspiti", standards=[None, None, "σπήτι"], typed="i", limit=3)
    assert [(x["standard"], x["times"]) for x in answer["counts"]] == [("ι", 3), ("η", 1)]
    assert [x["line"] for x in answer["uses"]] == [1, 1, 3]


def test_the_matrix_takes_the_filters_of_rules(ask):
    edits = {"rules": [{"typed": "q", "standard": "θ"}]}
    assert ask("matrix", source="user", edits=edits)["probability"] == [[0.5]]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b" \n", "holds no text"), (b"PK\0\0 abc", "not plain text"), (b"a" * 500_001, "500,001")],
    ids=["empty", "binary", "long"],
)
def test_a_file_that_is_no_text_to_review(client, content, cause):
    assert cause in client.post("/api/text", content=content).json()["error"]
