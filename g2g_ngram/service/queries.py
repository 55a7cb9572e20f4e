"""The bodies of requests. Checking one against its limits takes no work of the model."""

import ast
import inspect
from collections.abc import Iterable
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, create_model, model_validator

from g2g_ngram.convert.model import MAX_NBEST
from g2g_ngram.convert.options import Capitals, Options
from g2g_ngram.convert.ranking import Rank
from g2g_ngram.model.rules import ADDED_PROBABILITY
from g2g_ngram.service import limits
from g2g_ngram.service.patterns import timed_patterns

# So many take a few milliseconds at worst.
SLIGHT_CHARACTERS = 1_000

Text = Annotated[str, Field(max_length=limits.MAX_CHARACTERS)]
Short = Annotated[str, Field(max_length=limits.MAX_SHORT_CHARACTERS)]


class Effort(Enum):
    """What answering a request takes, which decides where it is done."""

    SLIGHT = auto()
    KERNEL = auto()
    """Time in proportion to the text, all without the GIL."""
    PYTHON = auto()
    """The GIL, for a time that the size of the request does not tell."""


def _at_most(items: int) -> Any:
    # Without `fail_fast`, a list of bad items would cost an error record for each.
    return Field(max_length=items, fail_fast=True)


def _check_total(name: str, texts: Iterable[str], most: int) -> None:
    if (total := sum(map(len, texts))) > most:
        raise ValueError(f"{name}: {total:,} characters in all; send at most {most:,} at a time")


class Strict(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True
    )

    @model_validator(mode="before")
    @classmethod
    def _has_few_fields(cls, given: object) -> object:
        if isinstance(given, bytes):
            raise ValueError("send JSON, with the header Content-Type: application/json")
        # Each unknown field would cost an error record.
        if isinstance(given, dict) and len(given) > limits.MAX_FIELDS:
            raise ValueError(f"an object has at most {limits.MAX_FIELDS} fields")
        return given


class WordEdit(Strict):
    word: Short = ""
    typed: Short = ""


class RuleEdit(Strict):
    typed: Short
    standard: Short
    before: Short = ""
    after: Short = ""
    probability: float = ADDED_PROBABILITY


class SentEdits(Strict):
    words: Annotated[tuple[WordEdit, ...], _at_most(limits.MAX_EDITS)] = ()
    rules: Annotated[tuple[RuleEdit, ...], _at_most(limits.MAX_EDITS)] = ()

    def __bool__(self) -> bool:
        return bool(self.words or self.rules)

    def __reduce__(self) -> tuple[Any, ...]:
        """The same edits come with every key press, and a helper need parse them only once."""
        return _parsed_edits, (self.model_dump_json(),)


@lru_cache(limits.EDITED_MODELS_KEPT)
def _parsed_edits(text: str) -> SentEdits:
    return SentEdits.model_validate_json(text)


class Query(Strict):
    edits: SentEdits = SentEdits()
    """Words and rules that hold for this request alone."""

    def effort(self) -> Effort:
        return Effort.PYTHON


def _record_fields() -> dict[str, Any]:
    """The fields of Options with their docstrings, which Python keeps only in the source."""
    hints, fields = get_type_hints(Options), {}
    [record] = ast.parse(inspect.getsource(Options)).body
    for field, below in pairwise([*ast.iter_child_nodes(record), None]):
        if isinstance(field, ast.AnnAssign):
            name = ast.unparse(field.target)
            text = ast.literal_eval(below.value) if isinstance(below, ast.Expr) else ""
            described = Field(Options._field_defaults[name], description=" ".join(text.split()))
            fields[name] = hints[name], described
    return fields


if TYPE_CHECKING:
    _RecordQuery = Query
else:
    _RecordQuery = create_model("_RecordQuery", __base__=Query, **_record_fields())


class OptionsQuery(_RecordQuery):
    """Has every field of the Options record. Those named here differ from it."""

    literal: bool = False
    """Keeps punctuation, abbreviations and capitals as they were typed."""
    capitals: Capitals | None = None
    """Where capitals are added. The default is `sentences`, or `typed` with `literal`."""
    protect: Annotated[tuple[Short, ...], _at_most(limits.MAX_PATTERNS)] = ()
    """Regular expressions. What one matches within a line is copied."""

    def options(self) -> Options:
        asked = {name: getattr(self, name) for name in (*Options._fields, "literal")}
        asked["protect"] = timed_patterns(self.protect)
        return Options.of(**asked)


