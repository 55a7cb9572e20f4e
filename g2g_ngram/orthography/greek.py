"""Monotonic Greek: one accent a word, a second before an enclitic, and none in capitals."""

import re

from g2g_ngram.orthography import plain
from g2g_ngram.orthography.plain import CapitalRule

ACCENTED = "άέήίόύώΐΰ"
UNACCENTED = str.maketrans(ACCENTED, "αεηιουωϊϋ")
ACCENT = re.compile(f"[{ACCENTED}]")
SYLLABLE = re.compile(f"[αεουη][ιί]|[αεοη][υύ]|[αεηιουωϊϋ{ACCENTED}]")
# An unstressed i before a vowel may be a glide: για, ποιος and δυο have one syllable.
GLIDE = re.compile("(?:[εο]?ι|(?<![αεο])υ)(?=[αεοωάέόώ])")
ELISION = re.compile(r"(?<=[α-ωΑ-Ωά-ώ])['’΄`´](?=[α-ωΑ-ΩΆ-ώ])")
# An elided word with its apostrophe left out: before a vowel, or run into a pronoun or an article.
BARE_ELISION = re.compile(
    r"\b(?:([Γγ]ι|[Αα]π) (?=[αεηιουωάέήίόύώ])"
    r"|([Γγ]ι|[Αα]π|[Σσ])(?=αυτ)|([Αα]π) ?(?=τ[οηα]ν?\b))"
)
# A question that opens with these words is asked by them, and then they take an accent.
BARE_QUESTION = re.compile(r"Π(?:ου|ως)(?= [^.!;\n]{0,80}[;?])")
# Latin letters that look like Greek ones, typed by mistake: at a word's start, or as a whole word.
LATIN, GREEK = "ABEZHIKMNOPTYXo", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧο"
MISTYPED = re.compile(
    f"(?<![A-Za-z])(?:[{LATIN}]+(?=[Ά-ώ])|(?:[HOo]|To|[{LATIN}]{{2,}})(?= [Ά-ώ]))"
)
LOOKALIKES = str.maketrans(LATIN, GREEK)


class Orthography(plain.Orthography):
    capital_rules = (
        # The accent that kept two vowels apart is gone, so a diaeresis takes over: ΝΕΡΑΪΔΑ.
        *(CapitalRule(vowel, "ι", "", "Ϊ") for vowel in "άέόύ"),
        *(CapitalRule(vowel, "υ", "", "Ϋ") for vowel in "άέό"),
        CapitalRule(" ", "ή", " ", "Ή"),
    )
    leaning_words = frozenset(
        ["μου", "σου", "του", "της", "μας", "σας", "τους", "το", "τα", "τον", "την", "με"]
    )

    def prepare(self, text: str) -> str:
        text = ELISION.sub("' ", text.replace("µ", "μ").replace("∆", "Δ"))
        text = BARE_ELISION.sub(r"\1\2\3' ", text)
        text = BARE_QUESTION.sub(lambda word: "Πού" if word[0] == "Που" else "Πώς", text)
        return MISTYPED.sub(lambda latin: latin[0].translate(LOOKALIKES), text)

    def capital(self, letter: str) -> str:
        return letter.translate(UNACCENTED).upper()

    def is_well_formed(self, word: str) -> bool:
        accents = len(ACCENT.findall(word))
        if accents:
            return accents == 1
        return len(SYLLABLE.findall(GLIDE.sub("", word))) <= 1 + word.endswith("'")

    def can_host(self, word: str) -> bool:
        accent = ACCENT.search(word)
        return accent is not None and len(SYLLABLE.findall(word, accent.end())) >= 2

    def without_second_stress(self, word: str) -> str:
        accents = list(ACCENT.finditer(word))
        if len(accents) != 2:
            return word
        cut = accents[1].start()
        host = word[:cut] + word[cut:].translate(UNACCENTED)
        return host if self.can_host(host) else word
