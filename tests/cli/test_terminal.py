from g2g_ngram.cli.terminal import make_console, printable


def test_controls_are_escaped_and_spelling_is_not():
    assert printable("a\x1b[2J\x9b\n\u202eά\u200c") == "a\\x1b[2J\\x9b\\n\\u202eά\u200c"


def test_the_console_takes_markup_for_text(capsys):
    make_console().print("[bold]a[/b] :smile:")
    assert capsys.readouterr().out == "[bold]a[/b] :smile:\n"
