from .arrays import Block

class ScriptTables:
    def __init__(
        self,
        characters: Block,
        compounds: Block = b"",
        listed: Block = b"",
        drops_vowels: bool = False,
    ) -> None: ...
    def word_key(self, word: str) -> int: ...
    def phrase_keys(self, phrase: str) -> list[int]: ...
