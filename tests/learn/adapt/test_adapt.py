import itertools
import shutil
import zipfile
from pathlib import Path

import pytest

import g2g_ngram as g2g
from g2g_ngram.errors import InputError
from g2g_ngram.learn.synthesize import Typist
from g2g_ngram.model.folder import write_folder

SHEEP = "Το πρόβατο τρώει χόρτο.\nΕδώ είναι το πρόβατο του Λάμπρου.\n"
CYPRIOT = "shillos\tσ̌ύλλος\nsheri\tσ̌έρι\neshi\tέσ̌ει\nshoni\tσ̌όνι\n"


def report(model):
    return model.folder.manifest["adapted"]


def unit(model, typed, standard):
    return model.contents.rulebook.fired(typed, standard, b"")


def test_a_corpus_adds_words_and_names_and_keeps_the_old_ones(tiny, adapt):
    model = adapt(corpus=SHEEP)
    assert not tiny.knows("πρόβατο")
    assert model.convert("to provato tou lamprou") == "Το πρόβατο του Λάμπρου"
    assert model.convert("thelo nero kai psomi") == "Θέλω νερό και ψωμί"
    assert len(model.contents.lexicon) == len(tiny.contents.lexicon) + report(model)["new_words"]


def test_a_new_word_takes_a_second_accent(adapt):
    assert adapt(corpus=SHEEP).convert("to provato mou") == "Το πρόβατό μου"


def test_a_word_without_its_accent_counts_toward_the_word_of_the_base(tiny, adapt):
    model = adapt(corpus="ειναι καλα\n" * 40)
    assert not model.knows("ειναι")
    before, after = (x.contents.lexicon.starting_with("ειναι")[0] for x in (tiny, model))
    assert after.times == before.times + 40


def test_a_lexicon_alone_adds_words_in_their_case(adapt):
    model = adapt(lexicon="Ζαφείρης\nΟΤΕ\nλουκούμι\t5\n")
    assert model.convert("o zafeiris, o ote kai to loukoumi") == "Ο Ζαφείρης, ο ΟΤΕ και το λουκούμι"


def test_foreign_words_alone_stay_as_typed(tiny, adapt):
    assert "milo" not in tiny.convert("thelo milo")
    assert adapt(foreign="milo\n").convert("thelo milo") == "Θέλω milo"


def test_abbreviations_are_added_to_those_of_the_base(tiny, adapt):
    model = adapt(abbreviations="klm\tκαλημέρα\n")
    assert model.convert("klm") == "Καλημέρα"
    assert model.contents.word_rules.keys() == {"klm", *tiny.contents.word_rules}


def test_unlabelled_text_alone_moves_the_rules(tiny, adapt):
    model = adapt(unlabelled="8elw nero\n8elw psomi\n8elei\n")
    assert unit(model, "8", "θ").probability > unit(tiny, "8", "θ").probability
    assert model.contents.sources == ["pairs", "unlabelled"]


def test_rules_keep_their_counts_by_source(windowed, adapt):
    model = adapt(windowed, pairs="8ira\tθύρα\n8imos\tθυμός\n8ima\tθύμα\n")
    before, after = unit(windowed, "8", "θ"), unit(model, "8", "θ")
    assert after.times == before.times + 3
    assert {x.source: x.times for x in after.observed} == {
        x.source: x.times + 3 * (x.source == "pairs") for x in before.observed
    }
    assert {x.chain for x in model.contents.windows} > {x.chain for x in windowed.contents.windows}


def test_pairs_teach_a_combining_letter(adapt):
    model = adapt(pairs=CYPRIOT, lexicon="σ̌έφι\n")
    assert report(model)["new_letters"] == "\u030c"
    assert model.convert("to shefi, TO SHEFI") == "Το σ̌έφι, ΤΟ Σ̌ΕΦΙ"
    assert model.explain("shefi").tokens[0].candidates[0].text == "Σ̌έφι"
    assert Typist.of_model(model).type("σ̌έφι").isascii()


def test_a_mapping_teaches_a_new_letter_and_the_report_misses_one(adapt):
    assert report(adapt(lexicon="ϸάλι\n"))["letters_without_rule"] == "ϸ"
    assert adapt(lexicon="ϸάλι\n", mapping="š\tϸ\n").convert("to šali") == "Το ϸάλι"


