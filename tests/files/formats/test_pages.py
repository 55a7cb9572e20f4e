import pytest
from hypothesis import given
from hypothesis import strategies as st

from g2g_ngram.errors import InputError
from g2g_ngram.files import text
from g2g_ngram.files.formats.pages.html import convert_html


@pytest.mark.parametrize(
    "page",
    [
        "\ufeff<!doctype html><title>⟦a⟧</title>\n<p class=b title='c > d'\n>⟦e⟧&nbsp;&#102;",
        "<script>if (a<b) c = '</p>d'</SCRIPT ><style>a>b{}</style>⟦c⟧<textarea><b>d</textarea>",
        "<!-- a > b --><![CDATA[ c > d ]]><?php echo $a->b ?>⟦e⟧ {{ f }}{% if g %}",
        "<pre>a<b>b</b>\nc</pre>⟦d⟧<code>e<code>f</code>g<i translate=yes>h</i></code>⟦i⟧",
        '<div translate="no">a<div>b</div>c<p translate=yes>⟦d⟧</p>e</div>⟦f⟧',
        "<p translate=NO>a<b>b<p>⟦c⟧<ul><li class='x notranslate'>d<ul><li>e</ul>f<li>⟦g⟧</ul>",
        "<ul><li translate=no>a</ul>⟦b⟧<table><tr><td translate=no>c<td>⟦d⟧</table>",
        '<img translate=no alt="a">⟦b⟧<p title="translate=no">⟦c < d & e⟧<script src="a"/>⟦f⟧',
        "⟦a⟧<a href=it's>⟦b⟧</a><a href='c",
    ],
)
def test_only_the_prose_of_html_changes(check_marked, page):
    check_marked("html", page.replace("&#102;", "&#70;"))


def test_a_sentence_runs_over_inline_tags_and_line_ends(heard):
    page = """<h1>a</h1><p>b<b>c</b>&shy;<!-- -->d
      e<br>f <code>g</code> h<br> <br>i</p><a href=1>j</a>
      <a href=2>k</a>"""
    assert heard("html", page) == ["a", "bcd e f {x} h", "i", "j", "k"]


FRAGMENTS = """<p> </p> <b> </b> <div> </div> <script> </script> <style> </style> <!-- --> < > " ' =
    <a\thref= &amp; &lt; word <br> </ <! <textarea> </textarea>""".replace("\n", " ").split(" ")


@given(st.lists(st.sampled_from([*FRAGMENTS, " ", "\n"]), max_size=14).map("".join))
def test_html_is_cut_where_a_browser_cuts_it(page):
    html5lib = pytest.importorskip("html5lib")

    def nodes(source, change):
        tree = html5lib.parse(source, namespaceHTMLElements=False)
        for x in tree.iter():
            is_code = not isinstance(x.tag, str) or x.tag in ("script", "style", "textarea")
            yield x.tag, x.attrib, x.text if is_code else change(x.text or ""), change(x.tail or "")

    def change(text):
        return text.replace("word", "λέξη")

    result = convert_html(page.replace("word", " word"), lambda texts: list(map(change, texts)))
    assert list(nodes(result, str)) == list(nodes(page.replace("word", " word"), change))


@pytest.mark.parametrize(
    "head, encoding, written",
    [
        ("<meta charset=windows-1253>", "cp1253", "é".join("αβ")),
        ('<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=ISO-8859-7">', "greek", "α"),
        ('<?xml version="1.0" encoding="iso-8859-1"?>', "latin-1", "éα"),
        ("<!-- <meta charset=latin1> --><meta charset='utf-16'/>", "utf-8", "α"),
        ("\ufeff<meta charset=windows-1253>", "utf-8", "α"),
    ],
)
def test_a_page_stays_in_its_encoding(rewritten, head, encoding, written):
    result = rewritten("html", f"{head}£a".encode(encoding), convert=lambda _: ["£" + written])
    assert result == f"{head}£{written}".encode(encoding, "xmlcharrefreplace")


@pytest.mark.parametrize("name", ["html", "markdown"])
def test_a_page_past_the_limit_is_refused(rewritten, monkeypatch, name):
    monkeypatch.setattr(text, "MOST_HELD", 5)
    with pytest.raises(InputError, match="over 5 characters"):
        rewritten(name, "ela edw")


@pytest.mark.parametrize(
    "page",
    [
        "---\ntitle: a\n---\n# ⟦b⟧ {#c}\n\n---\n⟦d⟧\n---\n",
        "+++\na = 1\n+++\n⟦b⟧",
        "⟦α⟧ `b`\n\n```c\nd\n```\n\n    e\n\n- ⟦f⟧\n\n  ~~~\n  g\n  ~~~\n- [x] ⟦h⟧",
        '[⟦a⟧](b "c") [⟦d⟧][e] [e] [e][] [⟦f⟧] ![g](h) <http://i.gr> [[j]] ⟦k⟧\n\n[e]: l "m"\n',
        "| ⟦a⟧ | ⟦b⟧ \\| ⟦c⟧ |\n|:--|--:|\n| `d` | ⟦e⟧ |\n| ⟦f⟧ |\n",
        '⟦a⟧ <kbd>b</kbd> <span translate="no">*c*</span> <i title="d">⟦e⟧</i> <!-- f -->',
        "<div>\n⟦a⟧\n</div>\n\n<div translate=no>\n\nb\n\n</div>\n\n<pre>\nc\n\nd</pre>\n\n⟦e⟧",
        "> [!NOTE]\n> ⟦a⟧[^b] $c$ \\* &amp; ⟦d_e⟧\n\n[^b]: ⟦f⟧\n\n$$\ng\n$$\n",
        "{% include a_b.html %} ⟦c⟧ {{< d e >}}\n\n:::tip ⟦f⟧\n⟦g⟧\n:::\n\n[TOC]\n",
        "- [![a](b)](c)\n- ⟦d⟧ ![e](f)\n- ⟦g⟧",
    ],
)
def test_only_the_prose_of_markdown_changes(check_marked, page):
    check_marked("markdown", page)


def test_a_paragraph_of_markdown_is_one_message(heard):
    page = "# a\n> b**c**d\n> [e](f) `g`  \nh\n\n- i\n- j\n  - k\n\nl|m\n-|-\n"
    assert heard("markdown", page) == ["a", "bcd e {x} h", "i", "j", "k", "l", "m"]


@pytest.mark.parametrize("name, written", [("html", "&lt;b>*a*"), ("markdown", r"\<b>\*a\*")])
def test_converted_text_stays_text(rewritten, name, written):
    assert rewritten(name, "a", convert=lambda _: ["<b>*a*"]) == written
