"""What to train a model from, and with which settings."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from g2g_ngram.checks import (
    Paths,
    StrPath,
    check_letter_classes,
    check_letter_table,
    checked_path,
    checked_paths,
    checked_table,
)
from g2g_ngram.errors import InputError
from g2g_ngram.files.text import read_blocks
from g2g_ngram.languages import recipe_of, shipped_recipe
from g2g_ngram.learn.data.defaults import SEARCH, WEIGHTS
from g2g_ngram.model.alphabet import MAX_MARKS
from g2g_ngram.orthography.conventions import Orthography
from g2g_ngram.orthography.table import read_orthography
from g2g_ngram.schema.layout import MAX_CHUNK, MAX_CLITICS, MAX_PUNCTUATION

ROLES = (
    *("pairs", "dev", "mapping", "abbreviations", "corpus", "lexicon", "unlabelled"),
    *("foreign", "borrowed", "other_language", "arpa"),
)
# A path in a recipe starts at the data folder; after this prefix, at the recipe's own.
BESIDE_RECIPE = "./"
# In place of a word list's path, before a language's code: that list of the package wordfreq.
WORDFREQ = "wordfreq:"
WORD_LISTS = ("lexicon", "foreign", "borrowed", "other_language")
MOST_EXTENDED = 10  # recipes in a chain


@dataclass(frozen=True)
class DataSource:
    """Files with one role. Sources of the same role are mixed by their `weight`."""

    role: str
    files: tuple[Path, ...]
    weight: float = 1
    name: str = ""
    credit: str = ""
    licence: str = ""
    label: str = ""
    """For pairs: their name in a rule's evidence. The default is the file's."""


@dataclass(frozen=True)
class Recipe:
    """docs/training.md describes each setting."""

    sources: tuple[DataSource, ...] = ()
    typed_name: str = "typed"
    standard_name: str = "standard"

    orthography: Orthography = field(default_factory=Orthography)
    marks: Mapping[str, str] = field(default_factory=dict)
    finals: Mapping[str, str] = field(default_factory=dict)
    question_mark: str = "?"
    punctuation: Mapping[str, str] = field(default_factory=dict)
    clitics: tuple[str, ...] = ()
    laughter: str = ""
    vowels: str = ""
    letter_classes: Mapping[str, str] = field(default_factory=dict)
    apostrophe_accent: bool = False
    dropped_vowels: bool = False
    dead_keys: str = ""
    question_key: str = ""
    contested: tuple[str, ...] = ()
    compounds: tuple[str, ...] = ()
    symbols: str = ""

    window: int = 3
    least_support: int = 3
    unwritten_letters: bool = False
    least_probability: float = 0.0005
    sequence_order: int = 6
    word_rules: int = 3_000
    label_noise: float = 0.001
    score_scale: float = 0.0
    hold_out: float = 0.0
    fitted_weights: bool = False
    order: int = 3
    ngrams: int = 2_000_000
    words: int = 3_000_000
    vocabulary: int = 200_000
    least_count: int = 1
    pairs_share: float = 0.15
    list_share: float = 0.3
    list_worth: int = 0
    classes: int = 256
    class_order: int = 3
    class_ngrams: int = 400_000
    spelling_order: int = 6
    spelling_ngrams: int = 400_000
    foreign_words: int = 100_000
    foreign_share: float = 0.003
    other_words: int = 2_000
    size: int = 0

    search: Mapping[str, float] = field(default_factory=dict)
    weights: Mapping[str, float] = field(default_factory=dict)

    def of(self, role: str) -> list[DataSource]:
        return [source for source in self.sources if source.role == role]

    def files(self, role: str) -> list[Path]:
        return [path for source in self.of(role) for path in source.files]

    def credits(self) -> list[dict[str, str]]:
        """The sources, as a manifest lists them."""
        return [
            {"role": x.role, "files": x.name, "credit": x.credit, "licence": x.licence}
            for x in self.sources
        ]

    def adding(self, files: Mapping[str, Paths]) -> "Recipe":
        """The recipe with a source for each file of `files`, which has paths by role."""
        added = (
            DataSource(role, (Path(path),), name=Path(path).name, **_credits([str(path)]))
            for role, paths in files.items()
            for path in checked_paths(role, paths)
        )
        return replace(self, sources=(*self.sources, *added))

    def setting(self, place: str, given: Mapping[str, Any]) -> "Recipe":
        """The recipe with these settings, checked. A table such as `search` adds to its own."""
        settings = _checked_settings(place, given)
        tables = {x: getattr(self, x) | y for x, y in settings.items() if isinstance(y, dict)}
        return replace(self, **settings | tables)


DEFAULTS = {setting.name: getattr(Recipe(), setting.name) for setting in fields(Recipe)[1:]}
LIMITS: dict[str, tuple[float, float]] = {
    "window": (0, 5),
    "least_support": (1, 1_000_000),
    "least_probability": (0, 1),
    "sequence_order": (0, 6),
    "label_noise": (1e-6, 1),
    "score_scale": (0, 10),
    "hold_out": (0, 0.5),
    "order": (1, 6),
    "class_order": (1, 6),
    "spelling_order": (1, 6),
    "ngrams": (0, 10_000_000),
    "class_ngrams": (0, 10_000_000),
    "spelling_ngrams": (0, 10_000_000),
    "words": (1, 3_000_000),
    "vocabulary": (1, 1_000_000),
    "pairs_share": (0.001, 100),
    "list_share": (0, 1),
    "list_worth": (0, 10**12),
    "classes": (0, 1024),
    "word_rules": (0, 1_000_000),
    "least_count": (1, 1_000_000),
    "foreign_words": (0, 1_000_000),
    "foreign_share": (0, 0.5),
    "other_words": (0, 1_000_000),
    "size": (0, 10**12),
}


def starting_recipe(
    recipe: StrPath | Recipe | None, data: StrPath | None, language: str | None
) -> Recipe:
    """What training starts from: a recipe, a language of the package, both or neither."""
    if isinstance(recipe, Recipe) and language is not None:
        raise InputError("a language goes with a recipe's file, not with one that is read already")
    start = Recipe() if language is None else read_recipe(recipe_of(language))
    if recipe is None or isinstance(recipe, Recipe):
        if data is not None:
            raise InputError("data is where the paths of a recipe's file start; give that file too")
        return recipe or start
    folder = None if data is None else Path(checked_path("data", data))
    return _laid_over(start, Path(checked_path("recipe", recipe)), folder)


def read_recipe(path: Path, data: Path | None = None) -> Recipe:
    """`data` is the folder of the recipe's sources; by default, the recipe's own."""
    return _laid_over(Recipe(), path, data)


def _laid_over(under: Recipe, path: Path, data: Path | None, depth: int = 0) -> Recipe:
    """The file's sources are added to those of `under`, and its settings replace them."""
    try:
        document = tomllib.loads("".join(read_blocks(path)))
    except tomllib.TOMLDecodeError as error:
        raise InputError.at(path, None, str(error)) from None
    names = document.pop("extends", [])
    for name in names if isinstance(names, list) else [names]:
        if depth == MOST_EXTENDED:
            raise InputError.at(path, None, "extends leads in a circle; take it out of one recipe")
        other = _extended(path, name)
        # Recipes side by side share their data folder.
        under = _laid_over(under, other, data if other.parent == path.parent else None, depth + 1)
    sources = []
    for role in [name for name in document if name in ROLES]:
        tables = document.pop(role)
        for table in tables if isinstance(tables, list) else [tables]:
            sources.append(_source(path, data or path.parent, role, table))
    kept = (source for source in under.sources if source not in sources)
    return replace(under, sources=(*kept, *sources)).setting(str(path), document)


