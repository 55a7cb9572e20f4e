"""The sizes, flags and record layouts that Python shares with the kernels (core/model.pxd)."""

import math
from struct import Struct

from g2g_ngram.core.model import LAYOUT

SPACE, DIGITS, APOSTROPHE, OUTSIDE = 1, 2, 3, 255
FIRST_SYMBOL = 3  # of an n-gram model, after unknown, start and end

MAX_CHUNK = LAYOUT["max_chunk"]
MAX_STYLES = LAYOUT["max_styles"]
MAX_ENDING = LAYOUT["max_ending"]
COST_STEPS = LAYOUT["cost_steps"]
RULE_STEPS = LAYOUT["rule_steps"]
LONGER_WINDOW = LAYOUT["longer_window"]
FORBIDDEN = LAYOUT["forbidden"]
CLASS_SHIFT = LAYOUT["class_shift"]
EVEN_CAPITAL = LAYOUT["even_capital"]
USUALLY_CAPITAL = LAYOUT["usually_capital"]
CAPITAL_MASK = LAYOUT["capital_mask"]
ACRONYM = LAYOUT["acronym"]
RARE_WORD = LAYOUT["rare_word"]
HOST = LAYOUT["host"]
LEANS = LAYOUT["leans"]
DOUBTS = LAYOUT["doubts"]
MAX_LANGUAGES = LAYOUT["max_languages"]
LAST_LANGUAGE = LAYOUT["last_language"]

LETTER_FORMS = Struct("<3I6B2x")
CAPITAL_RULE = Struct("<3BxI")
FORM = Struct("<2I3Bb")
UNIT = Struct(f"<{MAX_CHUNK}s{MAX_CHUNK}s2B3H{MAX_STYLES}b")
WORD_RULE = Struct("<I4BI")


def byte_cost(probability: float) -> int:
    """A probability as a cost that fits a byte."""
    return min(255, round(-COST_STEPS * math.log(min(max(probability, 1e-30), 1))))
