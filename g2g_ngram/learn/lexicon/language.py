"""Everything that a model knows about the standard language: lexicon and language models."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from g2g_ngram.learn.arrays import Flags, Ints, byte_costs, letters_of, numbered, sums_by
from g2g_ngram.learn.data.recipe import Recipe
from g2g_ngram.learn.lexicon.affixes import learn_affixes
from g2g_ngram.learn.lexicon.census import Census
from g2g_ngram.learn.lexicon.endings import ending_table, ending_tokens
from g2g_ngram.learn.lexicon.forms import (
    Vocabulary,
    capital_steps,
    cased_words,
    compile_trie,
    distinct_forms,
    with_tokens,
    word_forms,
)
from g2g_ngram.learn.lexicon.imported_model import ImportedModel
from g2g_ngram.learn.lm import kneser_ney
from g2g_ngram.learn.lm.classes import learn_classes
from g2g_ngram.learn.lm.cues import compile_cues, cues_as_table, learn_cues
from g2g_ngram.learn.lm.pack import pack_ngrams
from g2g_ngram.learn.progress import Progress
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.model.folder import CUES, LEXICON, VOCABULARY
from g2g_ngram.model.lexicon import store_lexicon
from g2g_ngram.schema import layout
from g2g_ngram.schema.layout import MARKERS

LEAST_IN_VOCABULARY = 2  # sightings
LEAST_CLUSTERED = 12
WORDS_PER_CLASS = 2000  # of running text; a smaller corpus gets fewer classes
NAME_ODDS = 0.5
LEAST_NAMES = 2000
UNKNOWN_CAPITALS = 0.95, 0.03  # the chance of a capital on an unknown name, and on another word
MOST_SPELT = 300_000


@dataclass(frozen=True)
class LanguageModels:
    arrays: dict[str, bytes]
    files: dict[str, bytes]
    summary: dict[str, Any]
    borrowed: Mapping[str, float]
    """The corpora's foreign words, by how often they follow a word of the language."""


def learn_language(
    census: Census,
    imported: ImportedModel | None,
    alphabet: Alphabet,
    recipe: Recipe,
    progress: Progress,
) -> LanguageModels:
    is_known = imported.has_word if imported else census.counts >= LEAST_IN_VOCABULARY
    vocabulary = _choose_vocabulary(census, is_known, recipe.vocabulary)
    likeliest = len(MARKERS) + np.argsort(-census.probability[len(MARKERS) :], kind="stable")
    kept = np.union1d(
        likeliest[: recipe.words], np.flatnonzero(~vocabulary.is_rare)[len(MARKERS) :]
    )
    texts = [(vocabulary.token_of[text], weight) for text, weight in census.texts]
    with progress.step("Estimating the word model"):
        # Without running text, the lists are all that the model has.
        share = recipe.list_share if texts else 1
        if imported:
            words = imported.over(vocabulary.token_of, vocabulary.probability, recipe.ngrams)
        else:
            prior = vocabulary.probability, share
            size = len(vocabulary.tokens)
            words = kneser_ney.estimate(texts, size, recipe.order, recipe.ngrams, prior)
        arrays = pack_ngrams("words", words)
    with progress.step("Learning word classes"):
        classes, class_arrays = _class_model(census, vocabulary, texts, recipe)
    with progress.step("Compiling the lexicon"):
        arrays |= class_arrays | _lexicon(recipe, alphabet, census, kept, vocabulary, classes)
    with progress.step("Estimating the spelling model"):
        is_name = census.capital[likeliest] > NAME_ODDS
        spelt = np.append(likeliest[:MOST_SPELT], likeliest[MOST_SPELT:][is_name[MOST_SPELT:]][::8])
        keys = [census.keys[index] for index in spelt.tolist()]
        arrays |= spelling_model("spelling", keys, recipe.spelling_order, recipe.spelling_ngrams)
        arrays["affixes"] = learn_affixes([census.keys[x] for x in likeliest[~is_name].tolist()])
    files = {LEXICON: store_lexicon(cased_words(census, kept))}
    if recipe.contested and texts:
        with progress.step("Learning cues"):
            whole = np.concatenate([text for text, _ in texts])
            cues = learn_cues(whole, vocabulary.tokens, recipe.contested)
            arrays["cues"], files[CUES] = compile_cues(cues), cues_as_table(cues, vocabulary.tokens)
    summary = {
        "words": len(kept),
        "corpus_words": int(census.counts[len(MARKERS) :].sum()),
        "order": len(words.levels),
        "ngrams": [len(level.symbol) for level in words.levels],
        "classes": len(class_arrays["class-costs"]),
    }
    files[VOCABULARY] = vocabulary.stored()
    return LanguageModels(arrays, files, summary, census.borrowed)


def spelling_model(name: str, keys: list[bytes], order: int, most: int) -> dict[str, bytes]:
    texts = [(spelt_out(keys), 1)]
    return pack_ngrams(name, kneser_ney.estimate(texts, layout.FIRST_SYMBOL + 256, order, most))


