import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.files.columns import Column
from g2g_ngram.files.formats.json_lines import convert_json_lines

TEXT = [Column("text")]


def convert(text, convert_many, columns=TEXT):
    return "".join(convert_json_lines([text], convert_many, columns))


def test_only_the_field_changes(shout):
    template = (
        '{"id":1.10, "in": {"text": "a"}, "te\\u0078t" : "%s", "s": "\\u00e9"}\r\n'
        '\n{"text": null}\n{ }\n{"text": "\\u0391"}\n{"text": "%s\\ud83d"}'
    )
    assert convert(template % ('α \\"b\\"\\n', "c"), shout) == template % ('Α \\"B\\"\\n', "C")


def test_new_fields_follow_the_others(shout):
    columns = [Column("b", "B"), Column("a", "A")]
    assert convert('{"a": "x", "b": 7 }\n{"b": "nan"}', shout, columns) == (
        '{"a": "x", "b": 7, "B": 7, "A": "X" }\n{"b": "nan", "B": "nan"}'
    )


@pytest.mark.parametrize(
    "line, message",
    [
        ('{"text": "a",}', "line 2: is not valid JSON"),
        ('{"text": "a"} x', "line 2: is not valid JSON"),
        ('["text"]', "line 2: is not a JSON object"),
        ('{"a": ' + "[" * 100_000, "line 2: is too large or too deeply nested"),
        ('{"text": "a", "new": 1}', "line 2: there is already a column 'new'"),
        ('{"text": ["a"]}\n{"text": {"a": "b"}}\n{"text": ""}', "'text' holds no text"),
        ('{"body": "a"}', "no column is named 'text'; found: 'id'"),
    ],
    ids=lambda value: value[:20],
)
def test_errors_name_the_cause(shout, line, message):
    with pytest.raises(InputError, match=message):
        convert('{"id": 1}\n' + line, shout, [Column("text", "new")])