def _extended(recipe: Path, name: object) -> Path:
    if not isinstance(name, str):
        raise InputError.at(recipe, None, 'extends is a language, as "ru", or a .toml file')
    if not name.endswith(".toml"):
        try:
            return shipped_recipe(name)
        except InputError as error:
            raise InputError.at(recipe, None, str(error)) from None
    if not (path := recipe.parent / name).is_file():
        raise InputError.at(recipe, None, f"extends {path}, but there is no such file")
    return path


def _checked_settings(place: str, given: Mapping[str, Any]) -> dict[str, Any]:
    simple = {name: value for name, value in given.items() if name != "orthography"}
    settings = checked_table(place, simple, DEFAULTS)
    if "orthography" in given:
        settings["orthography"] = read_orthography(place, given["orthography"])
    for name, (least, most) in LIMITS.items():
        if not least <= settings.get(name, least) <= most:
            raise InputError(f"{place}: {name} must be from {least:,} to {most:,}")
    for name, known in (("search", SEARCH), ("weights", WEIGHTS)):
        checked_table(f"{place}, [{name}]", settings.get(name, {}), known)
    check_letter_table(place, "[marks]", settings.get("marks", {}), MAX_MARKS)
    check_letter_table(place, "[finals]", settings.get("finals", {}))
    check_letter_table(place, "[punctuation]", settings.get("punctuation", {}))
    if len(settings.get("punctuation", {})) > MAX_PUNCTUATION:
        raise InputError(f"{place}: [punctuation] has at most {MAX_PUNCTUATION} marks")
    clitics = settings.get("clitics", ())
    if len(clitics) > MAX_CLITICS or not all(0 < len(x) <= MAX_CHUNK for x in clitics):
        raise InputError(
            f"{place}: clitics are up to {MAX_CLITICS} words of 1 to {MAX_CHUNK} letters"
        )
    check_letter_classes(place, settings.get("letter_classes", {}))
    if len(settings.get("question_mark", "?")) != 1 or len(settings.get("laughter", "")) > 1:
        raise InputError(f"{place}: question_mark and laughter are one character each")
    keys, question_key = settings.get("dead_keys", ""), settings.get("question_key", "")
    if len(keys) > 2 or any(x.isalnum() or x.isspace() for x in keys) or len(question_key) > 1:
        raise InputError(f"{place}: dead_keys is up to two marks, and question_key one letter")
    if any(pair.count("/") != 1 for pair in settings.get("contested", ())):
        raise InputError(f'{place}: each of contested is two words with a slash, as "then/than"')
    if any(
        x.isalpha() or x.isspace() or x in "#\0" or x > "\uffff"
        for x in settings.get("symbols", "")
    ):
        raise InputError(f"{place}: symbols are punctuation or digits, other than #")
    return settings


