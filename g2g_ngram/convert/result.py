"""What converting a line gives. Text, JSON and HTML are views of these records."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from g2g_ngram.schema.trace import TracedToken

Language = Literal["typed", "standard", "foreign", "other"]
"""Greeklish, Greek, English or the like, and what has no language (numbers, URLs, emoticons)."""

Source = Literal["lexicon", "word rule", "listed", "unknown", "laughter", "foreign", "copied"]
Operation = Literal[
    "rule",
    "extra letter",
    "missing letter",
    "wrong letter",
    "swap",
    "uncovered letter",
    "stretch",
    "split",
    "join",
    "number",
    "quote",
    "standard letter",
    "lookalike",
    "dropped vowel",
    "word part",
    "dropped word",
    "word end",
]


@dataclass(slots=True)
class Step:
    """One aligned piece of a candidate: a unit with the rule that fired, or a mended typo.

    From `probability` to `words`, the fields are those of the rule.
    """

    typed: str
    standard: str
    operation: Operation
    probability: float | None = None
    before: str = ""
    after: str = ""
    count: int = 0
    examples: tuple[str, ...] = ()
    origin: str = ""
    window: tuple[tuple[str, str], ...] = ()
    """Its (typed, standard) units, of which this step's is the last; empty for this unit alone."""
    words: int = 0
    score: float = 0
    sequence: float = 0
    """The step's shares of the parts `rules` and `sequence`, before their weights."""
    apart: str = ""
    """Two standard letters that are usually one unit, if `score` includes typing them apart."""

    def as_dict(self) -> dict[str, Any]:
        return {
            "typed": self.typed,
            "standard": self.standard,
            "operation": self.operation,
            "probability": self.probability,
            "before": self.before,
            "after": self.after,
            "count": self.count,
            "examples": list(self.examples),
            "origin": self.origin,
            "window": [list(unit) for unit in self.window],
            "words": self.words,
            "score": self.score if self.score > -math.inf else None,  # JSON has no infinity
            "sequence": self.sequence,
            "apart": self.apart,
        }


@dataclass(frozen=True, slots=True)
class Ngram:
    """The longest n-gram that the language model knew for a word, and the words it gave up."""

    words: tuple[str, ...]
    backed_off: int


@dataclass(slots=True)
class Candidate:
    """One reading of a token. `parts` are weighted log probabilities that sum to `score`."""

    text: str
    score: float
    probability: float
    parts: dict[str, float]
    source: Source
    rules: tuple[Step, ...]
    ngrams: tuple[Ngram, ...]
    start: int
    end: int
    origin: str = ""
    reason: str = ""
    """What copied text is taken for, such as "a link"."""
    pruned: bool = False
    """Whether converting drops it before the end of its search. Its probability is then 0."""

    @property
    def is_plain_word(self) -> bool:
        """Whether it is a known word that the rules spell, with nothing mended."""
        return self.source in ("lexicon", "listed", "word rule") and all(
            step.operation in ("rule", "word end", "standard letter", "lookalike")
            for step in self.rules
        )

    def as_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "score": self.score,
            "probability": self.probability,
            "parts": dict(self.parts),
            "source": self.source,
            "rules": [step.as_dict() for step in self.rules],
            "ngrams": [{"words": list(x.words), "backed_off": x.backed_off} for x in self.ngrams],
            "start": self.start,
            "end": self.end,
            "origin": self.origin,
            "reason": self.reason,
            "pruned": self.pruned,
        }


@dataclass(slots=True)
class Token:
    """`typed` is `line[start:end]`; `confidence` is the probability that `output` is right."""

    start: int
    end: int
    typed: str
    output: str
    confidence: float
    language: Language
    candidates: tuple[Candidate, ...] = ()
    writing: tuple[str, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        fields = {
            "start": self.start,
            "end": self.end,
            "typed": self.typed,
            "output": self.output,
            "confidence": self.confidence,
            "language": self.language,
        }
        if self.candidates:
            fields["candidates"] = [candidate.as_dict() for candidate in self.candidates]
            fields["writing"] = list(self.writing)
        return fields


@dataclass(frozen=True, slots=True)
class Reading:
    """One whole output for a line, in an n-best list."""

    text: str
    score: float
    pruned: bool = False
    """Whether converting drops it before the end of its search."""


class Outline(NamedTuple):
    """What a Result is made from, as the kernel gives it: for counting over many lines."""

    output: str
    tokens: "list[TracedToken]"
    styles: list[float]


class Spelling(NamedTuple):
    """One way to type a standard text. The probabilities of all its ways sum to 1."""

    text: str
    probability: float


@dataclass(slots=True)
class Result:
    """One line. Tokens cover everything but white space, in order and without overlap."""

    typed: str
    output: str
    tokens: list[Token]
    styles: dict[str, float] = field(default_factory=dict)

    @property
    def language(self) -> Language:
        """The language of most of the line's words, where typed ones count double.

        People who type their own language borrow foreign words freely; the reverse is rare.
        """
        votes = Counter(token.language for token in self.tokens)
        votes["typed"] *= 2
        votes["other"] = 0
        order: tuple[Language, ...] = ("other", "typed", "standard", "foreign")
        return max(order, key=votes.__getitem__)

    def as_dict(self) -> dict[str, Any]:
        """The result as plain values for JSON, with the trace if it has one."""
        tokens = [token.as_dict() for token in self.tokens]
        if any(token.candidates for token in self.tokens):
            return {"output": self.output, "tokens": tokens, "styles": dict(self.styles)}
        return {"output": self.output, "tokens": tokens}

    def _repr_html_(self) -> str:
        """For Jupyter. Imported only now, as few programs draw a result."""
        from g2g_ngram.display.trace import trace_report

        return trace_report(self, folded=True)._repr_html_()
