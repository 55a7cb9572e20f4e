from pathlib import Path

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

MARKUP = "<img src=x onerror=alert(1)><b>kala</b>"


def write(page, model, text):
    page.fill("#text", text)
    expect(page.locator("#output p")).to_have_text(model.convert(text).split("\n"))


def submit(page, form, **fields):
    for name, value in fields.items():
        page.fill(f"{form} [name={name}]", value)
    page.keyboard.press("Enter")


def test_output_follows_the_keys_and_marks_doubtful_words(visit, greek):
    page = visit(greek)
    text = "fili xrwmpatsi pou lipi"
    page.fill("#text", "")
    page.type("#text", text)
    expect(page.locator("#output")).to_have_text(greek.convert(text))
    doubtful = [token.output for token in greek.analyse(text).tokens if token.confidence < 0.8]
    assert page.locator("#output .doubtful").all_inner_texts() == doubtful != []


def test_picking_by_keyboard_survives_more_typing(visit, greek):
    page = visit(greek)
    write(page, greek, "😀 ena\n😀 to fili")
    page.focus("#copy")
    for key in ("Tab", "End", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#trace-title")).to_contain_text("fili")
    with page.expect_response("**/explain"):
        page.press("#wide", "Space")
    second = page.locator("#candidates tbody tr").nth(1)
    reading, score = (second.locator(part).inner_text() for part in ("bdi", "td:nth-child(3)"))
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#output .picked")).to_have_text(reading)
    expect(page.locator(".parts tbody tr").last).to_contain_text(f"score{score}")
    page.fill("#text", "kalimera 😀 ena\n😀 to fili")
    expect(page.locator("#output")).to_contain_text("Καλημέρα")
    expect(page.locator("#output .picked")).to_have_text(reading)


def test_pruned_rivals_and_the_rules_behind_a_score_are_shown(visit, greek):
    page = visit(greek)
    write(page, greek, "den to kseri kanis")
    page.click(".word[title=kanis]")
    expect(page.locator("#candidates")).to_contain_text("κάνεις")
    expect(page.locator("#candidates .tag").first).to_have_text("pruned")
    winner = greek.explain("den to kseri kanis").tokens[-1].candidates[0]
    expect(page.locator("#reasons .charges .rule")).to_have_count(len(winner.rules))


def test_align_says_when_no_rules_spell_the_pair(visit, greek):
    page = visit(greek, "align")
    submit(page, "#align-form", typed="nebo", standard="νερό")
    expect(page.locator("#alignment .card > :first-child").first).to_contain_text("No rules spell")


def test_why_not_offers_the_edit_that_mends_it(visit, greek):
    page = visit(greek)
    write(page, greek, "to spiti")
    page.click(".word[title=spiti]")
    submit(page, "#why-not", wanted="σπήτυ")
    expect(page.locator("#why-not-answer")).to_contain_text("not in the lexicon")
    page.click("#why-not-answer button")
    expect(page.locator("#output")).to_have_text("Το σπήτυ")
    expect(page.locator("#reasons")).to_contain_text("your word 1")
    expect(page.locator(".word[title$=spiti]")).to_be_focused()


def test_a_word_leads_to_its_alignment(visit, greek):
    page = visit(greek)
    write(page, greek, "thelei")
    page.click(".word")
    page.get_by_role("button", name="Align").click()
    expect(page.locator("#alignment .step > .standard")).to_have_text(["θ", "ε", "λ", "ει"])
    expect(page.locator(".warp .taken")).to_have_count(5)


def test_finding_a_rule_and_forbidding_it(visit, greek):
    page = visit(greek, "rules")
    page.click(".heat [title^='θ typed as 8']")
    expect(page.locator("#letter-charts figure")).to_have_count(1)
    page.locator("#rule-table button").first.click()
    page.keyboard.type("0\n")
    expect(page.locator("#rule-edits")).to_contain_text("forbidden")
    with page.expect_download() as download:
        page.click("[data-download=rules]")
    assert "8\tθ\t\t\t0\t0\t" in Path(download.value.path()).read_text("utf-8")


def test_a_window_shows_its_evidence_and_can_be_forbidden(visit, windowed):
    page = visit(windowed, "rules")
    page.fill("#rule-filter [name=typed]", "tha")
    row = page.locator("#rule-table tbody tr").first
    expect(row).to_contain_text("th·a")
    expect(row).to_contain_text("4/5, 80%")
    row.get_by_role("button").click()
    page.keyboard.type("0\n")
    expect(page.locator("#rule-edits")).to_contain_text("th·aθ·αanywhereforbidden")


def test_edits_are_judged_on_a_pair_file_and_outlast_a_reload(visit, greek, tmp_path):
    (tmp_path / "pairs.tsv").write_text("to spiti\tΤο οίκημα\nena spiti\tΈνα σπίτι\n", "utf-8")
    page = visit(greek, "edits")
    page.set_input_files("[type=file]", tmp_path / "pairs.tsv")
    expect(page.locator("#changes-summary")).to_contain_text("2 lines")
    submit(page, "#word-form", typed="spiti", word="οίκημα")
    expect(page.locator("#changes .tag")).to_have_text(["worse", "better"])
    page.reload()
    page.get_by_role("button", name="Remove").click()
    expect(page.locator("#word-edits")).to_be_empty()


def test_a_refused_edit_stays_in_its_form(visit, greek):
    page = visit(greek, "edits")
    submit(page, "#rule-form", typed="x", standard="ж")
    expect(page.locator("#problem")).to_contain_text("'ж'")
    expect(page.locator("#rule-form [name=standard]")).to_have_value("ж")
    expect(page.locator("#rule-edits")).to_be_empty()


def test_markup_stays_text(visit, greek, tmp_path):
    (tmp_path / "pairs.tsv").write_text(f"spiti {MARKUP}\t{MARKUP}\n", "utf-8")
    page = visit(greek)
    write(page, greek, MARKUP)
    page.click("nav >> text=Edits")
    submit(page, "#word-form", typed="spiti", word=MARKUP)
    page.set_input_files("[type=file]", tmp_path / "pairs.tsv")
    expect(page.locator("#changes tbody")).to_contain_text(MARKUP)
    expect(page.locator("img, b")).to_have_count(0)


def test_a_right_to_left_model(visit, hebrew):
    page = visit(hebrew)
    write(page, hebrew, "shalom olam")
    first, second = page.locator(".word").all()
    expect(first).to_have_text("שלום")
    assert first.bounding_box()["x"] > second.bounding_box()["x"]
    first.press("ArrowLeft")
    expect(second).to_be_focused()


@pytest.mark.parametrize("name", ["greek", "hebrew"])
def test_every_view_fits_a_narrow_window(visit, request, name):
    page = visit(request.getfixturevalue(name))
    page.set_viewport_size({"width": 340, "height": 700})
    page.locator(".word").first.click()
    drawn = {"convert": ".parts", "rules": ".heat", "align": ".warp", "edits": "#pair-form"}
    for view, content in drawn.items():
        page.click(f"nav [href='#{view}']")
        expect(page.locator(content)).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, view
