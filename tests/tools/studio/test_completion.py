"""What is offered at the cursor."""

import re
from pathlib import Path

import pytest
from tools.studio.serving import CARDS, DAIRY

from cardc.compiler.project.sets import Rechecker
from cardc.compiler.tools.studio.drafts.completion import complete

RIPEN = 'keyword "Ripen N"\n  at the start of your turn, this gains N levels\n'
CARD = 'cheese "Edam"\n  level: 2\n  '
TEST = 'test "t"\n  '
OTHER_GAMES = {
    "gone": 'thing "Tin"\n  level: 2\n  ',
    "fight": 'action "Zap"\n  energy: 2\n  ',
    "dvorak": 'action "Zap"\n  ',
}


@pytest.fixture
def snapshot(open_set):
    return open_set(DAIRY | {"set/cards.cards": f"{CARDS}\n{RIPEN}"}).snapshot


def lines_offered(before, snapshot, after="", is_deck=False):
    """The last line as each offer would leave it."""
    offers = complete(before, after, snapshot, is_deck)
    assert len(offers) <= 12
    texts = (before[: len(before) - offer.replaces] + offer.text for offer in offers)
    return [text.rpartition("\n")[2].lstrip() for text in texts]


@pytest.mark.parametrize(
    ("before", "first"),
    [
        ("po", 'power up "'),
        ('cheese "Edam"\n  ', "level: "),
        (CARD + "fla", "flavor: "),
        (CARD + "rep", "repetitive: "),
        (CARD + "Rip", "Ripen 2"),
        (CARD + "tags: soft, w", "tags: soft, waxed"),
        (CARD + "when this is p", "when this is played, "),
        (CARD + "gain 3 ", "gain 3 cheesy points"),
        (CARD + "deal 3 ", "deal 3 damage to your opponent"),
        (CARD + "deal level to che", "deal level to cheesy points"),
        (CARD + "Destroy ", "Destroy target enemy cheese"),
        (CARD + "destroy target wa", "destroy target waxed cheese"),
        (CARD + "return target cheese to its o", "return target cheese to its owner's hand"),
        (CARD + "shuffle your g", "shuffle your graveyard into your inventory"),
        (CARD + "summon Go", 'summon "Gouda" '),
        (CARD + 'if you control "B', 'if you control "Brie", '),
        (CARD + "bou", "bounce "),
        (CARD + "when this is played,\n      destroy ", "destroy target enemy cheese"),
        (TEST + "expect enemy ch", "expect enemy cheesy points: "),
        (TEST + "your hand: Brie, 2 x G", "your hand: Brie, 2 x Gouda"),
        (TEST + "do: attack Brie with G", "do: attack Brie with Gouda"),
    ],
)
def test_the_first_offer(snapshot, before, first):
    assert lines_offered(before, snapshot)[0] == first


@pytest.mark.parametrize(
    "typed", ["flavor: when ", "manual: destroy ", "# destroy ", "dance a ", "draw 2 " * 400]
)
def test_nothing_is_offered_where_nothing_fits(snapshot, typed):
    assert lines_offered(CARD + typed, snapshot) == []


def test_a_field_that_is_set_further_down_is_not_offered(snapshot):
    assert "level: " not in lines_offered('cheese "Edam"\n  le', snapshot, "\n  level: 2")


def test_a_deck_is_offered_card_names(snapshot):
    assert lines_offered("3 Brie\n2x G", snapshot, is_deck=True)[0] == "2x Gouda"


@pytest.mark.parametrize("game", ["cheese", *OTHER_GAMES])
@pytest.mark.parametrize("opening", ["draw ", "destroy ", "return ", "your opponent ", "search "])
def test_taking_the_first_offer_again_and_again_makes_a_card(open_set, game, opening):
    snapshot = open_set({"set/game.toml": f'extends = "{game}"'}).snapshot
    text = OTHER_GAMES.get(game, CARD) + opening
    for _ in range(5):
        offer = complete(text, "", snapshot)[0]
        text = text[: len(text) - offer.replaces] + offer.text
        if not text.endswith(" "):
            break
    (card,), found = Rechecker(snapshot.card_set).cards(text, Path("set/a.cards"))
    assert card.status == "ok", (text, found)


def test_a_game_is_offered_only_its_own_words(open_set):
    snapshot = open_set({"set/game.toml": 'extends = "dvorak"'}).snapshot
    said = " ".join(text for text, _ in snapshot.parts.every())
    assert "the draw pile" in said
    assert not re.search(r"cheese|level|life|[?{}$>]", said)
