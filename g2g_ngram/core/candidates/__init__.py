"""One token's candidates: found over the lexicon or spelt by rule, scored and cached."""
