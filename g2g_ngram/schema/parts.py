"""The parts of a score. A new one takes a row here, and the kernel code that computes its value."""

from typing import NamedTuple


class Kind(NamedTuple):
    """How the tuner treats a weight: how firmly it is held near its start, and within what."""

    firmness: float
    least: float = float("-inf")
    most: float = float("inf")


SCALE = Kind(12.0)  # of a log probability: near 1, and known well
POSITIVE = Kind(12.0, least=0)  # a scale that the search prunes by
EVENT = Kind(0.5)  # only a guess
COST = Kind(0.5, most=-0.5)  # of a step of the walk, which would take one that paid without end
FIXED = Kind(0.5, 1, 1)

# What a part's value depends on. The cache holds the sum of those that depend on the token alone.
TOKEN, LINE, CONTEXT = "the token", "the line", "the words before"


class Part(NamedTuple):
    name: str
    default: float
    """The weight that tuning starts from."""
    kind: Kind
    depends_on: str
    label: str
    meaning: str
    ambiguous: float | None = None
    """The default for a script in which a letter has dozens of readings, if it differs."""
    neutral: float = 0
    """The weight in a stored model that is older than the part."""
    is_typing: bool = False
    """Whether it belongs to P(typed | word), which `--rank likelihood` ranks by."""


