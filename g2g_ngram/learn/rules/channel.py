"""Everything that a model knows about how people type: rules, styles and whole-word rules."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from g2g_ngram.errors import InputError
from g2g_ngram.files.tables import Pair
from g2g_ngram.learn.arrays import Flags, Floats, keys_of, runs
from g2g_ngram.learn.data.inputs import Abbreviation
from g2g_ngram.learn.data.mapping import Mapping
from g2g_ngram.learn.data.recipe import Recipe
from g2g_ngram.learn.rules.alignment import Chunks, Costs, Paths, align, align_without, learn_costs
from g2g_ngram.learn.rules.rule_table import Evidence, RuleTable
from g2g_ngram.learn.rules.styles import learn_styles
from g2g_ngram.learn.rules.word_pairs import (
    WordPair,
    counted,
    evident_pairs,
    split_lines,
    warped_pairs,
)
from g2g_ngram.model.alphabet import APOSTROPHES, Alphabet
from g2g_ngram.model.rules import Rule
from g2g_ngram.model.word_rules import WordRule
from g2g_ngram.schema.layout import APOSTROPHE, MAX_CHUNK, MAX_TYPED, OUTSIDE
from g2g_ngram.schema.records import WordRuleKind

Words = tuple[str, str]

UNLISTED_IDENTITY = 0.3  # that a letter is typed as itself, if the mapping has other ways for it
LEAST_ALIGNED = 0.5
LEAST_SEQUENCES = 200
SIFTINGS = 2
WELL_KNOWN = 30  # words that show a letter's commonest spelling
# A letter that may go untyped is tried at every place of every word. Rare omissions pass as typos.
LEAST_OMISSION = 0.01
# A word is the same one however far it is stretched, and so is laughter.
REPEATS = re.compile(r"(..??)\1+")
ELIDED = bytes([APOSTROPHE])
UNSEEN_SIGHTINGS = 4.0  # of a word in the pairs, beyond those counted
# A pair is remembered whole if it is this much likelier than the rules make it.
IRREGULAR = 20.0
MOST_RULES_FOR_WORD = 4
SLIP_ODDS = 20


@dataclass
class Channel:
    rules: list[Rule]
    """Those of the units; `table` has the longer ones."""
    word_rules: list[WordRule]
    styles: dict[str, float]
    sources: list[str]
    table: RuleTable
    has_sequence: bool
    kept: Counter[str]
    """Typed words that the pairs leave as they are; `converted` has the others."""
    converted: Counter[str]
    summary: dict[str, Any]


def learn_channel(
    pairs: Sequence[Pair],
    mapping: Mapping,
    abbreviations: Sequence[Abbreviation],
    alphabet: Alphabet,
    words_in: Callable[[str], list[str]],
    recipe: Recipe,
    *,
    are_real: bool,
) -> Channel:
    by_style = _prior(mapping, alphabet)
    prior = {unit: sum(row) / len(row) for unit, row in by_style.items()}
    abbreviated = {abbreviation.typed for abbreviation in abbreviations}
    standard_letters, letters = set(alphabet.standard + "' "), set(alphabet.letters + APOSTROPHES)

    def teachers(counts: Counter[Words]) -> tuple[list[Words], list[Chunks]]:
        words = [
            (typed, standard)
            for (typed, standard), _ in counts.most_common()
            if standard_letters.issuperset(standard) and typed not in abbreviated
            if max(len(typed), len(standard)) <= MAX_TYPED and letters.issuperset(typed)
            if alphabet.same_script or typed != standard
        ]
        typed_keys = keys_of([typed for typed, _ in words], alphabet)
        standards = list(dict.fromkeys(standard for _, standard in words))
        keys = keys_of([standard.replace(" ", "") for standard in standards], alphabet)
        key_of = dict(zip(standards, keys, strict=True))
        return words, [(key, key_of[x]) for key, (_, x) in zip(typed_keys, words, strict=True)]

    lines = split_lines(pairs, words_in)
    word_pairs = list(evident_pairs(lines))
    counts = counted(word_pairs)
    words, chunks = teachers(counts)
    costs = learn_costs(chunks, prior, bool(mapping.weights), recipe.unwritten_letters)
    if warped := list(warped_pairs(lines, costs, alphabet)):
        word_pairs += warped
        counts = counted(word_pairs)
        words, chunks = teachers(counts)
        costs = learn_costs(chunks, prior, bool(mapping.weights), recipe.unwritten_letters)

    evidence = _evidence(word_pairs, words, [pair.source for pair in pairs], alphabet)
    times = np.array([counts[pair] for pair in words], float)
    paths = align(chunks, costs)
    # Dropping a unit cuts words anew, which may leave another without support.
    for _ in range(SIFTINGS):
        table = RuleTable(costs.units, paths, evidence, prior, alphabet)
        is_sound = _sound_units(table, costs, prior, recipe)
        if is_sound.all():
            break
        costs, paths = align_without(chunks, costs, paths, is_sound)
    if not (mapping.weights or alphabet.same_script):
        changed = sum(typed != standard and typed not in abbreviated for typed, standard in counts)
        _check_aligned(int(np.count_nonzero(paths.lengths)), changed)
    # A mapping knows no context, so any that its pairs show is chance.
    longest = max(recipe.window + 1, recipe.sequence_order) if are_real else 1
    table = RuleTable(costs.units, paths, evidence, prior, alphabet, longest, recipe.least_support)
    rules, probabilities = table.unit_rules(), table.probabilities

    shares: dict[str, float] = {}
    if names := mapping.styles:
        columns = np.array([by_style.get(unit, [0.0] * len(names)) for unit in costs.units]).T
        sightings = _by_message(word_pairs, words, paths)
        chunk_of = np.unique([standard.hex() for _, standard in costs.units], return_inverse=True)[
            1
        ]
        shares, styled = learn_styles(names, columns, probabilities, chunk_of, *sightings)
        for at, column in enumerate(styled.T.tolist()):
            rules[at] = rules[at]._replace(styles=tuple(float(f"{x:.4g}") for x in column))

    is_aligned = paths.lengths > 0
    has_sequence = bool(recipe.sequence_order and is_aligned.sum() >= LEAST_SEQUENCES)
    regular = np.where(is_aligned, np.exp(paths.totals(np.log(probabilities))), 0)
    kept, converted = Counter[str](), Counter[str]()
    for (typed, standard), count in counts.items():
        is_kept = typed == standard and not standard_letters.issuperset(standard)
        (kept if is_kept else converted)[typed] += count
    summary = {
        "made_by_mapping": not are_real,
        "word_pairs": int(times[is_aligned].sum()),
        "set_aside": int(times[~is_aligned].sum()),
        "foreign_or_abbreviated": counts.total() - sum(counts[pair] for pair in words),
        "units": len(costs.units),
        "rules": len(table),
    }
    word_rules = list(_word_rules(abbreviations, recipe.word_rules, counts, words, regular))
    return Channel(
        rules, word_rules, shares, list(evidence.times), table,
        has_sequence, kept, converted, summary | {"word_rules": len(word_rules)},
    )  # fmt: skip


def _check_aligned(aligned: int, changed: int) -> None:
    """Where the pairs are all that teaches the letters, a model needs a fair share of them."""
    if not aligned or aligned < LEAST_ALIGNED * changed:
        raise InputError(
            f"only {aligned:,} of {changed:,} different word pairs could be aligned letter by "
            f"letter: a standard letter is typed with at most {MAX_CHUNK} letters, the standard "
            "side is in one script, and words are parted by spaces; check that each line is "
            "typed TAB standard, or add a mapping"
        )


def _prior(mapping: Mapping, alphabet: Alphabet) -> dict[Chunks, list[float]]:
    by_style = mapping.probabilities(alphabet)
    width = max(len(mapping.styles), 1)
    if alphabet.same_script:
        mapped = {standard for _, standard in by_style}
        for letter in alphabet.fold(alphabet.standard):
            share = UNLISTED_IDENTITY if letter in mapped else 1
            by_style.setdefault((letter, letter), [share] * width)
    by_style.setdefault(("'", "'"), [0.5] * width)
    prior = {(alphabet.encode(t), alphabet.encode(s)): row for (t, s), row in by_style.items()}
    return {unit: row for unit, row in prior.items() if OUTSIDE not in b"".join(unit)}


def _evidence(
    word_pairs: list[WordPair], words: list[Words], source_of: list[str], alphabet: Alphabet
) -> Evidence:
    """`source_of` is by message."""
    places = {pair: place for place, pair in enumerate(words)}
    times = {source: [0.0] * (len(words) + 1) for source in dict.fromkeys(source_of)}
    for typed, standard, message, count in word_pairs:
        times[source_of[message]][places.get((typed, standard.lower()), -1)] += count
    numbers: dict[str, int] = {}
    number_of = {
        standard: numbers.setdefault(REPEATS.sub(r"\1", alphabet.fold(standard)), len(numbers))
        for standard in dict.fromkeys(standard for _, standard in words)
    }
    return Evidence(
        {source: np.array(counts[:-1]) for source, counts in times.items()},
        np.array([number_of[standard] for _, standard in words], int),
        [
            (" = " if " " in typed + standard else " ").join((typed, standard))
            for typed, standard in words
        ],
    )


def _sound_units(
    table: RuleTable, costs: Costs, prior: dict[Chunks, float], recipe: Recipe
) -> Flags:
    """Which units to keep: the mapping's, and those that are no slips of the labels.

    A spelling that few words show is taken for a slip once its standard letters are well known.
    """
    best: dict[bytes, int] = {}
    for (_, standard), words in zip(costs.units, table.support.tolist(), strict=True):
        best[standard] = max(best.get(standard, 0), words)
    well_known = [
        all(best.get(bytes([x]), 0) >= WELL_KNOWN for x in standard) for _, standard in costs.units
    ]
    is_sound: Flags = (table.support >= recipe.least_support) | ~np.array(well_known, bool)
    is_sound &= table.probabilities >= [
        max(recipe.least_probability, 0 if typed else LEAST_OMISSION) for typed, _ in costs.units
    ]
    # A word that the label elides was not typed with letters for the apostrophe.
    is_sound &= [
        not (APOSTROPHE in standard and typed.strip(ELIDED)) for typed, standard in costs.units
    ]
    return is_sound | [unit in prior for unit in costs.units]


def _by_message(word_pairs: list[WordPair], words: list[Words], paths: Paths) -> tuple[Any, Any]:
    """The message and the unit of each sighting. A line of one word shows no writer's style."""
    places = {pair: place for place, pair in enumerate(words)}
    sizes = Counter(pair.message for pair in word_pairs)
    found = [
        (pair.message, place)
        for pair in word_pairs
        if sizes[pair.message] > 2
        and (place := places.get((pair.typed, pair.standard.lower()))) is not None
    ]
    message, place = np.array(found, int).reshape(-1, 2).T
    run, step = runs(paths.lengths[place])
    starts = np.cumsum(paths.lengths) - paths.lengths
    return np.unique(message, return_inverse=True)[1][run], paths.units[starts[place][run] + step]


