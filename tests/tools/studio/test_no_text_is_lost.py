"""Clashes, second tabs, renames and deletions, in the browser."""

from pathlib import Path

from playwright.sync_api import expect
from tools.studio.browsing import (
    add_line,
    button,
    editor,
    give_file,
    hold,
    open_card,
    open_file,
    save,
    start_a_clash,
    tiles,
)
from tools.studio.serving import BRIE, CARDS, DAIRY, FILE, FONDUE, GAME, GOUDA, edit_elsewhere, png

MINE = f"{GOUDA}\n  rarity: mine"
DECKED = DAIRY | {"set/game.toml": f"{GAME}[deck]\nmin = 1\n", "set/one.deck": "3 Brie\n3 Gouda\n"}


def test_a_clash_shows_every_changed_line_and_both_can_be_kept(page, visit):
    visit()
    theirs = GOUDA.replace("level: 5\n  tags: waxed", "tags: waxed\n  level: 5") + "\n  tags: waxed"
    start_a_clash(page, GOUDA, theirs)
    button(page, "Compare").click()
    # Each of these lines is somewhere in the other version too.
    expect(page.get_by_role("region", name="In the file").locator("mark")).to_have_count(2)
    button(page, "Keep both").click()
    expect(tiles(page)).to_have_text(["Brie", "Gouda", "Gouda mine", "Fondue"])
    both = f"{theirs}\n\n{MINE.replace('Gouda', 'Gouda mine')}"
    assert FILE.read_text() == CARDS.replace(GOUDA, both)


def test_both_versions_of_a_file_are_kept_line_by_line(page, visit):
    visit(DECKED)
    open_file(page, "one.deck")
    page.keyboard.insert_text("1 Fondue\n")
    edit_elsewhere("3 Gouda\n", "3 Gouda\n# Theirs\n", Path("set/one.deck"))
    button(page, "Compare").click()
    button(page, "Keep both").click()
    expect(editor(page)).to_contain_text("Theirs")
    save(page)
    assert Path("set/one.deck").read_text() == "3 Brie\n3 Gouda\n# Theirs\n1 Fondue\n"


def test_save_mine_can_be_undone_even_after_a_reload(page, visit):
    visit()
    start_a_clash(page)
    theirs = FILE.read_text()
    button(page, "Compare").click()
    button(page, "Save mine").click()
    expect(page.locator("#save-state")).to_have_text("Saved")
    assert FILE.read_text() == CARDS.replace(GOUDA, MINE)
    page.reload()
    button(page, "Removed text").click()
    expect(page.get_by_role("dialog").locator("pre")).to_contain_text("level: 6")
    button(page, "Bring back").click()
    expect(button(page, "Compare")).to_be_visible()
    expect(editor(page)).to_contain_text("rarity: mine")
    assert FILE.read_text() == theirs


def test_slow_saves_do_not_clash_with_each_other(page, visit):
    visit()
    open_card(page, "Gouda")
    release = hold(page, "save-card")
    add_line(page, "rarity: mine")
    page.keyboard.press("ControlOrMeta+s")
    add_line(page, "artist: me")
    page.keyboard.press("ControlOrMeta+s")
    for name in ("Brie", "Gouda"):
        page.locator(".tile").get_by_text(name, exact=True).click()
    release()
    expect(page.locator("#save-state")).to_have_text("Saved")
    expect(editor(page)).to_contain_text("artist: me")
    expect(page.locator("#notice")).to_be_hidden()
    assert FILE.read_text() == CARDS.replace(GOUDA, f"{MINE}\n  artist: me")


def test_two_tabs_share_a_draft(page, visit):
    studio = visit()
    open_card(page, "Gouda")
    second = page.context.new_page()
    second.goto(studio.address)
    open_card(second, "Gouda")
    page.bring_to_front()
    add_line(page, "rarity: mine")
    expect(editor(second)).to_contain_text("rarity: mine")
    second.bring_to_front()
    second.reload()
    expect(editor(second)).to_be_focused()
    add_line(second, "artist: me")
    expect(editor(page)).to_contain_text("artist: me")
    second.close()
    page.bring_to_front()
    save(page)
    assert FILE.read_text() == CARDS.replace(GOUDA, f"{MINE}\n  artist: me")