PARTS = (
    Part(
        "rules",
        1.0,
        POSITIVE,
        TOKEN,
        "spelling rules",
        "Log P(typed | standard), by the longest rule that ends at each unit",
        ambiguous=0.3,
        is_typing=True,
    ),
    Part(
        "sequence",
        0.1,
        SCALE,
        TOKEN,
        "order of the units",
        "Log probability of each unit after those before it, by the same rules",
        ambiguous=0.4,
        is_typing=True,
    ),
    Part("units", 0.0, SCALE, TOKEN, "number of units", "The number of units that spell the word"),
    Part(
        "extra_letter",
        -8.0,
        COST,
        TOKEN,
        "typo: extra letter",
        "Typed letters that belong to no letter of the word",
        is_typing=True,
    ),
    Part(
        "missing_letter",
        -8.0,
        COST,
        TOKEN,
        "typo: missing letter",
        "Letters of the word that were not typed",
        is_typing=True,
    ),
    Part(
        "wrong_letter",
        -9.5,
        COST,
        TOKEN,
        "typo: wrong letter",
        "Letters typed in place of another",
        is_typing=True,
    ),
    Part(
        "swapped_letters",
        -7.5,
        COST,
        TOKEN,
        "typo: swapped letters",
        "Pairs of letters typed in the wrong order",
        is_typing=True,
    ),
    Part(
        "uncovered_letter",
        -5.0,
        COST,
        TOKEN,
        "letter without a rule",
        "Typed letters that no rule reads",
        is_typing=True,
    ),
    Part("stretch", -3.0, COST, TOKEN, "stretched letter", "Letters typed three or more times"),
    Part("doubling", -5.0, COST, TOKEN, "doubled letter", "Letters typed twice at a word's edge"),
    Part("split", -6.5, COST, TOKEN, "split into words", "Spaces added", is_typing=True),
    Part("elision", -2.0, COST, TOKEN, "split at an elision", "Spaces added after an apostrophe"),
    Part(
        "fused_word",
        -2.5,
        COST,
        TOKEN,
        "split at a small word",
        "Spaces added beside one of the recipe's `clitics`",
        is_typing=True,
    ),
    Part(
        "dropped_word",
        -4.0,
        COST,
        TOKEN,
        "small word left out",
        "1 for one of those that is added after the word",
        is_typing=True,
    ),
    Part("join", -7.0, COST, TOKEN, "joined across a space", "Spaces removed", is_typing=True),
    Part(
        "number_prefix",
        -5.0,
        COST,
        TOKEN,
        "number run into the word",
        "1 for a number with no space between it and a word: `10lepta`",
    ),
    Part(
        "wrong_mark",
        -8.0,
        COST,
        TOKEN,
        "accent typed elsewhere",
        "Typed accents that the word does not have",
        is_typing=True,
    ),
    Part(
        "lookalike",
        -0.1,
        EVENT,
        TOKEN,
        "letter read by its shape",
        "Typed letters that stand for the standard letter that they look like",
        is_typing=True,
    ),
    Part(
        "dropped_vowel",
        -0.5,
        COST,
        TOKEN,
        "first vowel dropped",
        "Letters at a word's start that an apostrophe stands for: `'ksera`",
        is_typing=True,
    ),
    Part(
        "word_rule",
        -0.5,
        EVENT,
        TOKEN,
        "whole-word rule",
        "1 for a learned rule for the whole word",
        is_typing=True,
    ),
    Part(
        "word_rule_probability",
        1.0,
        SCALE,
        TOKEN,
        "likelihood of the whole-word rule",
        "Log P(typed | word) of a whole-word rule or an abbreviation",
        is_typing=True,
    ),
    Part(
        "abbreviation",
        0.0,
        EVENT,
        TOKEN,
        "abbreviation",
        "1 for a word from the table of abbreviations",
    ),
    Part("listed", 4.0, EVENT, TOKEN, "in your word list", "1 for a word from `--words`"),
    Part(
        "frequency",
        0.0,
        SCALE,
        TOKEN,
        "word frequency",
        "Log probability of the word without context",
    ),
    Part(
        "rare",
        0.0,
        EVENT,
        TOKEN,
        "rare word",
        "1 for a word that the word model knows only by its ending",
    ),
    Part(
        "rarity",
        1.0,
        SCALE,
        TOKEN,
        "share among rare words",
        "Log probability of such a word among those with its ending",
        ambiguous=0.5,
    ),
    Part(
        "known_spelling",
        0.01,
        SCALE,
        TOKEN,
        "letter sequence",
        "Log probability of a lexicon word's letters. The Greek model leaves it out.",
        ambiguous=0.15,
    ),
    Part(
        "unknown",
        -2.0,
        EVENT,
        TOKEN,
        "not in the lexicon",
        "1 for a word that is spelt by rule",
        ambiguous=0.0,
    ),
    Part(
        "unknown_spelling",
        0.7,
        SCALE,
        TOKEN,
        "letter sequence of an unknown word",
        "Log probability of its letters",
        ambiguous=0.35,
    ),
    Part(
        "unknown_length",
        0.0,
        SCALE,
        TOKEN,
        "length of an unknown word",
        "The number of its letters",
    ),
    Part("unknown_name", -1.5, EVENT, TOKEN, "unknown name", "1 for such a word, read as a name"),
    Part(
        "built",
        -3.0,
        COST,
        TOKEN,
        "built from known parts",
        "The joints of an unknown word that is made of a prefix, a stem and an ending",
    ),
    Part(
        "pieces",
        0.8,
        SCALE,
        TOKEN,
        "likelihood of those parts",
        "Log probability of such a word's parts, which stands in for that of its letters",
    ),
    Part(
        "laughter",
        0.0,
        EVENT,
        TOKEN,
        "laughter",
        "1 for `xaxaxa` and the like, which takes no accent",
    ),
    Part(
        "foreign", 0.0, EVENT, TOKEN, "foreign word", "1 for a token that is kept as a foreign word"
    ),
    Part(
        "foreign_unlisted",
        -3.0,
        EVENT,
        TOKEN,
        "unknown foreign word",
        "1 if no list of foreign words has it",
    ),
    Part(
        "foreign_spelling",
        0.9,
        SCALE,
        TOKEN,
        "letter sequence of a foreign word",
        "Log probability of such a word's letters",
    ),
    Part(
        "foreign_length",
        0.0,
        SCALE,
        TOKEN,
        "length of a foreign word",
        "The number of such a word's letters",
    ),
    Part(
        "leaning",
        1.0,
        EVENT,
        TOKEN,
        "second accent before it",
        "1 for a word that gives the word before it a second accent",
    ),
    Part(
        "style",
        1.0,
        SCALE,
        LINE,
        "fit with the line's style",
        "How much likelier the rules are in the styles of the line's other words than overall",
    ),
    Part(
        "case",
        0.5,
        SCALE,
        LINE,
        "capitals as typed",
        "Log probability of the typed case, for this word in mid-sentence",
    ),
    Part(
        "foreign_case",
        0.0,
        EVENT,
        LINE,
        "capital on a foreign word",
        "1 for a foreign word with a capital in mid-sentence",
    ),
    Part(
        "foreign_name",
        -3.5,
        EVENT,
        LINE,
        "also a common name",
        "1 for a foreign word that also spells a common name of the language: `Christina`",
    ),
    Part(
        "foreign_company",
        4.0,
        EVENT,
        LINE,
        "foreign words around it",
        "The squared share of the words within three tokens that look foreign by themselves",
    ),
    Part(
        "lone_habit",
        -5.0,
        EVENT,
        LINE,
        "typed unlike the words around it",
        "1 for a word read by its typed accents or its shapes, if no word near it is",
    ),
    Part(
        "cues",
        0.4,
        SCALE,
        LINE,
        "cues in the sentence",
        "What the other words of the sentence add to the log odds of a contested word, such as "
        "ό,τι against ότι",
    ),
    Part(
        "copied_span",
        1.0,
        FIXED,
        LINE,
        "copied as a whole",
        "The score of [copying a span](copying.md) that could also be read as words",
        neutral=1.0,
    ),
    Part(
        "language_model",
        1.0,
        POSITIVE,
        CONTEXT,
        "likelihood after the words before",
        "Log probability of the word after the words before it",
        ambiguous=0.5,
    ),
    Part(
        "sentence_end",
        0.7,
        SCALE,
        CONTEXT,
        "end of the sentence",
        "Log probability of the sentence's end after the words before it",
    ),
    Part(
        "classes",
        0.2,
        SCALE,
        CONTEXT,
        "word classes",
        "How much likelier the word's class is here than anywhere. This carries agreement, such "
        "as -η against -οι.",
    ),
    Part(
        "classes_unseen",
        0.5,
        SCALE,
        CONTEXT,
        "word classes, where the words are new together",
        "The same, where the word model knows no n-gram",
    ),
    Part(
        "foreign_frequency",
        1.0,
        SCALE,
        CONTEXT,
        "frequency of the foreign word",
        "Log probability of a foreign word: as a loan after a standard word, or in running "
        "foreign text after a foreign one",
    ),
    Part(
        "foreign_run",
        1.0,
        EVENT,
        CONTEXT,
        "switch of language",
        "1 for a foreign word after another",
    ),
)
PART_NAMES = tuple(part.name for part in PARTS)
NEIGHBOURS = "neighbours"
"""The part that holds what a candidate costs or gains the rest of the line, beside the winner."""