def _word_rules(
    abbreviations: Sequence[Abbreviation],
    most: int,
    counts: Counter[Words],
    words: list[Words],
    regular: Floats,
) -> Iterator[WordRule]:
    """The abbreviations, and the pairs that the rules alone would make too unlikely."""
    totals: Counter[str] = Counter()
    typed_totals: Counter[str] = Counter()
    for (typed, standard), count in counts.items():
        totals[standard] += count
        typed_totals[typed] += count

    def likelihood(typed: str, standard: str, given: float) -> float:
        return (counts[typed, standard] + given) / (totals[standard] + UNSEEN_SIGHTINGS)

    for typed, standard, literal in abbreviations:
        pair = typed, standard.lower()
        kind = WordRuleKind.SHORT_FORM
        yield WordRule(typed, standard, literal, kind, counts[pair], likelihood(*pair, 0.5))
    if not most:
        return
    probabilities = np.array([likelihood(*pair, -0.5) for pair in words])
    irregular = np.flatnonzero(probabilities > IRREGULAR * regular)
    # A long word is unlikely by any rules, so the oddest are those that are so letter for letter.
    oddness = np.log(probabilities / np.maximum(regular, 1e-30)) / [len(x) for _, x in words]
    oddest = irregular[np.argsort(-oddness[irregular], kind="stable")[:most]]
    made: Counter[str] = Counter()
    for at in sorted(oddest.tolist()):
        typed, standard = words[at]
        # A rare reading of a common typed word is a slip in the pairs.
        is_usual = SLIP_ODDS * counts[typed, standard] >= typed_totals[typed]
        if is_usual and made[typed] < MOST_RULES_FOR_WORD:
            made[typed] += 1
            times, probability = counts[typed, standard], float(probabilities[at])
            yield WordRule(typed, standard, standard, WordRuleKind.LEARNED, times, probability)
