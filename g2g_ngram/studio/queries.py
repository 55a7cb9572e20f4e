"""The bodies of requests, with their limits."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from g2g_ngram.convert.options import Capitals, OptionKeywords, Options
from g2g_ngram.model.rules import ADDED_PROBABILITY
from g2g_ngram.studio.patterns import timed_patterns

MAX_CHARACTERS = 20_000
MAX_EDITS = 1_000
MAX_PATTERNS = 20
MAX_PAIRS = 5_000

Text = Annotated[str, Field(max_length=MAX_CHARACTERS)]
Short = Annotated[str, Field(max_length=200)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class WordEdit(Strict):
    word: Short = ""
    typed: Short = ""


class RuleEdit(Strict):
    typed: Short
    standard: Short
    before: Short = ""
    after: Short = ""
    probability: float = ADDED_PROBABILITY


class PageEdits(Strict):
    words: tuple[WordEdit, ...] = Field(default=(), max_length=MAX_EDITS)
    rules: tuple[RuleEdit, ...] = Field(default=(), max_length=MAX_EDITS)


class Query(Strict):
    """The server keeps nothing, so each request brings the edits that it wants in force."""

    edits: PageEdits = PageEdits()


class OptionsQuery(Query):
    literal: bool = False
    capitals: Capitals | None = None
    keep_punctuation: bool = False
    keep_abbreviations: bool = False
    protect: tuple[Short, ...] = Field(default=(), max_length=MAX_PATTERNS)

    def options(self) -> Options:
        asked = self.model_dump(include=set(OptionKeywords.__annotations__))
        asked["protect"] = timed_patterns(self.protect)
        return Options.of(**asked)


class ConvertQuery(OptionsQuery):
    text: Text


class TokenQuery(ConvertQuery):
    at: int | None = None


class ExplainQuery(TokenQuery):
    wide: bool = False


class WhyNotQuery(TokenQuery):
    wanted: Short


class MatrixQuery(Query):
    style: Short | None = None


class RulesQuery(MatrixQuery):
    typed: Short | None = None
    standard: Short | None = None
    context: Short | None = None
    source: Short | None = None
    min_count: int = 0
    limit: int = Field(default=200, ge=0)


class AlignQuery(Query):
    typed: Short
    standard: Short


class SentPair(Strict):
    typed: Text
    standards: tuple[Text, ...]
    line: int = 0


class ChangesQuery(OptionsQuery):
    pairs: list[SentPair] = Field(max_length=MAX_PAIRS)
