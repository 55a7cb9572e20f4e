from .script import ScriptTables

MARKERS: tuple[str, ...]
MAX_WORD_LENGTH: int

def word_spans(tables: ScriptTables, line: str) -> list[tuple[int, int]]: ...
def number_words(tables: ScriptTables, text: str, ids: dict[str, int]) -> bytes: ...
