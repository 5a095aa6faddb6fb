"""The studio as a designer uses it, in Chromium."""

import base64
import io
import re
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader
from tools.studio.browsing import (
    add_line,
    button,
    editor,
    open_card,
    open_file,
    save,
    start_a_clash,
    tiles,
)
from tools.studio.serving import CARDS, DAIRY, FILE, GAME, GOUDA, edit_elsewhere, files_under, png

SHEET = "name,type,level,text\nEdam,cheese,2,draw 2\n"


def test_from_an_empty_set_to_a_pdf(page, visit):
    visit({"set/game.toml": GAME})
    button(page, "Write the first card").click()
    button(page, "Cheese").click()
    expect(editor(page)).to_be_focused()
    page.keyboard.type("Stilton")
    page.keyboard.press("Enter")
    add_line(page, "repetitive: deal level to cheesy pionts")

    expect(page.locator(".cm-lintRange-error")).to_have_text(["pionts"])
    picture = page.get_by_role("img", name="The card Stilton")
    with_typo = picture.get_attribute("src")
    page.locator("#mistakes").get_by_role("button", name="Change to “points”").click()
    expect(page.locator(".cm-lintRange-error")).to_have_count(0)
    expect(picture).not_to_have_attribute("src", with_typo)
    assert not FILE.exists()

    button(page, "Save").click()
    expect(page.locator("#save-state")).to_have_text("Saved")
    assert FILE.read_text() == (
        'cheese "Stilton"\n  level: 1\n  repetitive: deal level to cheesy points\n'
    )
    expect(tiles(page)).to_have_text(["Stilton"])

    with page.expect_download() as download:
        button(page, "Download PDF").click()
    assert download.value.suggested_filename == "set-proof.pdf"
    printed = " ".join(PdfReader(download.value.path()).pages[0].extract_text().split())
    assert "Stilton" in printed and "Deal damage equal to this card's level" in printed


def test_the_keyboard_is_not_lost_with_a_mistake_that_goes(page, visit):
    visit({"set/game.toml": GAME, str(FILE): CARDS.replace(GOUDA, GOUDA + "\n  draw 2 crads")})
    open_card(page, "Gouda")
    page.locator("#mistakes").get_by_role("button").first.focus()
    edit_elsewhere("crads", "cards")
    expect(page.locator("#mistakes li")).to_have_count(0)
    expect(editor(page)).to_be_focused()


def test_by_keyboard_alone(page, visit):
    visit()
    page.keyboard.press("/")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(editor(page)).to_be_focused()
    add_line(page, "destroy ")
    expect(page.get_by_role("option", name="target enemy cheese")).to_be_visible()
    page.keyboard.press("Tab")
    expect(editor(page)).to_contain_text("destroy target enemy cheese")
    page.keyboard.type(" and dr")
    page.keyboard.press("Tab")
    expect(editor(page)).to_contain_text("and draw a card")
    add_line(page, "rarity: rare")
    add_line(page, "forsight: draw 2 crads")
    expect(page.locator(".cm-lintRange-error")).to_have_text(["crads"])
    page.keyboard.press("ControlOrMeta+.")
    save(page)
    added = "\n  destroy target enemy cheese and draw a card"
    added += "\n  rarity: rare\n  forsight: draw 2 cards"
    assert FILE.read_text() == CARDS.replace(GOUDA, GOUDA + added)
    # Until it is cleared, the mistake is the next stop of Tab.
    expect(page.locator("#mistakes li")).to_have_count(0)
    page.keyboard.press("Tab")
    expect(page.get_by_role("tab", name="Phrasebook")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(".tile:focus")).to_contain_text("Gouda")
    page.keyboard.press("Escape")
    expect(editor(page)).to_be_hidden()


def test_an_underline_is_in_place_after_an_emoji(page, visit):
    visit(DAIRY | {"set/more.cards": 'cheese "🧀"\n  level: 1\n  if you control "🧀", drwa 2'})
    open_card(page, "🧀")
    expect(page.locator(".cm-lintRange-error")).to_have_text(["drwa"])


