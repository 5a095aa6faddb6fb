"""The table: in the browser, and what its server sends."""

import csv
import json
import random
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect
from tools.studio.browsing import button, editor, save
from tools.studio.serving import FILE, GAME, files_under

from cardc.compiler.diagnostics import InputError
from cardc.compiler.games.loading import shipped_games
from cardc.compiler.tools.studio.actions import actions_of
from cardc.compiler.tools.studio.messages import Fields

ZAP = 'power up "Zap"\n  deal 2 to cheesy points'
CARDS = f'{ZAP}\n\ncheese "Secret"\n  level: 1\n\npower up "Oddity"\n  swap seats and sing\n'
SET = {
    "set/game.toml": f"{GAME}[deck]\nmin = 1\ncopies = 40\n[turn]\ncoin_flip = false\n"
    '[types."power up"]\nface_down = false\n',
    str(FILE): CARDS,
    "set/a.deck": "30 Zap\n",
    "set/b.deck": "30 Secret\n",
}


def deal(page, opponent="A bot"):
    button(page, "Play").click()
    page.get_by_label("Player 2").select_option(label=opponent)
    button(page, "Deal").click()


def zone(page, name):
    return page.get_by_role("group", name=name, exact=True)


def points(page, who="Player 2"):
    return page.get_by_role("region", name=who, exact=True).locator(".track b")


def zap(page, left):
    zone(page, "your hand").get_by_role("button", name="Zap").last.click()
    expect(points(page)).to_have_text(left)


@pytest.fixture
def ask(open_set):
    """Opens a set, and gives the function that asks as the page would."""

    def open_it(*given):
        actions, latest = actions_of(open_set(*given)), {}

        def ask_it(action, **fields):
            answer = json.loads(json.dumps(actions[action](Fields(latest | fields))))
            latest["step"] = answer["table"]["step"]
            return answer["table"]

        return ask_it

    return open_it


def test_a_game_against_a_bot_with_undo_and_a_save_that_the_terminal_opens(page, visit, cardc):
    visit(SET)
    deal(page)
    expect(points(page)).to_have_text("50")
    zone(page, "your hand").get_by_role("button", name="Zap").first.dblclick()
    expect(points(page)).to_have_text("48")
    zap(page, "46")
    button(page, "Undo").click()
    expect(points(page)).to_have_text("48")
    button(page, "End turn").click()
    expect(page.get_by_label("Log")).to_contain_text("Player 2 plays Secret")
    expect(button(page, "End turn")).to_be_visible()
    card = zone(page, "Player 2's field").get_by_role("img", name="Secret")
    expect(card).not_to_have_js_property("naturalWidth", 0)
    button(page, "Save game").click()
    page.keyboard.type("first\n")
    expect(page.locator("#toasts")).to_contain_text("Saved as saved-games/first.json")
    replay = cardc("play", "set", "--manual", "--replay", "set/saved-games/first.json")
    assert replay.exit_code == 0 and "Player 2 plays Secret" in replay.stdout
    zap(page, "46")
    page.reload()
    expect(points(page)).to_have_text("46")
    button(page, "New game").click()
    button(page, "saved-games/first.json").click()
    expect(points(page)).to_have_text("48")


def test_a_card_is_changed_in_mid_game_and_the_moment_becomes_a_test(page, visit, cardc):
    visit(SET | {str(FILE): CARDS.replace("swap seats and sing", "draw 1")})
    deal(page)
    zap(page, "48")
    zone(page, "your hand").get_by_role("button").first.hover()
    button(page, "Edit this card").click()
    expect(editor(page)).to_contain_text("deal 2")
    editor(page).fill(ZAP.replace("2", "10"))
    save(page)
    button(page, "Play").click()
    expect(page.get_by_label("Log")).to_contain_text("changes to Zap")
    zap(page, "38")
    button(page, "Make a test").click()
    button(page, "Show").click()
    expect(editor(page)).to_contain_text("enemy cheesy points: 38")
    assert "Secret" not in Path("set/tests.cards").read_text()
    assert json.loads(cardc("test", "set", "--json").stdout)["passed"] == 1


def test_a_card_that_does_not_compile_is_settled_by_hand(page, visit):
    visit(SET | {"set/a.deck": "30 Oddity\n"})
    deal(page)
    button(zone(page, "your hand"), "Oddity, manual").first.click()
    expect(page.get_by_label("Log")).to_contain_text("You play Oddity")
    button(page, "By hand").click()
    page.get_by_role("button", name="Player 2's inventory").click()
    page.get_by_label("Move to").select_option(label="Your field")
    button(page, "Do it").click()
    zone(page, "your field").get_by_role("button", name="Secret").click()
    page.get_by_label("Level").fill("5")
    button(page, "Do it").click()
    expect(button(page, "Secret, level 5")).to_be_visible()
    button(page, "Change numbers").click()
    page.get_by_label("Player 2's cheesy points").fill("0")
    button(page, "Do it").click()
    expect(page.locator("#question")).to_contain_text("You win")


