"""Checks a model's arrays, and points the kernels at them."""

from libc.math cimport exp, log1p
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy

from ..schema cimport (
    ALPHABET, APOSTROPHE, COST_STEPS, EVEN_CAPITAL, MARKER_FORMS, MAX_CHUNK, MAX_CLITICS,
    MAX_LANGUAGES, MAX_PUNCTUATION, MAX_STYLES, NO_LETTER, RULE_STEPS, SPACE, STANDARD, CapitalRule,
    Form, LetterForms, Listing, Settings, Unit, WordRule,
)
from .arrays cimport Letter, exactly, items
from .hash_table cimport open_table
from .ngrams cimport open_ngrams
from .script cimport Char, ScriptTables, describe
from .trie cimport Arc, Trie, follow, target

from g2g_ngram.schema.layout import CAPITAL_STEP


cdef int USUAL_UNIT = 3 * RULE_STEPS


def key_of_context(uint32_t unit, bytes context):
    return context_key(unit, len(context), int.from_bytes(context, "little"))


def key_of_cue(uint32_t word, int place, uint32_t cue):
    return cue_key(word, place, cue)


cdef int open_lexicon(Lexicon* lexicon, arrays, str prefix) except -1:
    def array(name):
        return arrays[prefix + name]

    lexicon.trie.arcs = <const Arc*>items(array("trie"), sizeof(Arc), &lexicon.trie.size)
    lexicon.forms = <const Form*>items(array("forms"), sizeof(Form), &lexicon.form_count)
    open_table(&lexicon.word_rule_index, array("word-rule-index"))
    lexicon.word_rules = <const WordRule*>items(
        array("word-rules"), sizeof(WordRule), &lexicon.word_rule_count
    )
    lexicon.texts = <const Char*>items(array("word-rule-texts"), sizeof(Char), &lexicon.text_length)
    return 0


cdef int open_units(Model* model, arrays) except -1:
    cdef size_t index, at
    cdef const Unit* unit
    model.units = <const Unit*>items(arrays["units"], sizeof(Unit), &model.unit_count)
    model.unit_index = <const uint16_t*>exactly(arrays["unit-index"], 2, ALPHABET * ALPHABET + 1)
    model.apart_costs = <const uint8_t*>exactly(arrays["partings"], 1, ALPHABET * ALPHABET)
    open_table(&model.contexts, arrays["windows"])
    model.window_costs = <const uint16_t*>items(arrays["window-costs"], 2, &model.window_count)
    for index in range(ALPHABET * ALPHABET + 1):
        if model.unit_index[index] > model.unit_count:
            raise ValueError("the index of the rules points past them")
    for index in range(model.unit_count):
        unit = &model.units[index]
        if not 0 < max(unit.typed_length, unit.standard_length) <= MAX_CHUNK:
            raise ValueError("a rule has an impossible length")
        model.first_letters[unit.typed[0]] |= 1ULL << (unit.standard[0] & 63)
        for at in range(1, unit.typed_length):
            if unit.typed[at] == SPACE:
                model.takes_space[unit.typed[at - 1]] = True
    return 0


cdef int open_letters(Model* model, conventions) except -1:
    """Needs the characters, the letters' forms and the units."""
    cdef const Unit* unit
    cdef Letter letter, other
    cdef int index, mark
    for letter in conventions.vowels:
        model.is_vowel[letter] = True
    for letter, other in conventions.digraphs:
        model.digraphs[letter] |= 1ULL << (other & 63)
    for index in range(ALPHABET):
        model.is_standard[index] = index > APOSTROPHE and (
            describe(&model.script, model.letters[index].lower) & STANDARD != 0
        )
        for mark in range(1, 4):
            model.mark_of[model.letters[index].marked[mark]] = mark
    model.mark_of[NO_LETTER] = 0
    for letter, other in conventions.lookalikes:
        model.lookalikes[letter], model.is_telling[letter] = other, True
    for index in range(model.unit_count):
        unit = &model.units[index]
        if unit.typed_length == unit.standard_length == 1 and unit.cost < USUAL_UNIT and (
            model.lookalikes[unit.typed[0]] == unit.standard[0]
        ):
            model.is_telling[unit.typed[0]] = False
    return 0