def test_search_and_filters(page, visit):
    visit(DAIRY | {"set/more.cards": 'cheese "Comté"\n  level: 3\n  dance'})
    for wanted, found in [("comte", ["Comté"]), ("level 3", ["Brie", "Comté"]), ("draw", ["Brie"])]:
        page.get_by_label("Search cards").fill(wanted)
        expect(tiles(page)).to_have_text(found)
    page.get_by_label("Type").select_option("power up")
    button(page, "Show all cards").click()
    page.get_by_label("Order").select_option("name")
    expect(tiles(page)).to_have_text(["Brie", "Comté", "Fondue", "Gouda"])
    for name, value, found in [("Tag", "waxed", "Gouda"), ("Status", "error", "Comté")]:
        page.get_by_label(name, exact=True).select_option(value)
        expect(tiles(page)).to_have_text([found])
        page.get_by_label(name, exact=True).select_option("")


def test_a_long_gallery_grows_as_it_is_scrolled(page, visit):
    cards = "".join(f'cheese "No. {number}"\n  level: 1\n' for number in range(150))
    visit(DAIRY | {"set/cards.cards": cards})
    expect(tiles(page)).to_have_count(120)
    tiles(page).last.scroll_into_view_if_needed()
    expect(tiles(page)).to_have_count(150)


def test_the_phrasebook_the_python_and_the_tests(page, visit):
    visit()
    open_card(page, "Gouda")
    page.get_by_label("Search the phrasebook").fill("extra turn")
    button(page, "take an extra turn").click()
    page.get_by_role("tab", name="How it plays").click()
    expect(page.locator("#notes")).to_contain_text("Take an extra turn.")
    page.get_by_role("tab", name="Python").click()
    expect(page.locator("#python")).to_contain_text("class Gouda")
    page.get_by_role("tab", name="Tests").click()
    expect(page.locator("#test-summary")).to_have_text("No test names this card yet.")
    button(page, "Add a test").click()
    expect(page.locator("#test-summary")).to_have_text("1 passed, 0 failed")

    open_card(page, "Brie")
    page.keyboard.press("Backspace")
    page.keyboard.type("3")
    page.keyboard.press("ControlOrMeta+Enter")
    expect(page.locator("#test-summary")).to_have_text("0 passed, 1 failed")
    assert FILE.read_text() == CARDS


def test_duplicate_delete_and_undo(page, visit):
    visit()
    open_card(page, "Gouda")
    button(page, "Duplicate").click()
    expect(editor(page)).to_contain_text("Gouda copy")
    page.keyboard.type("Edam")
    save(page)
    with_copy = CARDS.replace(GOUDA, f"{GOUDA}\n\n{GOUDA.replace('Gouda', 'Edam')}")
    assert FILE.read_text() == with_copy

    for name, left in [("Brie", ["Gouda", "Edam", "Fondue"]), ("Edam", ["Gouda", "Fondue"])]:
        open_card(page, name)
        button(page, "Delete").click()
        expect(tiles(page)).to_have_text(left)
    button(page, "Undo").click()
    expect(tiles(page)).to_have_text(["Gouda", "Edam", "Fondue"])
    page.reload()
    button(page, "Bring back “Brie”").click()
    expect(tiles(page)).to_have_count(4)
    assert FILE.read_text() == with_copy


