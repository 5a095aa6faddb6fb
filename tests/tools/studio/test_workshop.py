"""Typing aids, problems, decks, the game's own file and the balance report, in the browser."""

from pathlib import Path

from playwright.sync_api import expect
from tools.studio.browsing import add_line, button, editor, open_card, open_file, save, tiles
from tools.studio.serving import (
    CARDS,
    DAIRY,
    FILE,
    FONDUE,
    GAME,
    GOUDA,
    edit_elsewhere,
    files_under,
)

from cardc.compiler.tools.cli.common import load_one


def phrases(page):
    return page.locator(".phrase")


def test_a_double_click_acts_once(page, visit):
    visit()
    open_card(page, "Gouda")
    page.get_by_role("tab", name="Tests").click()
    button(page, "Add a test").dblclick()
    expect(page.locator("#test-summary")).to_have_text("1 passed, 0 failed")
    button(page, "Duplicate").dblclick()
    expect(editor(page)).to_contain_text("Gouda copy")
    save(page)
    expect(tiles(page)).to_have_text(["Brie", "Gouda", "Gouda copy", "Fondue"])
    for name in ("Brie", "Fondue"):
        open_card(page, name)
        button(page, "Delete").dblclick()
    expect(tiles(page)).to_have_count(2)
    page.locator("#undo-delete").dblclick()
    expect(button(page, "Bring back “Brie”")).to_be_visible()
    expect(tiles(page)).to_have_text(["Gouda", "Gouda copy", "Fondue"])


def test_a_typed_level_replaces_the_placeholder(page, visit):
    visit({"set/game.toml": GAME})
    for name, level in [("Edam", "3"), ("Feta", "12")]:
        button(page, "New card").click()
        button(page, "Cheese").click()
        expect(editor(page)).to_contain_text("New cheese")
        page.keyboard.type(f"{name}\n{level}")
        save(page)
    assert FILE.read_text() == 'cheese "Edam"\n  level: 3\n\ncheese "Feta"\n  level: 12\n'


def test_a_phrase_finishes_the_line_and_suits_the_type(page, visit):
    visit()
    open_card(page, "Gouda")
    own_trigger = phrases(page).filter(has_text="when this attacks").first
    expect(own_trigger).to_be_visible()
    for begun in ("once:", "when this attacks", "repetitive: take an ex"):
        add_line(page, begun)
        page.keyboard.press("ControlOrMeta+End")
        button(page, "take an extra turn").dispatch_event("click")
        expect(page.locator(".cm-line").last).to_contain_text("extra turn")
    save(page)
    added = (
        f"\n  {each} take an extra turn" for each in ("once:", "when this attacks,", "repetitive:")
    )
    assert FILE.read_text() == CARDS.replace(GOUDA, GOUDA + "".join(added))

    open_card(page, "Fondue")
    expect(own_trigger).to_be_hidden()
    expect(button(page, "take an extra turn")).to_be_attached()
    every = "".join(f"\n  {each}" for each in phrases(page).all_text_contents())
    FILE.write_text(FONDUE + every)
    assert load_one(Path("set")).diagnostics == []


def test_a_search_for_a_stat_finds_that_value_alone(page, visit):
    texts = {
        "One": "1",
        "Ten": "10\n  once: draw 10",
        "Two": "2\n  once: destroy a cheese with level 1",
    }
    cards = "".join(f'cheese "{name}"\n  level: {text}\n' for name, text in texts.items())
    visit(DAIRY | {str(FILE): cards})
    for wanted, found in [("level 1", ["One"]), ("Level: 10", ["Ten"]), ("draw 1", [])]:
        page.get_by_label("Search cards").fill(wanted)
        expect(tiles(page)).to_have_text(found)


def test_overflow_and_a_token_in_a_deck_are_counted(page, visit):
    token = 'cheese "Curd"\n  level: 1\n  tags: token\n'
    game = f"{GAME}[deck]\nmin = 1\n"
    visit(DAIRY | {"set/game.toml": game, "set/more.cards": token, "set/one.deck": "2 Curd\n"})
    expect(page.locator("#show-problems")).to_have_text("1 warning")
    open_card(page, "Gouda")
    page.keyboard.insert_text(" And so on." * 200)
    save(page)
    button(page, "2 warnings").click()
    expect(page.get_by_role("dialog")).to_contain_text('"Curd" is a token')
    expect(page.get_by_role("dialog")).to_contain_text("does not fit")


def test_a_deck_is_made_and_is_legal_as_you_go(page, visit):
    visit(DAIRY | {"set/game.toml": f"{GAME}[deck]\nmin = 3\ncopies = 2\n"})
    button(page, "Decks and files").click()
    button(page, "New deck").click()
    page.keyboard.type("../Mild ones\n")
    legality = page.locator("#legality")
    expect(legality).to_have_text("0 cards: not legal in standard")
    for name in ("Gouda", "Brie"):
        page.locator(".tile").get_by_text(name, exact=True).click()
    button(page, "One more Gouda").click()
    expect(legality).to_have_text("3 cards: legal in standard")
    button(page, "One more Gouda").click()
    expect(page.locator("#mistakes")).to_contain_text('3 copies of "Gouda"')
    button(page, "One less Gouda").click()
    expect(legality).to_have_text("3 cards: legal in standard")
    save(page)
    assert Path("set/Mild-ones.deck").read_text() == "format: standard\n2 Gouda\n1 Brie\n"


