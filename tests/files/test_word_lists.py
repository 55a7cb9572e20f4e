import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.files.word_lists import read_listed_words


@pytest.fixture
def read(tmp_path):
    def read(text, name="words.tsv"):
        (tmp_path / name).write_bytes(text.encode())
        return [(word, typed) for word, typed, _ in read_listed_words(tmp_path / name)]

    return read


@pytest.mark.parametrize(
    "text",
    [
        "Word\nNetflix\n",
        "word\tcount\nWord\t3\nNetflix\tmany\n",
        "# mine,\tnew\nMy words\nFrequency;Words\n0,35;Word\n;Netflix\n".replace(";", "\t"),
        "id,word,notes\n1,Word,an editor\n2,Netflix,\n",
        "word\tcount\nWord\t3\nword\tcount\nNetflix\t4\n",
        "typed\tcount\nWord\t3\nNetflix\t4\n",
        'word, count\nWord, "1,200"\nNetflix, 4\n',
        "Word\t\tan editor\nNetflix\n",
        *(
            f"Word\t3\nNetflix\t{count}\n"
            for count in ("0.35", "1,200", "1 200", ".5", "1.2E+03", "-4.1", "4%", "12k", "n/a")
        ),
    ],
)
def test_headers_counts_and_notes_are_no_spellings(read, text):
    assert read(text) == [("Word", ""), ("Netflix", "")]


@pytest.mark.parametrize(
    "text",
    [
        "thx\tευχαριστώ\t3\n",
        "typed\tstandard\nthx\tευχαριστώ\n",
        "count\tstandard\ttyped\n3\tευχαριστώ\tthx\n",
        "word\treplacement\nthx\tευχαριστώ\n",
    ],
)
def test_a_fixed_spelling(read, text):
    assert read(text) == [("ευχαριστώ", "thx")]


def test_spaces_and_punctuation_come_through(read):
    words = ["Air Max", "Pl.", "N/A", "ό,τι", "C#", "Office 365"]
    listed = [(word, "") for word in words]
    assert read("\n".join(words)) == listed
    spellings = "Word\tWord\nPl.\tΠλ.\nn/a\tN/A\n"
    assert read(spellings + "\n".join(words)) == [
        ("Word", "Word"),
        ("Πλ.", "Pl."),
        ("N/A", "n/a"),
        *listed,
    ]


def test_a_tab_in_a_csv_file_is_text(read):
    assert read('"Air\tMax",3\nWord,4\nPl.,5', "a.csv") == [
        ("Air\tMax", ""),
        ("Word", ""),
        ("Pl.", ""),
    ]


def test_a_row_names_its_origin(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("# a note\n\nSpotify\n")
    assert list(read_listed_words(path)) == [("Spotify", "", f"{path}, line 3")]


@pytest.mark.parametrize(
    "text, message",
    [
        ("12\tSpotify\n3\tNetflix\n", "line 1: numbers stand before the words"),
        ("Values\tDetails\nword\tcount\nSpotify\t3\n", "line 2: this header has rows"),
        ("Spotify\t3\n\t4\n", "line 2: the word is empty"),
        ("word\toutput\nthx\tευχαριστώ\n", "the header is unclear"),
        ("input\tstandard\nthx\tευχαριστώ\n", "the header is unclear"),
        ("term\tcount\nSpotify\t3\n", "line 1: the header has no column 'typed' or 'word'"),
    ],
)
def test_unclear_columns_are_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