def test_dropped_art_is_on_the_card(page, visit):
    visit()
    open_card(page, "Gouda")
    for name, color in [("first.png", "red"), ("second.png", "blue")]:
        dropped = page.evaluate_handle(
            """([name, bytes]) => {
                const transfer = new DataTransfer();
                transfer.items.add(new File([new Uint8Array(bytes)], name));
                return transfer;
            }""",
            [name, list(png(color))],
        )
        page.dispatch_event("#picture", "drop", {"dataTransfer": dropped})
        expect(editor(page)).to_contain_text(f"art: art/{name}")
    save(page)
    assert FILE.read_text() == CARDS.replace(GOUDA, f"{GOUDA}\n  art: art/second.png")
    page.reload()
    source = page.get_by_role("img", name="The card Gouda").get_attribute("src")
    picture = Image.open(io.BytesIO(base64.b64decode(source.partition(",")[2]))).convert("RGB")
    assert picture.getpixel((picture.width // 2, picture.height // 3)) == (0, 0, 255)

    page.set_input_files("#art-file", {"name": "a.png", "mimeType": "image/png", "buffer": b"no"})
    expect(page.get_by_role("dialog")).to_contain_text("is damaged")


def test_the_balance_report(page, visit):
    visit(DAIRY | {"set/cards.cards": 'power up "Trump"\n  copies: 20\n  you win the game'})
    button(page, "Balance report").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("200 games")
    button(page, "Play 2,000 games").click()
    button(page, "Stop").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("report", ["Download PDF", "Balance report"])
def test_a_report_leads_to_the_error_that_stops_it(page, visit, report):
    visit(DAIRY | {"set/cards.cards": CARDS.replace("draw 2", "drwa 2")})
    button(page, report).click()
    page.get_by_role("dialog").get_by_role("button", name="Brie (cards.cards, line 5)").click()
    expect(page.locator(".cm-lintRange-error")).to_have_text(["drwa"])


def test_a_deck_that_a_saved_file_breaks_can_be_mended(page, visit):
    game = f"{GAME}[deck]\nmin = 1\n"
    visit(DAIRY | {"set/game.toml": game, "set/one.deck": "3 Brie\n3 Gouda\n"})
    open_file(page, "cards.cards")
    editor(page).fill(CARDS.replace("Gouda", "Goudda"))
    expect(page.locator("#mistakes")).to_contain_text("one.deck, line 2")
    save(page)
    button(page, "Show").click()
    page.locator("#mistakes").get_by_role("button", name="Change to “Goudda”").click()
    save(page)
    expect(page.locator("#show-problems")).to_have_text("No problems")
    assert Path("set/one.deck").read_text() == "3 Brie\n3 Goudda\n"


def test_a_report_offers_to_save_first(page, visit):
    visit()
    open_card(page, "Gouda")
    add_line(page, "take an extra turn")
    button(page, "Download PDF").click()
    expect(page.get_by_role("dialog")).to_contain_text("unsaved changes to Gouda")
    with page.expect_download() as download:
        button(page, "Save this one first").click()
    assert "extra" in PdfReader(download.value.path()).pages[0].extract_text()


def test_the_set_is_found_again_after_its_folder_was_away(page, visit):
    visit()
    Path("set").rename("away")
    expect(page.get_by_text("The cards cannot be read")).to_be_visible()
    Path("away").rename("set")
    expect(tiles(page)).to_have_count(3)


def test_edits_in_another_program_show_up(page, visit):
    visit()
    open_card(page, "Gouda")
    edit_elsewhere("Round", "Flat")
    expect(editor(page)).to_contain_text("Flat")
    add_line(page, "rarity: mine")
    edit_elsewhere("Fondue", "Raclette")
    expect(tiles(page)).to_have_text(["Brie", "Gouda", "Raclette"])
    save(page)
    assert re.search("(?s)Flat.*mine.*Raclette", FILE.read_text())


def test_a_clash_is_put_to_the_user(page, visit):
    visit()
    start_a_clash(page)
    theirs = FILE.read_text()
    button(page, "Save").click()
    expect(page.get_by_role("region", name="Yours").locator("mark")).to_have_count(2)
    expect(page.get_by_role("region", name="In the file").locator("mark")).to_have_text("level: 6")
    button(page, "Decide later").click()
    page.reload()
    button(page, "Compare").click()
    assert FILE.read_text() == theirs
    button(page, "Save mine").click()
    expect(page.locator("#save-state")).to_have_text("Saved")
    assert FILE.read_text() == CARDS.replace(GOUDA, f"{GOUDA}\n  rarity: mine")


def test_giving_way_in_a_clash_can_be_undone(page, visit):
    visit()
    start_a_clash(page)
    button(page, "Compare").click()
    button(page, "Use the file’s").click()
    expect(editor(page)).to_contain_text("level: 6")
    expect(page.locator("#save-state")).to_have_text("Saved")
    button(page, "Undo").click()
    expect(editor(page)).to_contain_text("rarity: mine")
    expect(button(page, "Compare")).to_be_visible()
    assert FILE.read_text() == CARDS.replace("level: 5", "level: 6")


def test_a_card_that_is_removed_under_an_edit_can_be_put_back(page, visit):
    visit()
    start_a_clash(page, GOUDA, "")
    button(page, "Put it back").click()
    expect(page.locator("#save-state")).to_have_text("Saved")
    assert FILE.read_text() == f"{CARDS.replace(GOUDA, '')}\n{GOUDA}\n  rarity: mine\n"


def test_unsaved_text_survives_a_reload_and_a_restart(page, visit):
    first = visit()
    open_card(page, "Gouda")
    add_line(page, "rarity: mine")
    button(page, "New card").click()
    button(page, "Power up").click()
    expect(editor(page)).to_contain_text("New power up")
    page.keyboard.type("Cracker")
    page.reload()
    expect(editor(page)).to_contain_text('power up "Cracker"')

    first.stop()
    expect(page.get_by_text("The studio has stopped")).to_be_visible()
    visit({}, ["set", "--no-open", "--port", first.port])
    expect(page.locator(".tile", has_text="not saved")).to_have_count(2)
    open_card(page, "Gouda")
    expect(editor(page)).to_contain_text("rarity: mine")
    assert FILE.read_text() == CARDS


def test_a_spreadsheets_card_is_shown_live_and_never_written(page, visit):
    visit({"set/game.toml": GAME, "set/sheet.csv": SHEET})
    open_card(page, "Edam")
    expect(page.locator("#notice")).to_contain_text("sheet.csv, row 2")
    before = files_under()
    add_line(page, "rarity: mine")
    page.keyboard.press("ControlOrMeta+s")
    expect(editor(page)).not_to_contain_text("mine")
    expect(button(page, "Delete")).to_be_hidden()
    assert files_under() == before
    edit_elsewhere("draw 2", "drwa 3", Path("set/sheet.csv"))
    expect(editor(page)).to_contain_text("drwa 3")
    expect(page.locator("#mistakes")).to_contain_text("sheet.csv, row 2, column D")


def test_markup_on_a_card_stays_text(page, visit):
    markup = "<img id=planted src=x>"
    card = f'cheese "{markup}"\n  level: 1\n  tags: {markup}\n  manual: {markup}\n  {markup}'
    visit({"set/game.toml": f'extends = "cheese"\nset = "{markup}"', f"set/{markup}.cards": card})
    open_card(page, markup)
    expect(page.get_by_role("heading", level=1)).to_have_text(markup)
    button(page, "1 error").click()
    expect(page.get_by_role("dialog")).to_contain_text(markup)
    expect(page.locator("#planted")).to_have_count(0)


def test_the_page_is_refused_without_its_token(page, serve):
    response = page.goto(serve().address.partition("?")[0])
    assert response.status == 403
    expect(page.locator("body")).to_contain_text("Open the whole address")


def test_a_page_of_another_origin_is_refused_even_with_the_token(page, serve):
    studio = serve()
    before = files_under()
    path = f"http://127.0.0.1:{studio.port}/{studio.token}/actions/add-card"
    page.goto(f"data:text/html,<form method=post action={path}><button>Send</button></form>")
    with page.expect_response(path) as answer:
        button(page, "Send").click()
    assert answer.value.status == 403
    expect(page.locator("body")).to_contain_text("only its own page")
    assert files_under() == before


@pytest.mark.parametrize("size", [(1280, 720), (1024, 600), (640, 720)])
def test_it_fits_a_small_screen(page, visit, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    visit()
    open_card(page, "Brie")
    for part in ("#editor", "#picture", "#save", "#delete", "#make-proof", "#phrase-search"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.98)
