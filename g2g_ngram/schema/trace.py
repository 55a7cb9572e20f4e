"""What the kernels record of a search: its named cases, and the records that carry them."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple, Self


class Named(IntEnum):
    """Members are numbered in order. `public` is their name in results, and `label` in views."""

    public: Any
    label: str

    def __new__(cls, public: str, label: str = "") -> Self:
        member = int.__new__(cls, len(cls.__members__))
        member._value_, member.public, member.label = int(member), public, label
        return member


class Source(Named):
    """Where a candidate comes from. The kernels rely on the order: from words to copies."""

    FROM_LEXICON = "lexicon", "in the lexicon"
    FROM_LISTED = "listed", "in your word list"
    FROM_SPELLING = "unknown", "unknown word, spelt by the rules"
    FROM_LAUGHTER = "laughter", "laughter"
    FROM_WORD_RULE = "word rule", "whole-word rule"
    FROM_LISTED_RULE = "listed", "in your word list"
    KEPT_FOREIGN = "foreign", "foreign word, kept as typed"
    KEPT_LISTED = "listed", "in your word list"
    COPIED = "copied", "copied"


class Operation(Named):
    """A step from typed letters to standard ones. Its label is the part that counts it."""

    APPLY_RULE = "rule", "rules"
    SKIP_EXTRA = "extra letter", "extra_letter"
    ADD_MISSING = "missing letter", "missing_letter"
    REPLACE_WRONG = "wrong letter", "wrong_letter"
    SWAP_NEXT = "swap", "swapped_letters"
    REPLACE_UNCOVERED = "uncovered letter", "uncovered_letter"
    REPEAT_MANY = "stretch", "stretch"
    REPEAT_ONCE = "stretch", "doubling"
    SPLIT_WORDS = "split", "split"
    SPLIT_ELIDED = "split", "elision"
    JOIN_TOKENS = "join", "join"
    TAKE_NUMBER = "number", "number_prefix"
    KEEP_QUOTE = "quote", "doubling"
    KEEP_LETTER = "standard letter", "units"
    READ_SHAPE = "lookalike", "lookalike"
    DROP_VOWEL = "dropped vowel", "dropped_vowel"
    JOIN_PIECES = "word part", "built"
    SPLIT_CLITIC = "split", "fused_word"
    ADD_CLITIC = "dropped word", "dropped_word"


class Language(Named):
    TYPED_LANGUAGE = "typed", "romanized"
    STANDARD_LANGUAGE = "standard", "standard script"
    FOREIGN_LANGUAGE = "foreign", "foreign"
    NO_LANGUAGE = "other", "no language"


class Writing(Named):
    """What the writer did to a token, beyond spelling it. A token has a bit for each."""

    TYPED_CAPITAL = "typed capital", "capital kept as typed"
    TYPED_CAPITALS = "typed capitals", "all capitals, as typed"
    SENTENCE_CAPITAL = "sentence capital", "capital at the start of a sentence"
    USUAL_CASE = "usual case", "written in its usual case"
    SECOND_STRESS = "second stress", "second accent before a clitic"
    QUESTION_SIGN = "question sign", "punctuation of the standard script"


class Group(Named):
    """The groups of candidates whose confidence is calibrated apart, in a manifest's order."""

    COMMON_WORD = "common"
    UNCOMMON_WORD = "rare"
    MENDED_WORD = "mended"
    UNKNOWN_WORD = "unknown"
    KEPT_WORD = "foreign"
    GIVEN_WORD = "given"


class Reason(Named):
    """Why text was copied. A pattern's reason is FIRST_PATTERN plus its row."""

    NO_REASON = ""
    PROTECTED = "protected text"
    OTHER_LANGUAGE = "a sentence in another language"
    FIRST_PATTERN = "a pattern"


class SpanRole(Named):
    """What a copied span is to the sentence around it."""

    AS_NOUN = "noun"
    AS_NUMBER = "number"
    AS_MARKUP = "markup"


class TracedStep(NamedTuple):
    operation: int
    typed_length: int
    standard_length: int
    window: int
    """The units, a word's edges among them, of the longest window that ends here."""
    context: int
    """The letters of `before` and `after` in a rule that took that window's place."""


class TracedCandidate(NamedTuple):
    text: str
    start: int
    end: int
    source: int
    reason: int
    probability: float
    score: float
    """Its own, after the best words before it, as the search added it up."""
    line_score: float
    """Of the best path through it."""
    values: Sequence[float]
    """Of each part, before weighting."""
    steps: Sequence[TracedStep]
    last_window: int
    """As a step's, for the word's end."""
    letters: bytes
    """Its folded standard letters, as codes."""
    history: Sequence[int]
    """The word model's symbols before it."""
    words: Sequence[tuple[int, int]]
    """Its own symbols, each with the order of the n-gram that scored it."""


class TracedToken(NamedTuple):
    start: int
    end: int
    output: str
    confidence: float
    language: int
    writing: int
    group: int
    """GIVEN_WORD if the model had no choice to make."""
    log_odds: float
    """Of the output, by the search alone."""
    candidates: Sequence[TracedCandidate]
    """The chosen one first; empty unless asked for."""
