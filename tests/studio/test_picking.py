"""Picks, under typing at a real caret."""

import random

import pytest

from .studio_page import expect, go, open_word, paste, pick, put_caret, shows, submit, write

EDITS = 12


@pytest.fixture
def page(visit, greek):
    """`to fili`, with φυλή picked."""
    page = visit(greek)
    write(page, "to fili")
    pick(page, "fili", "φυλή")
    return page


def picks_by_line(page):
    page.wait_for_selector("#output[aria-busy=false]")
    return [x.locator(".picked").all_inner_texts() for x in page.locator("#output > div").all()]


def test_typing_a_like_word_right_before_a_pick(page):
    put_caret(page, 3)
    page.keyboard.type("fili")
    assert picks_by_line(page) == [[]]
    page.keyboard.type(" ")
    expect(page.locator("#output .word").nth(2)).to_have_class("word picked")
    assert picks_by_line(page) == [["φυλή"]]


def test_pasting_the_same_line_above(page):
    put_caret(page, 0)
    paste(page, "😀 to fili\nto fili\n")
    expect(page.locator("#output > div")).to_have_count(3)
    assert picks_by_line(page) == [[], [], ["φυλή"]]


def press_to_the_end(page, key):
    """How much one undo or redo covers is the browser's affair."""
    for _ in range(2 * EDITS):
        page.keyboard.press(key)


def test_undo_and_redo(page):
    page.reload()
    shows(page, "Το φυλή")
    put_caret(page, 7)
    for _ in " fili":
        page.keyboard.press("Backspace")
    for _ in range(2):
        expect(page.locator("#output .word")).to_have_count(1)
        press_to_the_end(page, "Control+z")
        shows(page, "Το φυλή")
        press_to_the_end(page, "Control+Shift+z")


@pytest.mark.parametrize("seed", range(3))
def test_undoing_any_edits_gives_every_pick_back(visit, greek, seed):
    page, chance = visit(greek), random.Random(seed)
    write(page, "to fili fili\nto fili")
    for nth, word in enumerate(("φυλή", "φίλοι", "φιλεί")):
        pick(page, "fili", word, nth)
    page.reload()
    shows(page, "Το φυλή φίλοι", "Το φιλεί")
    keys = ["i", "Space", "Enter", "Backspace", "Delete", "Control+x", "Control+v"]
    for key in chance.choices(keys, k=EDITS):
        start = chance.randint(0, len(page.input_value("#text")))
        put_caret(page, start, start + chance.choice([0, 0, 1, 3]))
        page.keyboard.press(key)
    press_to_the_end(page, "Control+z")
    shows(page, "Το φυλή φίλοι", "Το φιλεί")


def test_undo_of_typing_keeps_a_later_pick(page):
    page.reload()
    shows(page, "Το φυλή")
    put_caret(page, 0)
    page.keyboard.type("nero\n")
    pick(page, "fili", "φίλοι")
    page.focus("#text")
    press_to_the_end(page, "Control+z")
    shows(page, "Το φίλοι")


def test_a_deleted_words_pick_does_not_pass_to_its_twin(page):
    put_caret(page, 7)
    page.keyboard.type(" fili")
    put_caret(page, 3)
    for _ in "fili ":
        page.keyboard.press("Delete")
    assert picks_by_line(page) == [[]]


def test_a_slip_inside_the_word_that_is_mended(page):
    put_caret(page, 7)
    page.keyboard.press("Backspace")
    page.keyboard.type("o")
    assert picks_by_line(page) == [[]]
    page.keyboard.press("Backspace")
    page.keyboard.type("i")
    shows(page, "Το φυλή")


def test_a_pick_stays_out_of_a_mention(page):
    put_caret(page, 3)
    page.keyboard.type("@")
    expect(page.locator("#output")).to_contain_text("@fili")


def test_a_pick_moves_with_cut_and_paste(page):
    put_caret(page, 0, 7)
    page.keyboard.press("Control+x")
    page.keyboard.type("nero\n")
    page.keyboard.press("Control+v")
    shows(page, "Νερό", "Το φυλή")


def test_composing_with_an_input_method(page):
    keyboard = page.context.new_cdp_session(page)
    put_caret(page, 3)
    for text in ("f", "fi", "fili"):
        keyboard.send(
            "Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1}
        )
    keyboard.send("Input.insertText", {"text": "fili "})
    expect(page.locator("#text")).to_have_value("to fili fili")
    expect(page.locator("#output .word").nth(2)).to_have_class("word picked")


def test_a_pick_takes_the_capital_of_its_place(page):
    put_caret(page, 2)
    page.keyboard.type(".")
    expect(page.locator("#output .picked")).to_have_text("Φυλή")
    page.keyboard.press("Backspace")
    shows(page, "Το φυλή")
    put_caret(page, 3, 4)
    page.keyboard.type("F")
    shows(page, "Το Φυλή")


def test_picking_by_keyboard(visit, greek):
    page = visit(greek)
    write(page, "😀 ena\n😀 to fili")
    page.focus("#copy")
    for key in ("Tab", "End", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#trace-title")).to_contain_text("fili")
    for key in ("Tab", "Tab"):
        page.keyboard.press(key)
    for row in page.locator("#candidates tbody tr").all()[1:3]:
        word, score = (row.locator(x).first.inner_text() for x in ("bdi", "td:nth-child(3)"))
        page.keyboard.press("ArrowDown")
        expect(page.locator("#output .picked")).to_have_text(word)
        expect(page.locator(".parts tbody tr").last).to_contain_text(f"score{score}")
    page.keyboard.press("Escape")
    expect(page.locator("#output .picked")).to_be_focused()


def test_the_panel_why_not_and_always_know_of_the_pick(page):
    page.reload()
    open_word(page, "fili")
    expect(page.locator("#trace-title")).to_have_text("fili → φυλή")
    submit(page, "#why-not", wanted="φυλή")
    expect(page.locator("#why-not-answer")).to_contain_text("You picked φυλή")
    page.get_by_role("button", name="Always write this").click()
    go(page, "edits")
    expect(page.locator("#word-edits tbody")).to_contain_text("filiφυλή")


def test_always_stores_the_dictionary_form(visit, greek):
    page = visit(greek)
    write(page, "Eleni, to onoma mou\nKALIMERA")
    for count, typed in enumerate(("Eleni", "onoma", "KALIMERA"), 1):
        open_word(page, typed)
        page.get_by_role("button", name="Always write this").click()
        expect(page.locator("#edit-count")).to_have_text(str(count))
    go(page, "edits")
    expect(page.locator("#word-edits .standard")).to_have_text(["Ελένη", "όνομα", "καλημέρα"])


def test_a_candidate_of_fewer_or_more_words(visit, greek):
    page = visit(greek)
    write(page, "ka tse kala\nkali mera")
    open_word(page, "ka tse")
    page.locator("#candidates").get_by_text("Κα", exact=True).click()
    expect(page.locator("#output > div").first).to_have_text(
        f"Κα {greek.convert('tse', capitals='names')} καλά"
    )
    pick(page, "kali", "Καλημέρα")
    expect(page.locator("#output > div").last).to_have_text("Καλημέρα")
    page.get_by_role("button", name="Undo pick").click()
    expect(page.locator("#output > div").last).to_have_text("Καλή μέρα")