def spelt_out(keys: list[bytes]) -> Ints:
    """Words as a text for a model of letters."""
    codes, lengths = letters_of(keys)
    return kneser_ney.sentences(codes + layout.FIRST_SYMBOL, lengths)


def _choose_vocabulary(census: Census, is_known: Flags, most: int) -> Vocabulary:
    size, markers = len(census.words), len(MARKERS)
    by_probability = markers + np.argsort(-census.probability[markers:], kind="stable")
    chosen = by_probability[is_known[by_probability]][:most]
    known = np.append(np.arange(markers), chosen)
    is_rare = np.ones(size, bool)
    is_rare[known] = False

    names = ending_tokens(census.words, census.capital > NAME_ODDS)
    used = sorted({names[index] for index in np.flatnonzero(is_rare).tolist()})
    numbers = {name: len(known) + index for index, name in enumerate(used)}
    ending_of = np.array([numbers.get(name, kneser_ney.UNKNOWN) for name in names], np.int32)
    token_of = ending_of.copy()
    token_of[known] = np.arange(len(known))
    tokens = [census.words[index] for index in known.tolist()] + used
    probability = sums_by(token_of, census.probability, len(tokens))
    return Vocabulary(tokens, token_of, ending_of, is_rare, probability)


def _class_model(
    census: Census, vocabulary: Vocabulary, texts: list[tuple[Ints, float]], recipe: Recipe
) -> tuple[Ints, dict[str, bytes]]:
    """Each token's class, and the n-gram model over classes."""
    size = len(vocabulary.tokens)
    count = min(recipe.classes, int(census.counts.sum()) // WORDS_PER_CLASS)
    if count < 4 * len(MARKERS):
        empty = pack_ngrams("classes", kneser_ney.estimate([], layout.FIRST_SYMBOL, 1))
        return np.zeros(size, np.int32), empty | {"class-costs": b""}
    # A word with few sightings has too few neighbours to go by, so it goes with its ending.
    seldom = ~vocabulary.is_rare & (census.counts < LEAST_CLUSTERED)
    seldom[: len(MARKERS)] = False
    proxy: Ints = np.arange(size)
    proxy[vocabulary.token_of[seldom]] = vocabulary.ending_of[seldom]
    distinct, proxy = numbered(proxy)
    whole = proxy[np.concatenate([text for text, _ in texts])]
    classes = learn_classes(whole, len(distinct), count)[proxy]
    class_texts = [(classes[text], weight) for text, weight in texts]
    model = kneser_ney.estimate(class_texts, count, recipe.class_order, recipe.class_ngrams)
    shares = np.sum([w * np.bincount(t, minlength=count) / len(t) for t, w in class_texts], axis=0)
    costs = byte_costs(np.maximum(shares / shares.sum(), model.levels[0].probability / 100))
    return classes, pack_ngrams("classes", model) | {"class-costs": costs.tobytes()}


def _lexicon(
    recipe: Recipe,
    alphabet: Alphabet,
    census: Census,
    kept: Ints,
    vocabulary: Vocabulary,
    classes: Ints,
) -> dict[str, bytes]:
    """The `kept` words' trie and forms, and the forms by ending for all other words."""
    markers = len(MARKERS)
    forms = word_forms(census, vocabulary, classes, alphabet, recipe.orthography)
    leans = forms["flags"] & layout.LEANS > 0
    by_ending = with_tokens(forms, vocabulary.ending_of, vocabulary.probability, classes)
    by_ending["rarity"] = 0
    teaches = np.flatnonzero(~census.acronym & ~leans)
    teaches = teaches[teaches >= markers]
    is_name = census.capital > NAME_ODDS
    # With enough names to learn from, an unknown word is read both as a name and as none.
    has_names = np.count_nonzero(is_name[teaches]) >= LEAST_NAMES
    by_ending["flags"] = layout.RARE_WORD | (
        capital_steps(np.where(is_name, *UNKNOWN_CAPITALS))
        if has_names
        else np.where(is_name, layout.USUALLY_CAPITAL, layout.EVEN_CAPITAL)
    )
    order = np.array(sorted(kept.tolist(), key=census.keys.__getitem__), int)
    distinct, index = distinct_forms(np.concatenate([forms[order], by_ending[teaches]]))
    index = index + markers
    table = np.concatenate([forms[:markers], distinct])
    keys = [census.keys[at] for at in order.tolist()]
    arrays = {"trie": compile_trie(keys, index[: len(order)], table), "forms": table.tobytes()}
    as_name = is_name[teaches] & has_names
    for name, chosen in (("endings", ~as_name), ("name-endings", as_name)):
        if chosen.any() or name == "endings":
            keys = [census.keys[at] for at in teaches[chosen].tolist()]
            most = recipe.spelling_ngrams // 4
            arrays[name] = ending_table(keys, index[len(order) :][chosen], most)
    return arrays
