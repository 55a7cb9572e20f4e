import g2g_ngram

from .studio_page import downloaded, expect, submit


def add(page, form, **fields):
    submit(page, form, **fields)
    expect(page.locator(f"{form} [name=typed]")).to_have_value("")


def test_edits_are_judged_on_a_pair_file_that_can_be_loaded_again(visit, greek, tmp_path):
    pairs = tmp_path / "pairs.tsv"
    page = visit(greek, "edits")
    for times in (2, 1):
        pairs.write_text("to spiti\tΤο οίκημα\nena spiti\tΈνα σπίτι\n" * times, "utf-8")
        page.set_input_files("#pair-form [type=file]", pairs)
        expect(page.locator("#changes-summary")).to_contain_text(f"{2 * times} lines")
        # A browser sends no change for the file that the field still holds.
        expect(page.locator("#pair-form [type=file]")).to_have_value("")
    add(page, "#word-form", typed="spiti", word="οίκημα")
    expect(page.locator("#changes .tag")).to_have_text(["worse", "better"])


def test_a_refused_edit_stays_in_its_form(visit, greek):
    page = visit(greek, "edits")
    submit(page, "#rule-form", typed="x", standard="ж")
    expect(page.locator("#problem")).to_contain_text("The model's alphabet has no 'ж'")
    expect(page.locator("#rule-form [name=standard]")).to_have_value("ж")
    expect(page.locator("#rule-edits")).to_be_empty()


def test_a_double_click_removes_one_edit_which_can_be_restored(visit, greek):
    page = visit(greek, "edits")
    for typed in ("aaa", "bbb", "ccc"):
        add(page, "#word-form", typed=typed, word="νερό")
    page.get_by_role("button", name="Remove aaa").dblclick()
    buttons = page.locator("#word-edits button")
    expect(buttons).to_have_text(["Restore", "Remove", "Remove"])
    expect(buttons.first).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#edit-count")).to_have_text("3")
    page.reload()
    expect(page.locator("#word-edits .typed")).to_have_text(["aaa", "bbb", "ccc"])


def test_a_rule_replaces_one_that_differs_only_in_case(visit, greek):
    page = visit(greek, "edits")
    add(page, "#rule-form", typed="x", standard="χ", probability="0")
    add(page, "#rule-form", typed="X", standard="Χ", probability="0.9")
    expect(page.locator("#rule-edits button")).to_have_text(["Restore", "Remove"])
    expect(page.locator("#edit-count")).to_have_text("1")


def test_a_word_with_a_comma_is_read_back(visit, greek):
    page = visit(greek, "edits")
    for word in ("ό,τι", "ο,τιδήποτε"):
        submit(page, "#word-form", word=word)
        expect(page.locator("#word-edits")).to_contain_text(word)
    model = g2g_ngram.load(words=downloaded(page, "[data-download=words]"))
    assert [x[:2] for x in model.contents.edits.words] == [("ό,τι", ""), ("ο,τιδήποτε", "")]
