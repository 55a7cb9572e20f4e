"""The sizes and flags of a stored model. Each whole number here is also a kernels' constant."""

import math

# Letter codes
NO_LETTER = 0
SPACE = 1
DIGITS = 2  # stands for a whole number inside a word, as in "3rd"
APOSTROPHE = 3
OUTSIDE = 255  # any letter that the alphabet lacks
ALPHABET = 256

# A character's entry is its letter code << 8 | traits | role. Its roles:
SYMBOL = 0
BLANK = 1
LETTER = 2
DIGIT = 3
ELISION_MARK = 4
STOP_MARK = 5
QUESTION_MARK = 6
PAUSE_MARK = 7
# Its traits:
UPPER = 8
LOWER = 16
TYPED = 32  # some rule reads this letter
STANDARD = 64  # a letter that only the standard script has
COMBINING = 128

# Limits
MAX_TYPED = 64  # letters; a longer word is copied
MAX_TEXT = 160  # letters of a candidate, with stretched ones written out
MAX_CHUNK = 4  # letters on one side of a unit
MAX_STYLES = 8
MAX_CONTEXT = 4  # letters around a unit in a rule with `before` or `after`
MAX_READINGS = 32
MAX_SPELLING_BEAM = 32
MAX_JOIN = 8
MAX_ENDING = 7
MAX_CLITICS = 8
MAX_PUNCTUATION = 8
MAX_AFFIX = 7
MIN_STEM = 4
MAX_LANGUAGES = 62  # beside the model's own
MAX_PATTERNS = 64

# Costs are negated natural logs, counted in steps. These are the steps to one whole.
COST_STEPS = 8  # of a cost that is kept in a byte
RULE_STEPS = 256
ENTRY_STEPS = 128  # of an n-gram
BACKOFF_STEPS = 16
CUE_STEPS = 16

# Rules
LONGER_CONTEXT = 0x10000  # in a context's value: there are rules with more of it
WINDOW_ZERO = 0x4000  # a window's cost may be negative; 0 marks an entry that has none
FORBIDDEN = 0xFFFF
NO_COST = 0xFFFE  # in place of a cost: a shorter rule holds

# N-gram models, each of which starts with the same three symbols
MAX_ORDER = 6
SYMBOL_SHIFT = 12
BACKOFF_ZERO = 200
UNKNOWN_SYMBOL = 0
START_SYMBOL = 1
END_SYMBOL = 2
FIRST_SYMBOL = 3

# The word model's symbols for what is no word of the language. The first forms are theirs.
MARKERS = ("<unk>", "<s>", "</s>", "<foreign>", "<number>", "<pause>", "<question>")
UNKNOWN_FORM = MARKERS.index("<unk>")
END_FORM = MARKERS.index("</s>")
FOREIGN_FORM = MARKERS.index("<foreign>")
NUMBER_FORM = MARKERS.index("<number>")
PAUSE_FORM = MARKERS.index("<pause>")
QUESTION_FORM = MARKERS.index("<question>")
MARKER_FORMS = len(MARKERS)

# A form's symbols
CLASS_SHIFT = 20
WORD_MASK = (1 << CLASS_SHIFT) - 1

# A form's flags. The low four bits give the log odds of a capital in mid-sentence, in steps.
CAPITAL_MASK = 15
CAPITAL_STEP = 0.6
EVEN_CAPITAL = 10
USUALLY_CAPITAL = 12
ACRONYM = 16
RARE_WORD = 32  # the word model knows only its ending
HOST = 64  # takes a second stress from a leaning word
LEANS = 128

# The first letter of a key in the trie of affixes
PREFIX_AFFIX = 1
ENDING_AFFIX = 2

# Cues are the words up to CUE_REACH to either side. From FAR_CUE on, only the side counts.
FAR_CUE = 3
CUE_REACH = 7

LAST_LANGUAGE = 128  # in a word's last listing

# In the table of the user's entries
PHRASE_START = 0  # some phrase goes on from here
WHOLE_ENTRY = 1


def byte_cost(probability: float) -> int:
    """A probability as a cost that fits a byte."""
    return min(255, round(-COST_STEPS * math.log(min(max(probability, 1e-30), 1))))
