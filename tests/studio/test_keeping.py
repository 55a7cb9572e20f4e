"""Nobody's work is lost: reloads, tabs, storage that fails, and a server that goes away."""

import json

import pytest

from .studio_page import clipboard, expect, go, pick, put_caret, shows, submit, write

FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"
BLOCKED = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } })"""


def test_a_reload_right_after_a_key(visit, greek):
    page = visit(greek)
    write(page, "to fili")
    pick(page, "fili", "φυλή")
    put_caret(page, 7)
    page.keyboard.type(" mou")
    page.reload()
    shows(page, "Το φυλή μου")
    shows(visit(greek), "Το φυλή μου")


def test_two_tabs_keep_a_text_each_and_share_the_edits(visit, greek):
    first = visit(greek)
    write(first, "to spiti")
    first.reload()
    second = visit(greek)
    write(second, "to nero")
    expect(second.locator("#texts option")).to_have_count(2)
    go(second, "edits")
    submit(second, "#word-form", typed="spiti", word="οίκημα")
    expect(first.locator("#output")).to_have_text("Το οίκημα")
    go(second, "convert")
    for page, output in ((first, "Το οίκημα"), (second, "Το νερό")):
        page.reload()
        shows(page, output)


def test_a_deleted_text_comes_back(visit, greek):
    page = visit(greek)
    write(page, "to spiti")
    page.click("#new-text")
    page.keyboard.type("to nero")
    page.dblclick("#delete-text")
    shows(page, "Το σπίτι")
    page.click("#restore-text")
    shows(page, "Το νερό")
    expect(page.locator("#texts option")).to_have_text(["to nero", "to spiti"])


@pytest.mark.parametrize("failing", [FULL, BLOCKED], ids=["full", "blocked"])
def test_without_storage_the_page_works_and_warns(visit, greek, failing):
    page = visit(greek, "edits", before=failing)
    submit(page, "#word-form", typed="spiti", word="οίκημα")
    expect(page.locator("#unsaved")).to_be_visible()
    go(page, "convert")
    write(page, "to spiti")
    shows(page, "Το οίκημα")
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.accept()


def test_offline_output_is_stale_until_the_server_is_back(visit, studio, greek):
    studio.start(greek)
    page = visit(studio.url)
    write(page, "to spiti")
    page.evaluate("navigator.clipboard.writeText('untouched')")
    studio.stop()
    page.keyboard.type(" mou")
    expect(page.locator("#offline")).to_be_visible()
    expect(page.locator("#stale")).to_be_visible()
    expect(page.locator("#copy")).to_be_disabled()
    page.evaluate("getSelection().selectAllChildren(document.getElementById('output'))")
    page.locator("#output .word").first.press("Control+c")
    assert clipboard(page) == "untouched"
    studio.start(greek)
    shows(page, "Το σπίτι μου")
    expect(page.locator("#offline")).to_be_hidden()


def test_no_line_keeps_the_output_of_a_model_that_is_gone(visit, studio, greek):
    studio.start(greek)
    page = visit(studio.url)
    write(page, "to spiti\n")
    studio.start(greek.edited([("spiti", "οίκημα")]))
    page.keyboard.type("to nero")
    shows(page, "Το οίκημα", "Το νερό")


def test_a_text_over_the_limit_is_stale_and_can_be_cut_into_pages(visit, greek):
    page = visit(greek)
    write(page, "to spiti")
    page.fill("#text", "kalimera " * 2500)
    expect(page.locator("#stale")).to_contain_text("22,500 characters")
    expect(page.locator("#copy")).to_be_disabled()
    page.click("#cut-pages")
    expect(page.locator("#pages option")).to_have_count(2)
    expect(page.locator("#copy")).to_be_enabled()


def test_edits_outlast_a_retraining_that_changes_the_letters(visit, studio, train_on):
    pairs = "nero\tνερό\nela\tέλα\n"
    fewer, more = (train_on({"pairs": x}) for x in (pairs, pairs + "zoo\tζώο\n"))
    studio.start(more)
    page = visit(studio.url, "edits")
    submit(page, "#word-form", typed="ela", word="νερό")
    submit(page, "#rule-form", typed="n", standard="ζ")
    expect(page.locator("#edit-count")).to_have_text("2")
    studio.start(fewer)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#rule-edits")).to_contain_text("Not in use")
    go(page, "convert")
    write(page, "ela")
    shows(page, "Νερό")
    studio.start(more)
    page.reload()
    expect(page.locator("#edit-count")).to_have_text("2")


def test_edits_stored_by_the_first_release_are_gathered(visit, greek):
    stored = {
        f"g2g edits: Greeklish, Greek, {letters}": json.dumps({"words": [edit], "rules": []})
        for letters, edit in (
            ("αβ", {"typed": "spiti", "word": "οίκημα"}),
            ("αβγ", {"typed": "nero", "word": "ύδωρ"}),
        )
    }
    page = visit(greek, before=f"Object.assign(localStorage, {json.dumps(stored)})")
    write(page, "spiti nero")
    shows(page, "Οίκημα ύδωρ")
