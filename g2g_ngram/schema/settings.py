"""The settings of the search. A new one takes a row here, and the kernel code that reads it."""

from typing import NamedTuple

from g2g_ngram.schema.layout import MAX_JOIN, MAX_READINGS, MAX_SPELLING_BEAM


class Setting(NamedTuple):
    name: str
    default: float
    """For a recipe or a stored model that lacks it. An int makes the setting a whole number."""
    meaning: str
    limits: tuple[float, float] = (-1e6, 1e6)
    ambiguous: float | None = None
    """The default for a script in which a letter has dozens of readings, if it differs."""
    wide: float | None = None
    """The least value in `Model.widened`, and in the search for pruned candidates."""


SETTINGS = (
    Setting(
        "margin",
        10.0,
        "A token keeps the candidates that score within this of its best.",
        limits=(0, 100),
        wide=25.0,
    ),
    Setting(
        "readings", 12, "The most candidates that a token keeps.", limits=(1, MAX_READINGS), wide=32
    ),
    Setting(
        "link_margin",
        10.0,
        "Like `margin`, but applied once the line's style and the typed case are counted.",
        limits=(0, 100),
        wide=40.0,
    ),
    Setting(
        "beam",
        10.0,
        "The search keeps the paths through a line that score within this of the best.",
        limits=(0, 100),
        wide=40.0,
    ),
    Setting(
        "hypotheses", 12, "The most paths that it keeps at each token.", limits=(1, 256), wide=64
    ),
    Setting(
        "steps",
        20_000,
        "The most nodes of the trie that one walk explores.",
        limits=(1, 1_000_000),
        ambiguous=100,
        wide=200_000,
    ),
    Setting("edits", 1, "The most typos that are mended in a word.", limits=(0, 2)),
    Setting(
        "edit_threshold",
        14.0,
        "A token that is a known word is tried for typos only if that word costs more than this.",
    ),
    Setting(
        "edit_margin",
        3.0,
        "A candidate with a typo or an added space is kept if it scores within this of the best.",
    ),
    Setting("edit_limit", 100.0, "The most that such a candidate may cost."),
    Setting(
        "intact", 0, "This many letters at a word's start are never taken for wrong or missing."
    ),
    Setting(
        "lexicon_beam",
        0,
        "1 also searches the lexicon with the spelling beam, which finds words that the walk would "
        "run out of steps for where a letter has dozens of readings.",
        limits=(0, 1),
        ambiguous=1,
    ),
    Setting(
        "lexicon_walk",
        1,
        "0 leaves a token of plain letters to `lexicon_beam`, if that is on. Only the walk mends "
        "typos, splits and joins words, and builds them from parts. Your own word list is always "
        "walked.",
        limits=(0, 1),
        ambiguous=0,
        wide=1,
    ),
    Setting(
        "spelling_floor",
        0.0,
        "A token is spelt as an unknown word only if its best candidate costs more than this, "
        "plus `spelling_cost` for each letter.",
    ),
    Setting("spelling_cost", 1.0, "See `spelling_floor`.", ambiguous=0.5),
    Setting(
        "spelling_gain",
        0.0,
        "A token is not spelt either if its best word gains more from being in the lexicon than "
        "this times what its `rules` cost. 0 turns this off, as does a `known_spelling` of 0.",
        limits=(0, 100),
        ambiguous=1.5,
        wide=100.0,
    ),
    Setting(
        "spelling_beam",
        8,
        "The most spellings that are kept at each letter of an unknown word.",
        limits=(1, MAX_SPELLING_BEAM),
        ambiguous=12,
        wide=8,
    ),
    Setting(
        "spelling_margin",
        8.0,
        "Those spellings score within this of the best.",
        ambiguous=4.5,
        wide=8.0,
    ),
    Setting(
        "lexicon_breadth",
        1.0,
        "`lexicon_beam` searches with `spelling_beam` and `spelling_margin` times this.",
        limits=(0.1, 10),
        ambiguous=1.4,
    ),
    Setting(
        "forecast_share",
        0.6,
        "A unit is taken to cost at least this share of its [forecast](#the-spelling-beam).",
        limits=(0.01, 1),
        ambiguous=0.9,
    ),
    Setting(
        "spellings",
        6,
        "The most unknown words that are offered for a token.",
        limits=(1, MAX_SPELLING_BEAM),
        wide=6,
    ),
    Setting(
        "cache",
        40.0,
        "The most megabytes for remembering candidates. `--size` lowers it to half that size.",
        limits=(1, 40),
    ),
    Setting("join", 4, "The most tokens that may make one word.", limits=(1, MAX_JOIN)),
    Setting(
        "join_margin",
        0.0,
        "The larger this is, the more neighbouring tokens are tried as one word.",
        wide=10.0,
    ),
    Setting(
        "other_margin",
        9.0,
        "How much better a clause must score in another language, to stay as typed.",
    ),
    Setting("other_word_cost", 10.0, "The cost of a word that another language's list lacks."),
    Setting("other_letter_cost", 1.7, "What each letter of such a word adds."),
    Setting("other_word_gain", 7.0, "The most that such a word can count for the other language."),
)
