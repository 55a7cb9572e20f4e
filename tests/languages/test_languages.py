"""The languages that come with the package. The sentences are model-written."""

import sys

import pytest
from click.testing import CliRunner

import g2g_ngram
from g2g_ngram.cli.main import cli
from g2g_ngram.errors import InputError
from g2g_ngram.extras import MissingExtraError
from g2g_ngram.languages import language_codes

pytest.importorskip("wordfreq")

SMALL = {"words": 2_500, "foreign_words": 3_000}
SENTENCES = {
    "ar": ("shukran ya 7abibi, 3andi meeting?", "شكرا يا حبيبي، عندي meeting؟"),
    "bg": ("6te se vidim ve4erta, nqma problem", "Ще се видим вечерта, няма проблем"),
    "bn": ("ami tomake boi dite chai.", "আমি তোমাকে বই দিতে চাই।"),
    "el": ("8elw na se dw avrio?", "Θέλω να σε δω αύριο;"),
    "fa": ("salam, emrooz koja miri?", "سلام، امروز کجا میری؟"),
    "hi": ("mujhe kal office jana hai.", "मुझे कल office जाना है।"),
    "mk": ("ke se vidime utre, sto pravis", "Ќе се видиме утре, што правиш"),
    "ru": ("ya o4en' ho4u znat, 4to eto", "Я очень хочу знать, что это"),
    "ta": ("enakku tamil romba pidikkum", "எனக்கு தமிழ் ரொம்ப பிடிக்கும்"),
    "uk": ("shcho ty hochesh sohodni", "Що ти хочеш сьогодні"),
    "ur": ("yeh kitab bohat achi hai.", "یہ کتاب بہت اچھی ہے۔"),
}


@pytest.mark.parametrize("code", language_codes())
def test_each_language_converts_informal_typing(code, tmp_path):
    typed, standard = SENTENCES[code]
    model = g2g_ngram.train(tmp_path, language=code, **SMALL)
    assert model.convert(typed) == standard
    assert all(x["credit"] and x["licence"] for x in model.folder.manifest["sources"])


def test_own_files_add_to_a_language_and_leave_the_rest_alone(train_on):
    own = {"pairs": "pzdr\tпоздрави\n" * 2, "lexicon": "гугълче", "corpus": "Тя пие чай."}
    model = train_on(own, language="bg", **SMALL)
    assert model.convert("pzdr, tova e gugul4e") == "Поздрави, това е гугълче"
    assert model.convert(SENTENCES["bg"][0]) == SENTENCES["bg"][1]
    assert not model.folder.manifest["rules"]["made_by_mapping"]


def test_the_command_lays_a_recipe_and_flags_over_a_language(tmp_path):
    (tmp_path / "recipe.toml").write_text("words = 500\nforeign_words = 500", "utf-8")
    (tmp_path / "short.tsv").write_text("dv\tдовиждане", "utf-8")
    arguments = ["train", tmp_path / "recipe.toml", "--language", "bg", "-o", tmp_path / "bg"]
    arguments += ["--abbreviations", tmp_path / "short.tsv", "--foreign", "wordfreq:de"]
    assert CliRunner().invoke(cli, list(map(str, arguments))).exit_code == 0
    assert g2g_ngram.load(tmp_path / "bg").convert("dv, nicht") == "Довиждане, nicht"


def test_an_unknown_language_lists_the_known_ones(tmp_path):
    with pytest.raises(InputError, match=r"no language '\.\./el'; there are ar, bg"):
        g2g_ngram.train(tmp_path, language="../el")


def test_without_wordfreq_the_error_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    with pytest.raises(MissingExtraError, match=r"\[wordfreq\]"):
        g2g_ngram.train(tmp_path, language="ru")