cdef int open_clitics(Model* model, keys) except -1:
    """One that the lexicon lacks is passed over."""
    cdef const Trie* trie = &model.lexicons[0].trie
    cdef const Arc* arc
    cdef Clitic* clitic
    cdef Letter letter
    cdef bytes key
    for key in keys[:MAX_CLITICS]:
        arc = trie.arcs if trie.size and 0 < len(key) <= MAX_CHUNK else NULL
        for letter in key + bytes([NO_LETTER]):
            arc = follow(trie, target(arc), letter) if arc else NULL
        if arc:
            clitic = &model.clitics[model.clitic_count]
            clitic.form, clitic.length = form_at(model, 0, target(arc)), len(key)
            memcpy(clitic.letters, <const char*>key, len(key))
            model.clitic_count += 1
    return 0


cdef class ModelTables:
    def __cinit__(
        self, arrays, *, Settings settings, weights, style_priors, calibration, conventions
    ):
        cdef Model* model = &self.model
        cdef ScriptTables script = ScriptTables(
            arrays["characters"], arrays["compounds"], arrays["listed-entries"],
            conventions.drops_vowels,
        )
        cdef int index
        cdef double odds
        self.arrays = arrays = dict(arrays)
        model.script = script.script
        model.letters = <const LetterForms*>exactly(
            arrays["letters"], sizeof(LetterForms), ALPHABET
        )
        model.capital_rules = <const CapitalRule*>items(
            arrays["capital-rules"], sizeof(CapitalRule), &model.capital_rule_count
        )
        model.script.dead_keys = conventions.dead_keys
        model.script.question_key = conventions.question_key
        model.question_mark = conventions.question_mark
        for index, marks in enumerate(conventions.punctuation[:MAX_PUNCTUATION]):
            model.punctuation[index] = marks
            model.punctuation_count += 1
        model.laughter = conventions.laughter
        model.has_apostrophe_accent = conventions.has_apostrophe_accent
        model.stress_reach = conventions.stress_reach
        model.consonant_run = conventions.consonant_run
        open_units(model, arrays)
        open_letters(model, conventions)
        open_lexicon(&model.lexicons[0], arrays, "")
        open_lexicon(&model.lexicons[1], arrays, "listed-")
        if model.lexicons[0].form_count < MARKER_FORMS:
            raise ValueError("the lexicon has no forms")
        open_clitics(model, conventions.clitics)
        open_table(&model.endings, arrays["endings"])
        open_table(&model.name_endings, arrays["name-endings"])
        model.affixes.arcs = <const Arc*>items(arrays["affixes"], sizeof(Arc), &model.affixes.size)
        open_table(&model.cues, arrays["cues"])
        open_table(&model.foreign_words, arrays["foreign-words"])
        open_table(&model.other_words, arrays["other-words"])
        model.other_listings = <const Listing*>items(
            arrays["other-listings"], sizeof(Listing), &model.other_listing_count
        )
        for index, steps in enumerate(arrays["other-priors"][:MAX_LANGUAGES], 1):
            model.other_priors[index] = <float>steps / <float>COST_STEPS
            model.likeliest_other = max(model.likeliest_other, model.other_priors[index])
        open_ngrams(&model.words, arrays["words-entries"], arrays["words-links"])
        open_ngrams(&model.classes, arrays["classes-entries"], arrays["classes-links"])
        open_ngrams(&model.spelling, arrays["spelling-entries"], arrays["spelling-links"])
        open_ngrams(&model.foreign_spelling, arrays["foreign-entries"], arrays["foreign-links"])
        open_ngrams(&model.sequence, arrays["sequence-entries"], arrays["sequence-links"])
        model.class_costs = <const uint8_t*>items(arrays["class-costs"], 1, &model.class_count)

        model.settings = settings
        model.weights = weights
        model.calibration = calibration
        model.styles = len(style_priors)
        if model.styles > MAX_STYLES:
            raise ValueError(f"a model has at most {MAX_STYLES} styles")
        for index in range(model.styles):
            model.style_priors[index] = style_priors[index]
        for index in range(256):
            model.exp_steps[index] = exp(<double><int8_t>index / <double>COST_STEPS)
        for index in range(16):
            odds = (index - EVEN_CAPITAL) * <float>CAPITAL_STEP
            model.case_scores[0][index] = -log1p(exp(odds))
            model.case_scores[1][index] = -log1p(exp(-odds))
