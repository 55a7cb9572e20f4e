import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import Column
from g2g_ngram.files.formats.json.rewrite import convert_json
from g2g_ngram.files.text import split_keeping_ends

TELEGRAM = """{"name": "parea", "messages": [
 {"id": 1, "type": "message", "from": "maria", "text": "⟦a⟧"},
 {"id": 2, "type": "message", "text": [
   "⟦b⟧", {"type": "bold", "text": "⟦c ⟧"}, {"type": "mention", "text": "@d"},
   {"type": "text_link", "text": "⟦ e⟧", "href": "f"}, {"type": "pre", "text": "g", "language": "h"}
  ],
  "text_entities": [{"type": "plain", "text": "⟦i⟧"}, {"type": "code", "text": "j"}]}
]}"""


def test_only_the_field_changes(check_marked):
    lines = (
        '{"id":1.10, "in": {"text": "a"}, "te\\u0078t" : "⟦α ⟧\\"⟦b⟧\\"\\n\\/", "s": "\\u00e9"}\n'
        '\n{"text": null}\n{ }\n{"text": "\\u0391"}\n{"text": "⟦c⟧\\ud83d \\uD83D\\uDE00"}\n'
        '{"text": "NaN", "n": NaN}\n{"text": {"a": ["⟦b⟧", 1e5], "c": "⟦d⟧"}}'
    )
    check_marked("jsonl", lines, "text")
    check_marked("json", lines, "text")


@pytest.mark.parametrize(
    "path, document",
    [
        ("a.b", '[{"a": [[{"b": "⟦x⟧"}], {"c": "x"}], "a.b": "⟦x⟧", "b": "x"}]'),
        ("*.b", '{"1": {"b": "⟦x⟧", "c": "x"}, "2": {"b": "⟦x⟧"}}'),
        (".", '["⟦x⟧", {"key": "⟦x⟧"}]'),
    ],
)
def test_paths(check_marked, path, document):
    check_marked("json", document, path)


@pytest.mark.parametrize("entities", ["messages.text_entities", "messages.text_entities.text"])
def test_a_formatted_telegram_message_is_one_message(check_marked, heard, entities):
    check_marked("json", TELEGRAM, "messages.text", entities)
    export = TELEGRAM.replace("⟦", "").replace("⟧", "")
    assert heard("json", export, "messages.text") == ["a", "bc {x} e"]


def test_messenger_keeps_its_way_of_writing_utf8(rewritten):
    def export(*texts):
        name, *texts = (x.encode().decode("latin-1") for x in ("Μαρία", *texts))
        return json.dumps({"messages": [{"sender_name": name, "content": x} for x in texts]})

    def convert(texts):
        return [text.replace("ela", "έλα").replace("ρε", "ΡΕ") for text in texts]

    before, after = export("ela", "ela ρε 😀", "ναι"), export("έλα", "έλα ΡΕ 😀", "ναι")
    assert rewritten("json", before, "messages.content", convert=convert) == after
    # One such string among sound ones is a slip, and no way of writing.
    mixed = '["\\u00c3\\u00a9 %s", "\\u03b1"]'
    assert rewritten("json", mixed % "ela", ".", convert=convert) == mixed % "έλα"


def test_new_fields_follow_the_others(rewritten):
    columns = Column("b", "B"), Column("a", "A")
    assert rewritten("jsonl", '{"a": "x", "b": 7 }\n{"b": "nan"}', *columns) == (
        '{"a": "x", "b": 7, "B": 7, "A": "X" }\n{"b": "nan", "B": "nan"}'
    )
    indented = '{"a": {\n  "b": ["x"],\n  "c": 1%s\n}}'
    assert rewritten("json", indented % "", Column("a.b", "B")) == indented % ',\n  "B": ["X"]'


TEXTS = st.text('ab"\\/\n😀', max_size=3)
VALUES = st.recursive(
    st.none() | st.integers() | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=20,
)


@given(VALUES, st.sampled_from([None, 1]), st.booleans())
def test_the_result_is_that_of_converting_the_parsed_document(value, indent, by_line):
    def expected(value, path):
        if isinstance(value, list):
            return [expected(item, path) for item in value]
        if isinstance(value, dict):
            return {
                k: expected(v, path[1:]) if path[:1] in ("", k) else v for k, v in value.items()
            }
        return value.upper() if isinstance(value, str) and not path else value

    document = [{"a": {"b": "a"}}, value, {"a": value}]
    source, written = json.dumps(document, indent=indent), []
    blocks = split_keeping_ends(source) if by_line else [source]
    convert_json(blocks, written.append, lambda xs: [x.upper() for x in xs], [Column("a.b")])
    assert "".join(written) == json.dumps(expected(document, "ab"), indent=indent)


def test_one_long_line_is_written_in_parts(shout):
    source, written = json.dumps([{"text": "a", "b": "c"}] * 40_000), []
    convert_json([source], written.append, shout, [Column("text")])
    assert "".join(written) == source.replace('"a"', '"A"')
    assert max(map(len, written)) < len(source) / 2


def test_a_line_is_written_before_the_next_is_read(shout):
    written = []

    def lines():
        yield '{"text": "a"}\n'
        assert "".join(written) == '{"text": "A"}\n'

    convert_json(lines(), written.append, shout, [Column("text")])


@pytest.mark.parametrize(
    "line, message",
    [
        ('{"text": "a",}', "line 2: is not valid JSON"),
        ('{"text": "a"} x', "line 2: is not valid JSON"),
        ('{"text": "a"}\n{"b": [{"c": 1},], "text": "a"}', "line 3: is not valid JSON"),
        ('{"text": ["a\tb"]}', "line 2: is not valid JSON"),
        ('{"text": ["a",', "line 2: is not valid JSON, as it ends too soon"),
        ('{"a": ' + "[" * 100_000, "line 2: is too deeply nested"),
        ('{"text": "a", "new": 1}', "line 2: there is already a column 'new'"),
        ('{"text": [1]}\n{"text": ""}', "'text' holds no text"),
        ('{"a": [{"text": "a"}]}', "no column is named 'text'; found: 'id', 'a.text'"),
    ],
    ids=lambda value: value[:20],
)
def test_errors_name_the_cause(rewritten, line, message):
    with pytest.raises(InputError, match=message):
        rewritten("jsonl", '{"id": 1}\n' + line, Column("text", "new"))