def test_a_new_mark_need_not_be_typed(adapt):
    assert adapt(corpus="Ο σ̌ύλλος είναι εδώ.\n").convert("o sullos") == "Ο σ̌ύλλος"


def test_the_report_compares_on_held_out_lines(adapt):
    words = ["πρόβατο", "άλογο", "κουνέλι", "γεράκι", "λιοντάρι", "ελάφι", "χελιδόνι", "σαλιγκάρι"]
    lines = (f"Το {one} και το {other}.\n" for one, other in itertools.permutations(words, 2))
    (held,) = report(adapt(corpus="".join(lines)))["held_out"]
    assert (held["on"], held["words"]) == ("your corpus", 25)
    assert held["adapted"] < held["base"] / 2


def test_the_same_inputs_give_the_same_bytes(adapt):
    one, other = (adapt(corpus=SHEEP, pairs=CYPRIOT, foreign="milo\nmail\n") for _ in range(2))
    assert one.folder.manifest == other.folder.manifest


def test_a_model_is_adapted_in_its_own_folder(tiny, tmp_path):
    folder, corpus = tmp_path / "model", tmp_path / "sheep.txt"
    shutil.copytree(tiny.folder.path, folder)
    corpus.write_text(SHEEP, "utf-8")
    assert g2g.train(folder, base=folder, corpus=corpus).knows("πρόβατο")


def test_what_adapting_does_not_know_is_carried_over(tiny, adapt, tmp_path):
    files = {name: content[:] for name, content in tiny.folder.files.items()}
    write_folder(tmp_path / "m", tiny.folder.manifest | {"later": 1}, files | {"later.bin": b"x"})
    model = adapt(tmp_path / "m", corpus=SHEEP)
    assert (model.folder.manifest["later"], model.folder.files["later.bin"][:]) == (1, b"x")


@pytest.mark.parametrize(
    ("name", "pairs"),
    [
        ("format-1", "to probato\tΤο πρόβατο\nqala\tΚαλά\nqalo\tΚαλό\n"),
        ("format-1-sequence", "kamal nila\tकमल नीला\nlata\tलता\nlal\tलाल\n"),
    ],
)
def test_a_model_of_format_1_is_a_base(adapt, data_folder, tmp_path, name, pairs):
    zipfile.ZipFile(data_folder / f"{name}.zip").extractall(tmp_path)
    model = adapt(adapt(tmp_path / name, pairs=pairs), pairs=pairs)
    for typed, standard in (row.split("\t") for row in pairs.splitlines()):
        assert model.explain(typed).output == standard
    assert len(model.contents.rules) >= len(g2g.load(tmp_path / name).contents.rules)


def test_a_model_of_a_mapping_and_a_word_list_learns_context(train_on, adapt):
    mapping = (Path(__file__).parents[3] / "data/bulgarian/mapping.tsv").read_text("utf-8")
    base = train_on({"mapping": mapping, "lexicon": "вода\t9\nискам\t5\n"})
    model = adapt(base, corpus="Искам хляб.\n" * 3, pairs="iskam sirene\tискам сирене\n")
    assert model.convert("iskam voda, sirene, hlqb") == "Искам вода, сирене, хляб"
    assert model.folder.manifest["language_model"]["order"] == 3


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ({}, "needs something to learn"),
        ({"corpus": "ti kaneis\n"}, "is in Latin letters, but the base writes Greek"),
        ({"corpus": "123\n"}, "has no words"),
        ({"lexicon": "вода\n"}, "is in Cyrillic letters"),
        ({"pairs": "καλά\tkala\n"}, "pairs.txt"),
        ({"corpus": SHEEP, "other_language": "der\t1\n"}, "other_language cannot be changed"),
    ],
)
def test_unsuitable_data_is_refused(adapt, texts, message):
    with pytest.raises(InputError, match=message):
        adapt(**texts)


def test_what_a_base_cannot_take_is_refused(tiny, train_on):
    for options, message in (
        ({"base": tiny, "order": 4}, "order cannot be changed"),
        ({"base": tiny, "language": "ru"}, "give one of them"),
        ({"base": tiny.edited(["Ζαζά"])}, "laid over it"),
    ):
        with pytest.raises(InputError, match=message):
            train_on({"corpus": SHEEP}, **options)
