from collections.abc import Iterable

from ..tables.model import ModelTables

def compile_lexicon(tables: ModelTables, words: Iterable[str]) -> tuple[bytes, bytes]: ...
