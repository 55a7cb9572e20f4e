"""Where tuning starts, and how wide the search is unless a recipe says otherwise."""

from g2g_ngram.model.tables import OTHER_LANGUAGES

# A plain noisy channel: probabilities at face value, and a guess at the odds of each event.
WEIGHTS: dict[str, float] = {
    "rules": 1.0,
    "sequence": 0.3,
    "extra_letter": -8.0,
    "missing_letter": -8.0,
    "wrong_letter": -9.5,
    "swapped_letters": -7.5,
    "uncovered_letter": -5.0,
    "stretch": -3.0,
    "doubling": -5.0,
    "split": -6.5,
    "elision": -2.0,
    "join": -7.0,
    "number_prefix": -5.0,
    "word_rule": -0.5,
    "word_rule_probability": 1.0,
    "abbreviation": 0.0,
    "listed": 4.0,
    "frequency": 0.0,
    "rare": 0.0,
    "rarity": 1.0,
    "known_spelling": 0.01,
    "unknown": -2.0,
    "unknown_spelling": 0.7,
    "unknown_length": 0.0,
    "laughter": 0.0,
    "foreign": 0.0,
    "foreign_unlisted": -3.0,
    "foreign_spelling": 0.9,
    "foreign_length": 0.0,
    "foreign_short": 0.0,
    "leaning": 1.0,
    "style": 1.0,
    "case": 0.5,
    "unknown_case": 0.0,
    "foreign_case": 0.0,
    "foreign_company": 4.0,
    "mood": 0.7,
    "copied_span": 1.0,
    "language_model": 1.0,
    "sentence_end": 0.7,
    "classes": 0.2,
    "classes_unseen": 0.5,
    "foreign_frequency": 1.0,
    "foreign_run": 1.0,
}

SEARCH: dict[str, float] = {
    "margin": 10.0,
    "link_margin": 10.0,
    "beam": 10.0,
    "edit_threshold": 14.0,
    "edit_margin": 3.0,
    "edit_limit": 100.0,
    "spelling_margin": 8.0,
    "spelling_cost": 1.0,
    "spelling_floor": 0.0,
    "join_margin": 0.0,
    **OTHER_LANGUAGES,
    "readings": 12,
    "hypotheses": 12,
    "edits": 1,
    "intact": 0,
    "spelling_beam": 8,
    "spellings": 6,
    "join": 4,
    "steps": 20_000,
}

# With this many units a letter has dozens of readings. The beam search, which knows the sequence
# model, then does most of the walk's work; and rules and sequence share one probability's weight.
MANY_UNITS = 300
AMBIGUOUS_WEIGHTS: dict[str, float] = {
    "rules": 0.4,
    "sequence": 0.35,
    "language_model": 0.5,
    "rarity": 0.5,
    "unknown": 0.0,
    "unknown_spelling": 0.35,
    "known_spelling": 0.15,
}
AMBIGUOUS_SEARCH: dict[str, float] = {
    "steps": 100,
    "spelling_beam": 12,
    "spelling_margin": 5.5,
    "spelling_cost": 0.5,
}


def defaults_for(units: int, has_sequence: bool) -> tuple[dict[str, float], dict[str, float]]:
    """The weights and the search settings."""
    if has_sequence and units >= MANY_UNITS:
        return WEIGHTS | AMBIGUOUS_WEIGHTS, SEARCH | AMBIGUOUS_SEARCH
    return WEIGHTS, SEARCH
