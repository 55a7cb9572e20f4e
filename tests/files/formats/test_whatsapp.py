import pytest

from g2g_ngram.errors import InputError
from g2g_ngram.files.corpora import read_messages

ANDROID = """12/03/2024, 10:15 - Messages and calls are end-to-end encrypted. Tap to learn more.
12/03/2024, 10:15 - nikos changed the subject to "ekdromi: savvato"
12/03/2024, 10:16 - nikos "o psilos": ⟦a: b⟧
⟦c⟧

⟦12/03/2024 10:30 rantevou - d⟧ <This message was edited>
12/03/2024, 10:17 - \u202a+30 690 000 0000\u202c: IMG-20240312-WA0001.jpg (file attached)
⟦e (f) <g h>⟧
12/03/2024, 10:18 - lia: <Medien ausgeschlossen>
12/03/2024, 10:18 - lia: Se eliminó este mensaje.
12/03/2024, 10:18 - lia: null
12/03/2024, 10:18 - lia hat die Gruppe „a: b“ erstellt.
12/03/2024, 10:19 - lia: POLL:
⟦g⟧
OPTION: ⟦h⟧ (2 votes)
12/03/2024, 10:20 - lia: @\u2068maria pap\u2069 ⟦i <3⟧
"""
IPHONE = """[12/3/24, 10:15:32] parea: \u200eMessages and calls are end-to-end encrypted.
\u200e[12/3/24, 10:15:33] ~\u202fmaria: ⟦a⟧ \u200eimage omitted
\u200e[12/3/24, 10:15:34] maria: to menou.pdf • \u200e2 pages \u200e<attached: 01-to menou.pdf>
[12/3/24, 10:15:35] maria: ⟦b⟧ \u200e<This message was edited>
[12/3/24, 10:15:36] maria:
⟦c⟧"""


@pytest.mark.parametrize("chat", [ANDROID, IPHONE], ids=["Android", "iPhone"])
def test_only_what_people_typed_changes(check_marked, chat):
    check_marked("whatsapp", chat)


@pytest.mark.parametrize(
    "stamp",
    [
        "3/12/24, 9:05\u202fPM -",
        "12/3/24, 9:05 μ.μ. -",
        "[12/3/24, 9:05:01 μμ]",
        "12.03.24, 21:05 -",
        "12.03.24, 9:05 abends -",
        "12/3/24 9:05 p.\xa0m. -",
        "12/03/2024 à 21:05 -",
        "12-03-2024 21:05 -",
        "12.3.2024 klo 21.05 -",
        "12.03.24 г., 21:05 -",
        "[2024-03-12 21:05:01]",
        "2024. 3. 12. 오후 9:05 -",
        "[21:05, 12/03/2024]",
    ],
)
def test_the_times_of_many_locales(check_marked, stamp):
    check_marked("whatsapp", f"{stamp} maria: ⟦des to a.pdf (kalo)⟧\n")


def test_other_text_is_refused(rewritten):
    with pytest.raises(InputError, match="no line starts with a date and a time"):
        rewritten("whatsapp", "maria: ela\n")


def test_senders_are_writers(tmp_path):
    path = tmp_path / "chat.txt"
    path.write_bytes((ANDROID + IPHONE).replace("⟦", "").replace("⟧", "").encode())
    assert [(x.line, x.writer, x.typed) for x in read_messages(path, "αβ")] == [
        (3, 'nikos "o psilos"', "a: b\nc\n12/03/2024 10:30 rantevou - d"),
        (7, "+30 690 000 0000", "e (f) <g h>"),
        (13, "lia", "g\nh"),
        (16, "lia", "i <3"),
        (18, "maria", "a"),
        (20, "maria", "b"),
        (21, "maria", "c"),
    ]
