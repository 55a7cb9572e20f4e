"""What a client must know of a model before it can draw anything."""

import hashlib
import unicodedata
from collections.abc import Iterator
from typing import Any

from g2g_ngram import labels
from g2g_ngram.convert.model import Model
from g2g_ngram.display.trace import DOUBTFUL
from g2g_ngram.explain import find_rules
from g2g_ngram.service import limits
from g2g_ngram.service.queries import OptionsQuery, Query
from g2g_ngram.service.shapes import OfferedOption

GREEKLISH_SAMPLE = (
    "kalimera Eleni, pou eisai? 8a pame gia kafe to apogeuma?\n"
    "sou esteila to link sto email, des to otan mporeseis\n"
    "oi filoi mou lene oti einai poli kali i tainia\n"
    "den 3erw giati, alla mou leipei to fili sou"
)
SAMPLE_WORDS = 8


def describe(model: Model) -> dict[str, Any]:
    names, alphabet = model.folder.manifest["names"], model.contents.alphabet
    examples = _example_pairs(model)
    sample = " ".join(typed for typed, _ in examples)
    return {
        "fingerprint": fingerprint(model),
        "options": list(_options()),
        "limits": {
            "text": limits.MAX_CHARACTERS,
            "short": limits.MAX_SHORT_CHARACTERS,
            "edits": limits.MAX_EDITS,
            "pairs": limits.MAX_PAIRS,
            "picks": limits.MAX_PICKS,
            "pick_context": limits.MAX_PICK_CONTEXT,
            "uses": limits.MAX_USES,
            "bytes": limits.MAX_REQUEST_BYTES,
        },
        "names": names,
        "letters": alphabet.standard,
        "directions": {
            "typed": _direction(alphabet.typed),
            "standard": _direction(alphabet.standard),
        },
        "styles": model.contents.styles,
        "doubtful": DOUBTFUL,
        "sample": GREEKLISH_SAMPLE if names["typed"] == "Greeklish" else sample,
        "sample_pair": examples[0] if examples else ["", ""],
        "labels": {
            "parts": labels.PARTS,
            "sources": labels.SOURCES,
            "writing": labels.WRITING,
            "languages": labels.LANGUAGES,
        },
    }


def fingerprint(model: Model) -> str:
    """Differs after retraining, and with other files of words or rules."""
    identity = repr((model.folder.fingerprint(), model.contents.edits))
    return hashlib.sha256(identity.encode()).hexdigest()[:16]


def _options() -> Iterator[OfferedOption]:
    for name, field in OptionsQuery.model_json_schema()["properties"].items():
        schema, text = field.get("anyOf", [field])[0], field.get("description", "")
        if "enum" in schema:
            yield OfferedOption(name, text, "choice", schema["enum"])
        elif name not in Query.model_fields:
            yield OfferedOption(name, text, "list" if "items" in schema else "switch", [])


def _direction(letters: str) -> str:
    kinds = [unicodedata.bidirectional(letter) for letter in letters]
    return "rtl" if kinds.count("R") + kinds.count("AL") > kinds.count("L") else "ltr"


def _example_pairs(model: Model) -> list[list[str]]:
    """Words that the commonest rules were learned from, longest first."""
    rules = sorted(find_rules(model, context="none"), key=lambda rule: -rule.times)
    examples = dict.fromkeys(example for rule in rules for example in rule.examples)
    pairs = [example.split() for example in examples if example.count(" ") == 1]
    return sorted(pairs[: 4 * SAMPLE_WORDS], key=lambda pair: -len(pair[0]))[:SAMPLE_WORDS]
