import pytest

from g2g_ngram import Model
from g2g_ngram.model.rules import Rule
from g2g_ngram.schema.parts import COST, PART_NAMES, PARTS

NEVER = -900.0
PLAIN_CHANNEL = {
    **dict.fromkeys(PART_NAMES, 0.0),
    **dict.fromkeys((*(part.name for part in PARTS if part.kind is COST), "unknown"), NEVER),
    "foreign": -700.0,
    "copied_span": 900.0,  # times a cost
    **dict.fromkeys(("rules", "language_model", "sentence_end"), 1.0),
}
NO_PRUNING = {
    **dict.fromkeys(("margin", "link_margin", "beam", "edit_margin"), 100.0),
    **{"edit_limit": 1000.0, "intact": 0},
    **{"readings": 32, "hypotheses": 256, "steps": 1_000_000, "join": 1, "edits": 0},
}


@pytest.fixture(scope="session")
def exhaustive(train_on):
    """Trains a plain noisy channel that prunes nothing, so that brute force must agree with it."""

    def run(rules, texts, *, weights=(), search=(), **options):
        mapping = "".join(f"{typed}\t{standard}\t{p}\n" for (typed, standard), p in rules.items())
        folder = train_on({"mapping": mapping, **texts}, **options).folder
        folder.manifest["weights"] = PLAIN_CHANNEL | dict(weights)
        folder.manifest["search"] |= NO_PRUNING | dict(search)
        exact = [Rule(*unit, probability=p) for unit, p in rules.items()]
        return Model(folder).edited(rules=exact)

    return run
