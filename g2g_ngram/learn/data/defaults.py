"""Where tuning starts, and how wide the search is unless a recipe says otherwise."""

from g2g_ngram.schema.parts import PARTS
from g2g_ngram.schema.settings import SETTINGS

WEIGHTS = {part.name: part.default for part in PARTS}
SEARCH = {setting.name: setting.default for setting in SETTINGS}

# With this many units a letter has dozens of readings. The beam search, which knows the sequence
# model, then does most of the walk's work; and rules and sequence share one probability's weight.
MANY_UNITS = 300


def defaults_for(units: int, has_sequence: bool) -> tuple[dict[str, float], dict[str, float]]:
    """The weights and the search settings."""
    if not has_sequence or units < MANY_UNITS:
        return WEIGHTS, SEARCH
    return (
        WEIGHTS | {x.name: x.ambiguous for x in PARTS if x.ambiguous is not None},
        SEARCH | {x.name: x.ambiguous for x in SETTINGS if x.ambiguous is not None},
    )