class TextsQuery(OptionsQuery):
    """Has either `text` or `texts`."""

    model_config = ConfigDict(
        json_schema_extra={
            "oneOf": [
                {"required": ["text"], "properties": {"text": {"type": "string"}}},
                {"required": ["texts"], "properties": {"texts": {"type": "array"}}},
            ]
        }
    )
    effort_if_long: ClassVar[Effort]

    text: Text | None = None
    """Any number of lines."""
    texts: Annotated[list[Text], _at_most(limits.MAX_TEXTS)] | None = Field(
        None, description=f"At most {limits.MAX_BATCH_CHARACTERS:,} characters in all."
    )

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if self.text is None and self.texts is None:
            raise ValueError("text: Field required, or texts for a list")
        if self.text is not None and self.texts is not None:
            raise ValueError("give text or texts, not both")
        _check_total("texts", self.texts or (), limits.MAX_BATCH_CHARACTERS)
        return self

    def effort(self) -> Effort:
        if self.edits or self.protect:
            return Effort.PYTHON
        texts = self.texts or [self.text or ""]
        is_slight = len(texts) + sum(map(len, texts)) <= SLIGHT_CHARACTERS
        return Effort.SLIGHT if is_slight else self.effort_if_long


class ConvertQuery(TextsQuery):
    effort_if_long = Effort.KERNEL


class DetectQuery(TextsQuery):
    effort_if_long = Effort.PYTHON


class NbestQuery(OptionsQuery):
    text: str = Field(max_length=limits.MAX_NBEST_CHARACTERS)
    """One line."""
    k: int = Field(default=5, ge=1, le=MAX_NBEST)
    """The most readings to give."""
    rank: Rank = "combined"
    """By the whole score, by edit distance alone or by likelihood alone."""


class TraceQuery(OptionsQuery):
    text: Text = Field(
        description=f"One line; without `at`, up to {limits.MAX_TRACED_CHARACTERS:,} characters."
    )
    at: int | None = None
    """The offset of the token that is meant, in code points."""

    @model_validator(mode="after")
    def _is_traceable(self) -> Self:
        if self.at is None and len(self.text) > limits.MAX_TRACED_CHARACTERS:
            raise ValueError(
                f"text: at most {limits.MAX_TRACED_CHARACTERS:,} characters are traced; "
                "send less, or ask about one word with `at`"
            )
        return self

    def excerpt(self) -> tuple[int, str]:
        """As much of the text as may be traced, around `at`, after the offset of its start."""
        most = limits.MAX_TRACED_CHARACTERS
        # An offset outside the text stays as it is, for the error that names it.
        at = self.at if self.at and self.at < len(self.text) else 0
        start = max(min(at - most // 2, len(self.text) - most), 0)
        return start, self.text[start : start + most]


class ExplainQuery(TraceQuery):
    wide: bool = False
    """Traces a search that prunes little."""


class WhyNotQuery(TraceQuery):
    wanted: Short


class SentPick(Strict):
    before: str = Field(default="", max_length=limits.MAX_PICK_CONTEXT)
    typed: Short
    after: str = Field(default="", max_length=limits.MAX_PICK_CONTEXT)
    text: Short | None = None
    """What was picked, as it is written in this place."""
    word: Short | None = None
    """What was picked, in its dictionary form. With neither, the model picks."""


class PicksQuery(OptionsQuery):
    picks: Annotated[list[SentPick], _at_most(limits.MAX_PICKS)]


class UsesQuery(Query):
    text: Text
    """Any number of lines."""
    standards: Annotated[list[Text | None], _at_most(limits.MAX_CHARACTERS + 1)] = []
    """For each line, the standard text to align it with, or null for the model's own."""
    typed: Short | None = None
    standard: Short | None = None
    context: Short | None = None
    limit: int = Field(default=200, ge=0, le=limits.MAX_USES)

    @model_validator(mode="after")
    def _is_small(self) -> Self:
        _check_total("standards", filter(None, self.standards), 2 * limits.MAX_CHARACTERS)
        return self


class MatrixQuery(Query):
    style: Short | None = None
    source: Short | None = None
    min_count: int = 0


class RulesQuery(MatrixQuery):
    typed: Short | None = None
    standard: Short | None = None
    context: Short | None = None
    limit: int = Field(default=200, ge=0)


class AlignQuery(Query):
    typed: Short
    standard: Short


class SentPair(Strict):
    typed: Text
    standards: Annotated[tuple[Text, ...], _at_most(limits.MAX_STANDARDS)]
    line: int = 0


class PairsQuery(Query):
    pairs: Annotated[list[SentPair], _at_most(limits.MAX_PAIRS)]

    @model_validator(mode="after")
    def _is_small(self) -> Self:
        _check_total("pairs, typed", (x.typed for x in self.pairs), limits.MAX_BATCH_CHARACTERS)
        standards = (text for pair in self.pairs for text in pair.standards)
        _check_total("pairs, standards", standards, limits.MAX_STANDARD_CHARACTERS)
        return self


class ChangesQuery(PairsQuery, OptionsQuery):
    pass


class UploadQuery(Query):
    name: str
    encoding: str
    content: bytes
