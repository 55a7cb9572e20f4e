"""The languages that come with the package. Each is a folder of data, named by its code.

Beside them are the recipes for kinds of script, which they extend.
"""

from pathlib import Path

from g2g_ngram.errors import InputError

FOLDER = Path(__file__).parent
RECIPE = "recipe.toml"


def language_codes() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob(f"*/{RECIPE}"))


def shipped_recipe(name: str) -> Path:
    """That of a kind of script, or of a language."""
    kinds = {path.stem: path for path in FOLDER.glob("*.toml")}
    return kinds.get(name) or recipe_of(name)


def recipe_of(code: str) -> Path:
    if code not in (codes := language_codes()):
        raise InputError(
            f"there is no language {code!r}; there are {', '.join(codes)}. "
            "For another, give a mapping or pairs of your own"
        )
    return FOLDER / code / RECIPE
