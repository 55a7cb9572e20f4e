"""Adds the user's new letters to the base's alphabet. The old letters keep their codes."""

from collections import Counter
from dataclasses import replace

from g2g_ngram.errors import InputError
from g2g_ngram.files.small_tables.scripts import main_script, script_of
from g2g_ngram.learn.adapt.base import Base
from g2g_ngram.learn.adapt.material import Material
from g2g_ngram.learn.data.letters import LEAST_SHARE, NO_SCRIPT
from g2g_ngram.model.alphabet import Alphabet
from g2g_ngram.model.characters import compile_characters, compile_letters
from g2g_ngram.schema.layout import ALPHABET, OUTSIDE


def widened_alphabet(old: Alphabet, material: Material) -> Alphabet:
    prepare = material.reader.orthography.prepare
    in_corpus = Counter(prepare("\n".join(material.lines)).lower())
    least = LEAST_SHARE * in_corpus.total()
    given = [x.standards[0] for x in material.pairs] + material.listed_words()
    standard = {letter for letter, count in in_corpus.items() if count >= least}
    standard.update(prepare("\n".join(given)).lower(), material.mapping.letters(1))
    # A letter that is on both sides of a pair belongs to a foreign word.
    typed = {x for p in material.pairs for x in set(p.typed.lower()) - set(p.standards[0].lower())}
    typed.update(material.mapping.letters(0))
    new_standard = _new_letters(standard, old.standard)
    new_typed = _new_letters(typed.union(new_standard * old.same_script), old.typed)
    added = "".join(sorted(set(new_standard + new_typed) - set(old.letters)))
    if len(old.letters + added) > OUTSIDE:
        room = OUTSIDE - len(old.letters)
        cause = f"the data has {len(added)} new letters ({added}), but the base has room for {room}"
        raise InputError(f"{cause}; leave out the words with the rare ones")
    return replace(
        old,
        letters=old.letters + added,
        typed=old.typed + new_typed,
        standard=old.standard + new_standard,
    )


def letter_arrays(base: Base, alphabet: Alphabet, material: Material) -> dict[str, bytes]:
    if alphabet == base.alphabet:
        return {}
    letters = compile_letters(alphabet, material.reader.orthography)["letters"]
    old = len(letters) // ALPHABET * len(base.alphabet.letters)
    return {
        "characters": compile_characters(alphabet, base.manifest["question_mark"]),
        "letters": base.arrays["letters"][:old] + letters[old:],
    }


def _new_letters(found: set[str], known: str) -> str:
    scripts = main_script(known), *NO_SCRIPT
    return "".join(sorted(x for x in found.difference(known) if script_of(x) in scripts))