def _source(recipe: Path, data: Path, role: str, table: Any) -> DataSource:
    if not isinstance(table, dict):
        table = {"files": table}
    if isinstance(table.get("files"), str):
        table["files"] = [table["files"]]
    known = {"files": (), "weight": 1.0, "credit": "", "licence": "", "label": ""}
    settings = checked_table(f"{recipe}, [[{role}]]", table, known)
    patterns = settings.pop("files", ())
    if not patterns or not 0 < settings.get("weight", 1) < float("inf"):
        raise InputError.at(recipe, None, f"each {role} needs `files`, and a `weight` above 0")
    files: list[Path] = []
    for pattern in patterns:
        if role in WORD_LISTS and pattern.startswith(WORDFREQ):
            files.append(Path(pattern))
            continue
        whole = (recipe.parent if pattern.startswith(BESIDE_RECIPE) else data) / pattern
        found = [whole] if whole.is_file() else sorted(whole.parent.glob(whole.name))
        if not found:
            raise InputError.at(
                recipe, None, f"no file matches {whole}; is --data the right folder?"
            )
        files += found
    return DataSource(role, tuple(files), name=", ".join(patterns), **_credits(patterns) | settings)


def _credits(paths: Sequence[str]) -> dict[str, Any]:
    """A model must carry those that wordfreq's licence asks for, whoever names its lists."""
    is_wordfreq = all(path.startswith(WORDFREQ) for path in paths)
    return {"credit": "wordfreq (Robyn Speer)", "licence": "CC BY-SA 4.0"} if is_wordfreq else {}