def test_the_screen_is_passed_with_nothing_on_it(page, visit):
    visit(SET)
    deal(page, "A person")
    button(page, "I am Player 1").click()
    expect(zone(page, "Player 1's hand")).to_be_visible()
    assert "Secret" not in page.locator("#table").inner_html()
    button(page, "End turn").click()
    expect(button(page, "I am Player 2")).to_be_visible()
    assert "Zap" not in page.locator("#table").inner_html()
    button(page, "I am Player 2").click()
    expect(button(page, "Play Secret")).to_be_visible()
    assert "Zap" not in page.locator("#table").inner_html()


def test_what_is_sent_does_not_depend_on_hidden_cards(ask):
    def sent(deck, seed):
        table = ask(SET | {"set/b.deck": deck})
        table("table-start", players=["human", "human"], decks=["a", "b"], seed=seed)
        return table("table-look"), table("table-pick", item=0)

    assert sent("30 Secret\n", 1) == sent("15 Oddity\n15 Secret\n", 2)


def test_new_rules_are_taken_up_if_the_moves_fit_them(ask):
    table = ask(SET)
    table("table-start", players=["human", "bot"], decks=["a", "b"])
    for _ in range(2):
        table("table-pick", item=0)
    game = Path("set/game.toml")
    game.write_text(f"{SET[str(game)]}[points]\nstart = 20\n")
    assert table("table")["sides"][0]["tracks"] == [["cheesy points", "16"]]
    game.write_text(f"{SET[str(game)]}[points]\nstart = 2\n")
    kept = table("table")
    assert kept["isOutdated"] and kept["sides"][0]["tracks"] == [["cheesy points", "16"]]
    assert table("table-replay")["result"].startswith("You win")


def test_a_click_for_an_earlier_position_does_nothing(ask):
    table = ask(SET)
    step = table("table-start", players=["human", "bot"], decks=["a", "b"])["step"]
    assert table("table-pick", item=0, step=step) == table("table-pick", item=0, step=step)


def test_saved_games_stay_inside_the_set(ask, tmp_path):
    table = ask(SET | {"elsewhere/game.json": "{}"})
    table("table-start", players=["human", "bot"])
    Path("set/saved-games").symlink_to(tmp_path / "elsewhere")
    before = files_under()
    with pytest.raises(InputError, match="not a file of this set"):
        table("table-save", name="new")
    for file in ("saved-games/game.json", "../elsewhere/game.json", "game.toml"):
        with pytest.raises(InputError, match="not one of this set's"):
            table("table-resume", file=file)
    assert files_under() == before
    Path("set/saved-games").unlink()
    table("table-save", name="../../out")
    assert set(files_under()) - set(before) == {Path("set/saved-games/out.json")}
    table("table-start", players=["human", "bot"])
    with pytest.raises(InputError, match="already"):
        table("table-save", name="out")


@pytest.mark.parametrize("name", shipped_games())
def test_every_shipped_game_can_be_played_from_what_is_sent(ask, open_set, name):
    path, rng = shipped_games()[name], random.Random(1)
    players = max(2, open_set({}, path).snapshot.card_set.game.rules.min_players)
    table = ask({}, path)
    scene, clicked = table("table-start", players=["human"] * players, seed=1), 0
    for _ in range(60):
        if scene["result"]:
            break
        zones = [zone for side in scene["sides"] for zone in side["zones"]]
        places = {card["place"] for zone in zones for card in zone["cards"]}
        assert {place for item in scene["items"] for place in item["about"]} <= places
        if scene["curtain"]:
            scene = table("table-look")
        else:
            item = rng.randrange(len(scene["items"]))
            clicked += bool(scene["items"][item]["places"])
            scene = table("table-pick", item=item)
    assert clicked and not scene["heading"].startswith("Turn 1:")


@pytest.mark.parametrize("name", ["deck-builder", "co-op"])
def test_a_sheets_card_is_changed_in_mid_game_and_the_game_resumes(ask, name):
    shutil.copytree(shipped_games()[name], "set")
    table, sheet = ask({}), Path("set/cards.csv")
    table("table-start", players=["human", "human"], seed=1)

    def move():
        table("table-look")
        return table("table-pick", item=0)

    for _ in range(6):
        move()
    header, first, *rest = sheet.read_text().splitlines()
    name = next(csv.DictReader([header, first]))["Name"]
    sheet.write_text("\n".join([header, *rest, first.replace(name, f"Better {name}")]))
    assert table("table")["notice"] in ("", "The changed cards take effect when this move is over.")
    for _ in range(6):
        move()
    table("table-look")
    saved = table("table-save", name="it")
    assert any("Better" in entry["sentence"] for entry in saved["log"])
    table("table-resume", file="saved-games/it.json")
    assert table("table-look") | {"step": 0} == saved | {"step": 0}
