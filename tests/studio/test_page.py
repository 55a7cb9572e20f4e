import re

import pytest

import g2g_ngram

from .studio_page import (
    clipboard,
    downloaded,
    expect,
    go,
    is_on_screen,
    open_word,
    put_caret,
    shows,
    submit,
    write,
)

MARKUP = "<img src=x onerror=alert(1)><b>kala</b>"


def test_output_follows_the_keys_and_marks_doubtful_words(visit, greek):
    page = visit(greek)
    text = "fili xrwmpatsi pou lipi"
    page.fill("#text", "")
    page.type("#text", text)
    expect(page.locator("#output")).to_have_text(greek.convert(text))
    doubtful = [token.output for token in greek.analyse(text).tokens if token.confidence < 0.8]
    assert page.locator("#output .doubtful").all_inner_texts() == doubtful != []


def test_pruned_rivals_and_the_rules_behind_a_score_are_shown(visit, greek):
    page = visit(greek)
    write(page, "den to kseri kanis")
    page.click(".word[title=kanis]")
    expect(page.locator("#candidates")).to_contain_text("κάνεις")
    expect(page.locator("#candidates .tag").first).to_have_text("pruned")
    winner = greek.explain("den to kseri kanis").tokens[-1].candidates[0]
    expect(page.locator("#reasons .charges .rule")).to_have_count(len(winner.rules))


def test_align_says_when_no_rules_spell_the_pair(visit, greek):
    page = visit(greek, "align")
    submit(page, "#align-form", typed="nebo", standard="νερό")
    expect(page.locator("#alignment .warning")).to_contain_text("No rules spell")
    expect(page.locator(".warp .taken").first).to_have_css("outline-style", "dashed")
    expect(page.locator("#alignment :is(.windows, .charges)")).to_have_count(0)


def test_why_not_offers_the_edit_that_mends_it(visit, greek):
    page = visit(greek)
    write(page, "to spiti")
    page.click(".word[title=spiti]")
    submit(page, "#why-not", wanted="σπήτυ")
    expect(page.locator("#why-not-answer")).to_contain_text("not in the lexicon")
    page.click("#why-not-answer button")
    expect(page.locator("#output")).to_have_text("Το σπήτυ")
    expect(page.locator("#reasons")).to_contain_text("your word 1")
    expect(page.locator(".word[title$=spiti]")).to_be_focused()


def test_a_word_leads_to_its_alignment(visit, greek):
    page = visit(greek)
    write(page, "thelei")
    page.click(".word")
    page.get_by_role("button", name="Align").click()
    expect(page.locator("#alignment .step > .standard")).to_have_text(["θ", "ε", "λ", "ει"])
    expect(page.locator(".warp .taken")).to_have_count(5)


def test_finding_a_rule_and_forbidding_it(visit, greek):
    page = visit(greek, "rules")
    page.click(".heat [title^='θ typed as 8']")
    expect(page.locator("#chart-scope")).to_have_text("the rules found")
    page.get_by_role("button", name="Edit 8 for θ").first.click()
    page.keyboard.type("0\n")
    expect(page.locator("#rule-edits")).to_contain_text("forbidden")
    assert "8\tθ\t\t\t0\t0\t" in downloaded(page, "[data-download=rules]").read_text("utf-8")


def test_a_window_shows_its_evidence_and_can_be_forbidden(visit, windowed):
    page = visit(windowed, "rules")
    page.fill("#rule-filter [name=typed]", "tha")
    row = page.locator("#rule-table tbody tr").first
    expect(row).to_contain_text("th·a")
    expect(row).to_contain_text("4/5, 80%")
    row.get_by_role("button", name="Edit").click()
    page.keyboard.type("0\n")
    expect(page.locator("#rule-edits")).to_contain_text("th·aθ·αanywhereforbidden")


def test_markup_stays_text(visit, greek, tmp_path):
    (tmp_path / "pairs.tsv").write_text(f"spiti {MARKUP}\t{MARKUP}\n", "utf-8")
    page = visit(greek)
    write(page, MARKUP)
    page.click("nav >> text=Edits")
    submit(page, "#word-form", typed="spiti", word=MARKUP)
    page.set_input_files("#pair-form [type=file]", tmp_path / "pairs.tsv")
    expect(page.locator("#changes tbody")).to_contain_text(MARKUP)
    expect(page.locator("img, b")).to_have_count(0)


def test_a_right_to_left_model(visit, hebrew, tmp_path):
    page = visit(hebrew)
    write(page, "shalom olam")
    first, second = page.locator(".word").all()
    expect(first).to_have_text("שלום")
    assert first.bounding_box()["x"] > second.bounding_box()["x"]
    first.press("ArrowLeft")
    expect(second).to_be_focused()
    go(page, "rules")
    expect(page.locator("#rule-filter [name=context]")).to_have_css("direction", "rtl")
    go(page, "edits")
    submit(page, "#word-form", typed="olam", word="ספר")
    (tmp_path / "pairs.tsv").write_text("shalom olam\tשלום עולם\n", "utf-8")
    page.set_input_files("#pair-form [type=file]", tmp_path / "pairs.tsv")
    for cell in range(3, 6):
        expect(page.locator("#changes td").nth(cell)).to_have_css("direction", "rtl")


