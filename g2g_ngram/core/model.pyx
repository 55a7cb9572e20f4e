"""Checks a model's arrays and settings, and points the kernels at them."""

from libc.math cimport exp, log1p

from .arrays cimport COST_STEPS, SPACE, exactly, items
from .ngrams cimport open_ngrams
from .script cimport ScriptTables
from .table cimport open_table
from .trie cimport Arc

cdef float CAPITAL_STEP = 0.6

LAYOUT = {
    "max_chunk": MAX_CHUNK,
    "max_styles": MAX_STYLES,
    "max_window": MAX_WINDOW,
    "max_ending": MAX_ENDING,
    "cost_steps": COST_STEPS,
    "rule_steps": RULE_STEPS,
    "longer_window": LONGER_WINDOW,
    "forbidden": FORBIDDEN,
    "class_shift": CLASS_SHIFT,
    "even_capital": EVEN_CAPITAL,
    "usually_capital": USUALLY_CAPITAL,
    "capital_mask": CAPITAL_MASK,
    "acronym": ACRONYM,
    "rare_word": RARE_WORD,
    "host": HOST,
    "leans": LEANS,
    "doubts": DOUBTS,
    "max_languages": MAX_LANGUAGES,
    "last_language": LAST_LANGUAGE,
}
CAPITAL_ODDS_STEP = CAPITAL_STEP


def key_of_window(uint32_t unit, bytes context):
    return window_key(unit, len(context), int.from_bytes(context, "little"))


cdef int open_lexicon(Lexicon* lexicon, arrays, str prefix) except -1:
    def array(name):
        return arrays.get(prefix + name, b"")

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
    model.partings = <const uint8_t*>exactly(arrays["partings"], 1, ALPHABET * ALPHABET)
    open_table(&model.windows, arrays["windows"])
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


cdef int check_settings(const Settings* settings) except -1:
    for name, value, least, most in (
        ("readings", settings.readings, 1, MAX_READINGS),
        ("hypotheses", settings.hypotheses, 1, 256),
        ("edits", settings.edits, 0, 2),
        ("spelling_beam", settings.spelling_beam, 1, MAX_SPELLING_BEAM),
        ("spellings", settings.spellings, 1, MAX_SPELLING_BEAM),
        ("join", settings.join, 1, MAX_JOIN),
        ("steps", settings.steps, 1, 1_000_000),
        ("margin", settings.margin, 0, 100),
        ("link_margin", settings.link_margin, 0, 100),
        ("beam", settings.beam, 0, 100),
    ):
        if not least <= value <= most:
            raise ValueError(f"the search setting {name} must be between {least} and {most}")
    return 0


cdef class ModelTables:
    def __cinit__(
        self, arrays, *, Settings settings, weights, style_priors, calibration,
        Char question_mark, Letter laughter,
    ):
        cdef Model* model = &self.model
        cdef ScriptTables script = ScriptTables(
            arrays["characters"], arrays["compounds"], arrays.get("listed-entries", b"")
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
        model.question_mark = question_mark
        model.laughter = laughter
        open_units(model, arrays)
        open_lexicon(&model.lexicons[0], arrays, "")
        open_lexicon(&model.lexicons[1], arrays, "listed-")
        if model.lexicons[0].form_count < MARKER_FORMS:
            raise ValueError("the lexicon has no forms")
        open_table(&model.endings, arrays["endings"])
        open_table(&model.foreign_words, arrays["foreign-words"])
        open_table(&model.other_words, arrays.get("other-words", b""))
        model.other_listings = <const Listing*>items(
            arrays.get("other-listings", b""), sizeof(Listing), &model.other_listing_count
        )
        for index, steps in enumerate(arrays.get("other-priors", b"")[:MAX_LANGUAGES], 1):
            model.other_priors[index] = <float>steps / <float>COST_STEPS
            model.likeliest_other = max(model.likeliest_other, model.other_priors[index])
        open_ngrams(&model.words, arrays["words-entries"], arrays["words-links"])
        open_ngrams(&model.classes, arrays["classes-entries"], arrays["classes-links"])
        open_ngrams(&model.spelling, arrays["spelling-entries"], arrays["spelling-links"])
        open_ngrams(&model.foreign_spelling, arrays["foreign-entries"], arrays["foreign-links"])
        open_ngrams(&model.sequence, arrays["sequence-entries"], arrays["sequence-links"])
        model.class_costs = <const uint8_t*>items(arrays["class-costs"], 1, &model.class_count)

        check_settings(&settings)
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
            odds = (index - EVEN_CAPITAL) * CAPITAL_STEP
            model.case_scores[0][index] = -log1p(exp(odds))
            model.case_scores[1][index] = -log1p(exp(-odds))