def test_what_names_a_card_follows_its_new_name(page, visit):
    fondue = f'{FONDUE}\n  if you control "Brie", draw 1'
    visit(DECKED | {str(FILE): CARDS.replace(FONDUE, fondue)})
    open_card(page, "Fondue")
    add_line(page, "rarity: mine")
    open_card(page, "Brie")
    page.keyboard.press("ControlOrMeta+Home")
    for key in ("End", "ArrowLeft"):
        page.keyboard.press(key)
    page.keyboard.type(" Noir")
    save(page)
    expect(page.locator("#toasts")).to_contain_text("the card Fondue and the deck one")
    assert FILE.read_text() == CARDS.replace(FONDUE, fondue).replace("Brie", "Brie Noir")
    assert Path("set/one.deck").read_text() == "3 Brie Noir\n3 Gouda\n"
    open_card(page, "Fondue")
    save(page)
    assert FILE.read_text().endswith('"Brie Noir", draw 1\n  rarity: mine\n')
    expect(page.locator("#show-problems")).to_have_text("No problems")


def test_a_name_that_is_taken_is_refused_and_the_text_stays(page, visit):
    visit()
    open_card(page, "Gouda")
    editor(page).fill(MINE.replace("Gouda", "brie"))
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_contain_text('already a card called "Brie"')
    page.reload()
    expect(editor(page)).to_contain_text("rarity: mine")
    assert FILE.read_text() == CARDS


def test_a_deleted_card_that_was_never_saved_can_be_brought_back(page, visit):
    visit()
    button(page, "New card").click()
    button(page, "Power up").click()
    expect(editor(page)).to_be_focused()
    page.keyboard.type("Cracker")
    button(page, "Delete").click()
    expect(tiles(page)).to_have_count(3)
    page.reload()
    button(page, "Bring back “Cracker”").click()
    expect(editor(page)).to_contain_text('power up "Cracker"')


def test_a_deletion_says_what_it_breaks_and_the_card_returns_to_its_place(page, visit):
    visit(DECKED)
    open_card(page, "Brie")
    button(page, "Delete").click()
    expect(page.locator("#toasts")).to_contain_text("That breaks the deck one.")
    expect(tiles(page)).to_have_count(2)
    edit_elsewhere("Round", "Flat")
    button(page, "Bring back “Brie”").click()
    expect(tiles(page)).to_have_text(["Brie", "Gouda", "Fondue"])
    assert FILE.read_text() == CARDS.replace("Round", "Flat")


def test_a_copy_calls_itself_by_its_own_name(page, visit):
    gouda = f"{GOUDA}\n  once: Gouda gains 1 level"
    visit(DAIRY | {str(FILE): gouda + "\n"})
    open_card(page, "Gouda")
    button(page, "Duplicate").click()
    expect(editor(page)).to_contain_text("Gouda copy gains")
    page.keyboard.type("Edam")
    save(page)
    assert FILE.read_text() == f"{gouda}\n\n{gouda.replace('Gouda', 'Edam')}\n"


def test_art_stays_with_its_card(page, visit):
    visit()
    open_card(page, "Gouda")
    release = hold(page, "/art?")
    give_file(page, "drop", "wax.png", png())
    open_card(page, "Brie")
    release()
    expect(page.locator("#toasts")).to_contain_text("on “Gouda”")
    expect(editor(page)).not_to_contain_text("art:")
    open_card(page, "Gouda")
    save(page)
    assert FILE.read_text() == CARDS.replace(GOUDA, f"{GOUDA}\n  art: art/wax.png")


def test_a_pasted_picture_leaves_the_selection(page, visit):
    visit(DAIRY | {str(FILE): BRIE + "\n"})
    open_card(page, "Brie")
    page.keyboard.press("ControlOrMeta+a")
    give_file(page, "paste", "rind.png", png())
    expect(editor(page)).to_contain_text("art: art/rind.png")
    save(page)
    assert FILE.read_text() == f"{BRIE}\n  art: art/rind.png\n"