@pytest.mark.parametrize("name", ["greek", "hebrew"])
def test_every_view_fits_a_narrow_window(visit, request, name):
    page = visit(request.getfixturevalue(name))
    page.set_viewport_size({"width": 340, "height": 700})
    page.locator(".word").first.click()
    drawn = {"convert": ".parts", "review": "#review-bar", "uses": "#use-count", "rules": ".heat"}
    drawn |= {"align": ".warp", "edits": "#pair-form"}
    for view, content in drawn.items():
        page.click(f"nav [href='#{view}']")
        expect(page.locator(content)).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, view


def test_a_words_panel_opens_on_a_phones_screen(visit, greek):
    page = visit(greek)
    page.set_viewport_size({"width": 360, "height": 640})
    write(page, "to spiti")
    open_word(page, "spiti")
    assert is_on_screen(page, "#candidates label")
    assert is_on_screen(page, "#output .opened")


def test_the_output_follows_the_caret(visit, greek):
    page = visit(greek)
    write(page, "nero\n" + "to spiti\n" * 200)
    page.keyboard.type("thalassa")
    assert is_on_screen(page, ".word[title=thalassa]")
    page.keyboard.press("Control+Home")
    assert is_on_screen(page, ".word[title=nero]")


def test_copying_keeps_the_line_breaks_and_says_so(visit, greek):
    page = visit(greek)
    write(page, "to spiti\n\nto  nero\nkalimera")
    page.evaluate("getSelection().selectAllChildren(document.getElementById('output'))")
    page.locator("#output .word").first.press("Control+c")
    assert clipboard(page) == "Το σπίτι\n\nΤο  νερό\nΚαλημέρα"
    write(page, "to nero\n")
    page.click("#copy")
    expect(page.locator("#notice")).to_have_text("Copied.")
    assert clipboard(page) == "Το νερό\n"


def test_a_slow_answer_shows_and_the_older_output_is_not_copied(visit, greek):
    page = visit(greek)
    write(page, "to spiti")
    held = []
    page.route("**/convert", lambda route: held.append(route))
    put_caret(page, 8)
    with page.expect_request("**/convert"):
        page.keyboard.type(" mou")
    expect(page.locator("#busy")).not_to_have_css("opacity", "0")
    expect(page.locator("#output")).to_have_css("opacity", "0.5")
    page.click("#copy")
    page.unroute("**/convert")
    expect(page.locator("#notice")).to_have_text("Copied.")
    assert clipboard(page) == "Το σπίτι μου"


def test_the_options_are_those_of_the_api(visit, greek):
    page = visit(greek)
    write(page, "kalimera? nero")
    page.click("#show-options")
    names = page.eval_on_selector_all("#options [name]", "fields => fields.map(x => x.name)")
    assert sorted(names) == sorted([*g2g_ngram.Options._fields, "literal"])
    page.check("#options [name=literal]")
    shows(page, "καλημέρα? νερό")
    page.reload()
    shows(page, "καλημέρα? νερό")


def test_a_trace_is_in_plain_words(visit, greek):
    page = visit(greek)
    write(page, "kalimera")
    open_word(page, "kalimera")
    expect(page.locator(".facts")).to_contain_text("[start] καλημέρα")


def test_the_charts_show_the_rules_that_the_search_finds(visit, windowed):
    page = visit(windowed, "rules")
    submit(page, "#rule-filter", standard="θ", context="_α")
    row = page.locator("#rule-table tbody tr").first
    expect(row).to_contain_text("th·a")
    share = row.locator(".share").first.inner_text()
    expect(page.locator("#letter-charts figure").first).to_contain_text(f"th·a{share}")
    page.click("#rule-filter [type=reset]")
    page.select_option("#rule-filter [name=source]", "user")
    expect(page.locator("#heat-map")).to_have_text("No rule fits this search.")


def test_the_rules_view_keeps_its_buttons_and_heads_in_sight(visit, greek):
    page = visit(greek, "rules")
    page.set_viewport_size({"width": 1280, "height": 600})
    page.locator(".heat tbody tr").last.locator("td").last.scroll_into_view_if_needed()
    page.eval_on_selector("#heat-map", "map => map.scrollIntoView()")
    assert is_on_screen(page, ".heat thead th:last-child")
    assert is_on_screen(page, ".heat tbody tr:last-child th")
    edit = page.get_by_role("button", name=re.compile("^Edit ")).first.bounding_box()
    assert edit["x"] + edit["width"] < 1280


def test_a_rule_leads_to_its_uses_and_a_use_to_its_word(visit, greek):
    page = visit(greek)
    write(page, "to spiti\n😀 8elw thalassa, 8a er8w")
    go(page, "rules")
    submit(page, "#rule-filter", typed="8", standard="θ", context="none")
    expect(page.locator("#rule-count")).to_have_text("1 of 1")
    page.get_by_role("button", name="Uses of 8 for θ").click()
    expect(page.locator("#use-lines button")).to_have_text(["θέλω", "θα", "έρθω"])
    page.locator("#use-lines button").last.click()
    expect(page.locator("#trace-title")).to_have_text("er8w → έρθω")


def test_every_control_has_a_name(visit, greek):
    page = visit(greek)
    open_word(page, "pame")
    drawn = {"convert": ".parts", "review": "#review-bar", "uses": "#use-count", "rules": ".heat"}
    for view, content in (drawn | {"align": ".warp", "edits": "#pair-form"}).items():
        go(page, view)
        expect(page.locator(content)).to_be_visible()
        tree = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
        roles = ("button", "textbox", "combobox", "checkbox", "radio", "listbox", "link")
        controls = [x for x in tree if x.get("role", {}).get("value") in roles]
        assert controls
        assert [x for x in controls if not x["name"]["value"].strip()] == [], view
