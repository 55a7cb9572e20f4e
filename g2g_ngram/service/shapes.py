"""The shapes of answers, for OpenAPI. Those of the library's records are derived from them."""

from dataclasses import is_dataclass
from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from pydantic import Field, create_model

from g2g_ngram.convert.result import Language, Reading, Result, Step, Token
from g2g_ngram.explain.queries.concordance import Use
from g2g_ngram.explain.queries.rule_evidence import FoundRule

# Where a record's `as_dict` departs from its fields.
NULLABLE = {(Step, "score")}
OPTIONAL = {(Token, "candidates"), (Token, "writing"), (Result, "styles")}
OMITTED = {(Result, "typed")}


class Refusal(NamedTuple):
    error: str


class Health(NamedTuple):
    status: Literal["ok"]
    version: str


class Outputs(NamedTuple):
    outputs: list[str]


class ConvertedLines(NamedTuple):
    lines: list[Result]


class Languages(NamedTuple):
    languages: list[Language]


class DetectedToken(NamedTuple):
    start: int
    end: int
    typed: str
    language: Language


class DetectedLine(NamedTuple):
    language: Language
    label: str
    tokens: list[DetectedToken]


class DetectedLines(NamedTuple):
    lines: list[DetectedLine]


class Readings(NamedTuple):
    readings: list[Reading]


class FoundRules(NamedTuple):
    total: int
    rules: list[FoundRule]


class CandidateLabels(NamedTuple):
    kind: str
    ngrams: list[str]


class ExplainedWord(NamedTuple):
    token: Token
    styles: dict[str, float]
    labels: list[CandidateLabels]


class WrittenPick(NamedTuple):
    word: str
    output: str


class WrittenPicks(NamedTuple):
    picks: list[WrittenPick]


class SpellingCount(NamedTuple):
    typed: str
    standard: str
    times: int


class FoundUses(NamedTuple):
    counts: list[SpellingCount]
    unaligned: int
    uses: list[Use]


class CheckedEdit(NamedTuple):
    key: str
    problem: str


class CheckedEdits(NamedTuple):
    words: list[CheckedEdit]
    rules: list[CheckedEdit]


class FileText(NamedTuple):
    text: str


class EditFiles(NamedTuple):
    words: str
    rules: str


class ReadPair(NamedTuple):
    typed: str
    standards: list[str]
    line: int


class ReadPairs(NamedTuple):
    pairs: list[ReadPair]


class OfferedOption(NamedTuple):
    name: str
    description: str
    kind: Literal["switch", "choice", "list"]
    choices: list[str]


class About(NamedTuple):
    fingerprint: str
    options: list[OfferedOption]
    limits: dict[str, int]
    names: dict[str, str]
    letters: str
    directions: dict[str, Literal["ltr", "rtl"]]
    styles: list[str]
    doubtful: float
    sample: str
    sample_pair: list[str]
    labels: dict[str, dict[str, str]]


def shape_of(hint: Any) -> Any:
    """The type with each record in it as a JSON object. Pydantic takes a named tuple for a list."""
    if is_dataclass(hint) or hasattr(hint, "_fields"):
        return _object_of(hint)
    origin, arguments = get_origin(hint), tuple(map(shape_of, get_args(hint)))
    if origin is UnionType:
        return reduce(or_, arguments)
    return origin[arguments] if origin else hint


@cache
def _object_of(record: Any) -> Any:
    fields: dict[str, Any] = {
        name: (
            shape_of(hint | None if (record, name) in NULLABLE else hint),
            Field(default_factory=hint) if (record, name) in OPTIONAL else ...,
        )
        for name, hint in get_type_hints(record).items()
        if (record, name) not in OMITTED
    }
    return create_model(record.__name__, **fields)
