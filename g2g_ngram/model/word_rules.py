"""Rules for whole typed words: abbreviations, irregular spellings and the user's fixed ones."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from g2g_ngram.model.alphabet import table_of
from g2g_ngram.schema.layout import byte_cost
from g2g_ngram.schema.records import WORD_RULE, WordRuleKind

COLUMNS = ("typed", "standard", "literal", "kind", "count", "probability")


class WordRule(NamedTuple):
    """`literal` is what `--literal` writes; if it is empty, the rule is then passed over."""

    typed: str
    standard: str
    literal: str
    kind: WordRuleKind
    times: int = 0
    probability: float = 1
    origin: str = ""


def word_rules_as_table(rules: Iterable[WordRule]) -> str:
    rows = [
        (*rule[:3], rule.kind.name.lower(), str(rule.times), f"{rule.probability:.4g}")
        for rule in rules
    ]
    return "".join("\t".join(row) + "\n" for row in (COLUMNS, *rows))


def parse_word_rules(rows: Iterable[tuple[int, dict[str, str]]]) -> Iterator[WordRule]:
    for _, row in rows:
        typed, standard, literal, kind, times, probability = (row[name] for name in COLUMNS)
        yield WordRule(
            typed, standard, literal, WordRuleKind[kind.upper()], int(times), float(probability)
        )


def compile_word_rules(rules: Iterable[WordRule], key_of: Callable[[str], int]) -> dict[str, bytes]:
    by_key: dict[int, list[WordRule]] = defaultdict(list)
    for rule in rules:
        by_key[key_of(rule.typed)].append(rule)
    index: list[tuple[int, int]] = []
    records: list[bytes] = []
    texts: list[str] = []
    offset = 0
    for key, group in by_key.items():
        index.append((key, len(records)))
        for rule in group:
            records.append(
                WORD_RULE.pack(
                    text=offset,
                    length=len(rule.standard),
                    literal_length=len(rule.literal),
                    kind=rule.kind,
                    cost=byte_cost(rule.probability),
                    is_last=rule is group[-1],
                )
            )
            texts += rule.standard, rule.literal
            offset += len(rule.standard) + len(rule.literal)
    return {
        "word-rule-index": table_of(index),
        "word-rules": b"".join(records),
        "word-rule-texts": "".join(texts).encode("utf-32-le"),
    }