def test_the_game_is_checked_and_drawn_as_it_is_typed(page, visit):
    visit()
    before = page.locator(".tile img").first.get_attribute("src")
    open_file(page, "game.toml")
    sample = page.locator("#beside").get_by_role("img", name="The card Brie")
    usual = sample.get_attribute("src")
    editor(page).fill(f'{GAME}[theme]\npapre = "pink"\n')
    expect(page.locator("#mistakes")).to_contain_text('no setting "papre"')
    editor(page).fill(f'{GAME}[theme]\nlayout = "text only"\n')
    expect(page.locator("#mistakes li")).to_have_count(0)
    expect(sample).not_to_have_attribute("src", usual)
    assert Path("set/game.toml").read_text() == GAME
    save(page)
    expect(page.locator(".tile img").first).not_to_have_attribute("src", before)


def test_a_broken_game_can_be_mended_in_the_studio(page, visit):
    visit(DAIRY | {"set/game.toml": 'extends = "chese"\n'})
    button(page, "See what is wrong").click()
    button(page, "game.toml, line 1").click()
    page.locator("#mistakes").get_by_role("button", name="Change to").click()
    save(page)
    expect(tiles(page)).to_have_count(3)


def test_an_offered_definition_is_added_with_one_click(page, visit):
    visit()
    open_card(page, "Gouda")
    add_line(page, "Taunt")
    button(page, "Add this definition").click()
    expect(page.locator("#mistakes li")).to_have_count(0)
    assert Path("set/keywords.cards").read_text().startswith('keyword "Taunt"\n')


def test_the_balance_report_plays_the_decks_that_are_picked_and_closes_at_escape(page, visit):
    game = f"{GAME}[deck]\nmin = 1\ncopies = 30\n[formats.quick]\n"
    cards = "".join(
        f'power up "{name}"\n  deal {damage} to cheesy points\n'
        for name, damage in [("Nuke", 99), ("Poke", 5), ("Slap", 6), ("Unused", 1)]
    )
    decks = {"a": "30 Poke", "b": "30 Slap", "quick-c": "3 Nuke\n27 Poke", "quick-d": "30 Poke"}
    files = {f"set/{name}.deck": text for name, text in decks.items()}
    visit({"set/game.toml": game, str(FILE): cards} | files)
    button(page, "Balance report").click()
    button(page.get_by_role("dialog"), "Play").click()
    report = page.frame_locator("iframe").locator("body")
    expect(report.locator("tr, li", has_text="Nuke").first).to_contain_text("strong")
    expect(report).to_contain_text("Unused")
    button(page, "Other decks or format").click()
    page.get_by_label("Format").select_option("quick")
    for name in ("quick-c", "quick-d"):
        page.get_by_role("checkbox", name=name).uncheck()
    button(page.get_by_role("dialog"), "Play").click()
    expect(report.locator("p, li", has_text="quick-c").first).to_contain_text("ot played")
    report.click(position={"x": 5, "y": 5})
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_joke_is_moved_to_the_flavor_with_one_click(page, visit):
    visit()
    open_card(page, "Gouda")
    add_line(page, "once: draw a card. Smells like victory!")
    button(page, "Move it to the flavor").click()
    save(page)
    assert "Round. Smells like victory!\n  once: draw a card" in FILE.read_text()


def test_a_spreadsheet_with_no_game_is_shown_live_and_can_be_played(page, visit):
    sheet = "Title,Count,Rules\nGust,20,Draw a card.\nCalm,20,Everyone hums.\n"
    visit({"wind.csv": sheet}, ["wind.csv", "--no-open", "--port", 0])
    expect(page.locator("#show-problems")).to_have_text("No problems")
    expect(page.locator("#set-notes")).to_contain_text("wind.csv has no game")
    open_card(page, "Calm")
    expect(page.locator("#notice")).to_contain_text("wind.csv, row 3")
    edit_elsewhere("hums", "sings", Path("wind.csv"))
    expect(editor(page)).to_contain_text("Everyone sings.")
    expect(page.locator("#mistakes li")).to_have_count(0)
    button(page, "Play").click()
    button(page, "Deal").click()
    expect(page.locator(".held .card").first).to_be_visible()
    assert list(files_under()) == [Path("wind.csv")]


def test_a_rulebook_is_begun_and_checked_as_it_is_typed(page, visit):
    visit()
    button(page, "Decks and files").click()
    button(page, "New rulebook").click()
    expect(editor(page)).to_contain_text("# setup")
    editor(page).fill("setup\n  each player draws 2 crads\n")
    expect(page.locator(".cm-lintRange-error")).to_have_text(["crads"])
    page.locator("#mistakes").get_by_role("button", name="Change to").click()
    save(page)
    assert Path("set/rules.cards").read_text() == "setup\n  each player draws 2 cards\n"
