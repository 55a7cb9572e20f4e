import pytest

from g2g_ngram.files.tables import read_pairs

from .studio_page import downloaded, expect, go, write

TEXT = "nero fili\nela nero\nnero kali\nnero fili"


def is_at(page, line, count):
    expect(page.locator("#review-place")).to_contain_text(f"line {line} ")
    expect(page.locator("#review-count")).to_have_text(count)
    page.wait_for_selector("#rivals[aria-busy=false]")


def rivals(page):
    return page.locator("#rivals .standard").all_inner_texts()


def saved_pairs(page):
    return [(x.typed, *x.standards) for x in read_pairs(downloaded(page, "#download-pairs"))]


def open_file(page, path, content):
    path.write_bytes(content)
    page.set_input_files("#text-file", path)


@pytest.fixture
def page(visit, homophones):
    page = visit(homophones)
    write(page, TEXT)
    go(page, "review")
    is_at(page, 1, "0 decided, 3 to go")
    return page


def test_accept_pick_and_retype_by_keyboard(page):
    assert sorted(rivals(page)[:2]) == sorted(["φιλί", "φίλη"])
    accepted = rivals(page)[0]
    page.keyboard.press("Enter")
    is_at(page, 3, "1 decided, 2 to go")
    picked = rivals(page)[1]
    page.keyboard.press("2")
    is_at(page, 4, "2 decided, 1 to go")
    page.keyboard.type("Philly\n")
    expect(page.locator("#review-done")).to_be_focused()
    lines = [f"Νερό {accepted}", "Έλα νερό", f"Νερό {picked}", "Νερό Philly"]
    assert downloaded(page, "#download-text").read_text("utf-8") == "\n".join(lines)
    assert saved_pairs(page) == list(zip(TEXT.split("\n"), lines, strict=True))


def test_keys_that_come_before_an_answer_each_reach_their_word(page):
    held = []
    page.route("**/picks", lambda route: held.append(route))
    page.keyboard.type("x\n\nPhi")
    page.unroute("**/picks")
    is_at(page, 4, "2 decided, 1 to go")
    page.keyboard.type("lly\n")
    expect(page.locator("#review-done")).to_be_focused()
    lines = downloaded(page, "#download-text").read_text("utf-8").split("\n")
    assert (lines[0], lines[3]) == ("Νερό x", "Νερό Philly")


def test_skipping_undoing_and_going_on_after_a_reload(page):
    page.keyboard.press("ArrowRight")
    is_at(page, 3, "0 decided, 3 to go")
    page.keyboard.press("Enter")
    is_at(page, 4, "1 decided, 2 to go")
    page.keyboard.press("Backspace")
    is_at(page, 3, "0 decided, 3 to go")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    is_at(page, 3, "1 decided, 2 to go")
    page.reload()
    is_at(page, 3, "1 decided, 2 to go")
    expect(page.locator("#rivals")).to_be_focused()


def test_the_pair_file_leaves_out_the_models_own_guesses(page):
    page.keyboard.press("Enter")
    is_at(page, 3, "1 decided, 2 to go")
    assert [typed for typed, _ in saved_pairs(page)] == ["nero fili", "ela nero"]
    page.check("#only-decided")
    assert [typed for typed, _ in saved_pairs(page)] == ["nero fili"]


def test_a_file_of_several_pages_is_reviewed_whole(page, tmp_path):
    lines = ["nero fili", *["ela nero"] * 3000, "nero kali", ""]
    open_file(page, tmp_path / "chat.txt", "\r\n".join(lines).encode("utf-16"))
    is_at(page, 1, "0 decided, 2 to go")
    page.keyboard.type("x\n")
    expect(page.locator("#review-place")).to_contain_text("page 2")
    page.wait_for_selector("#rivals[aria-busy=false]")
    page.keyboard.type("y\n")
    expect(page.locator("#review-done")).to_be_visible()
    wanted = ["Νερό x", *["Έλα νερό"] * 3000, "Νερό y", ""]
    assert downloaded(page, "#download-text").read_bytes().decode() == "\r\n".join(wanted)
    assert len(saved_pairs(page)) == 3002
    page.select_option("#texts", label="nero fili")
    is_at(page, 1, "0 decided, 3 to go")


def test_a_file_in_another_encoding_asks_for_it(page, tmp_path):
    open_file(page, tmp_path / "old.txt", "nero fili νερό".encode("cp1253"))
    expect(page.locator("#problem")).to_contain_text("old.txt, line 1: not UTF-8")
    page.fill("#text-encoding", "windows-1253")
    page.keyboard.press("Enter")
    expect(page.locator("#review-typed")).to_have_text("nero fili νερό")
