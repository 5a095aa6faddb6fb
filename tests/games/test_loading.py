import re
from pathlib import Path

import pytest

from cardc.compiler.games import load_game, shipped_games
from cardc.compiler.games.model import DeckLimit, DeckRules, LabelWords, Stat, Term, ZoneWords
from cardc.compiler.games.words import plural_of
from cardc.runtime.rules import BattleRules, CardType, Label, PaymentRules, Rules, TurnRules, Zone

EVERY_KEY = """
name = "Everything"
set = "First Set"
players = [3, 4]
default_label = "tap"
wording = "as-written"
tags = ["elf"]
house_rules = ["at the start of your turn, draw 1"]

[points]
name = "hearts"
singular = "heart"
synonyms = ["hp"]
start = 7
lose_at_zero = false
named_in_damage = true

[stats.might]
prefix = "M"
synonyms = ["mt"]
[stats.guard]
[stats.price]
plural = "prices"

[types.ally]
stats = ["might", "guard"]
optional_stats = ["price"]
stays = true
per_turn = 2
fights = true
face_down = true
answers_destruction = true
resolves_on_play = false
trap = true
in_a_row = true

[zones.vault]
name = "hoard"
card = {name = "gem", synonyms = ["jewel"]}
shared = true
seen_by = "owner"
deal = 3

[labels.tap]
title = "Tap Power"
synonyms = ["exhaust"]
limit = "once"
from_hand = true
per_turn = 2
uses = "ally"
[labels.toll]
is_cost = true

[turn]
first = 2
coin_flip = true
draw = 3
first_draws = false
first_attacks = false
empty_deck = "burn"
hand_limit = 8
field_limit = 6
looking_shuffles = true
cap = 99
random_first = true

[battle]
block = "defend"
attack = "might"
health = "guard"
defense = "guard"
direct = "always"
on_arrival = false
ends_plays = true
attackers = 2
attack_cost = 3
defend_cost = 4
fatal_damage_costs_points = true
shields = "vault"
shield_strength = 5
damage_apart = true

[payment]
block = "pool"
resource = {name = "crystal", plural = "crystals"}
cost = "price"
worth = "might"
spent = "vault"
start = 1
growth = 2
most = 9

[deck]
min = 10
max = 20
copies = 2
limits.Heroes = {most = 1, cards = ["Ana"], stat = "mt", at_least = 6}

[keywords]
"Ripen N" = "draw N"
Twin = ["draw 1", "draw 2"]

[synonyms]
Melt = "destroy"

[columns]
"Strength  Value" = "MT"
Story = "flavour"

[theme]
colors.ally = "red"
"""


@pytest.fixture
def game(write_files):
    def load(text, **others):
        write_files({"mine/game.toml": text} | {f"{k}/game.toml": v for k, v in others.items()})
        return load_game("mine")

    return load


def test_every_rule_can_be_set(game):
    rules = game(EVERY_KEY).rules
    assert rules == Rules(
        zones=(
            Zone("deck", "deck", seen_by="nobody"),
            Zone("hand", "hand", seen_by="owner"),
            Zone("field", "field"),
            Zone("discard", "discard pile"),
            Zone("vault", "hoard", True, "owner", 3),
        ),
        types=(CardType("ally", ("ally",), True, 2, True, True, True, False, True, True),),
        labels=(Label("tap", "once", True, 2, "ally"), Label("toll")),
        min_players=3,
        max_players=4,
        points=7,
        points_name="hearts",
        lose_at_zero=False,
        turn=TurnRules(2, True, 3, False, False, "burn", 8, 6, True, 99, True),
        battle=BattleRules(
            "defend",
            "might",
            "guard",
            "guard",
            "always",
            False,
            True,
            2,
            3,
            4,
            True,
            "vault",
            5,
            True,
        ),
        payment=PaymentRules("pool", "crystals", "price", "might", "vault", 1, 2, 9),
    )
    records = [rules.zones[-1], rules.types[0], rules.labels[0], rules, rules.turn, rules.battle]
    records.append(rules.payment)
    left_at_default = [
        (type(record).__name__, name)
        for record in records
        for name, default in record._field_defaults.items()
        if getattr(record, name) == default
    ]
    # These are set by tracks and slots, which have tests of their own.
    assert {name for _, name in left_at_default} == {"slots", "tracks", "states", "words"}


def test_every_word_can_be_set(game):
    found = game(EVERY_KEY)
    assert (found.title, found.set_title, found.default_label) == ("Everything", "First Set", "tap")
    assert (found.as_written, found.damage_names_points, found.tags) == (True, True, ("elf",))
    assert found.points == Term("heart", "hearts", ("hp",))
    assert found.resource == Term("crystal", "crystals")
    assert found.stats["might"] == Stat(Term("might", "might", ("mt",)), "M")
    assert found.stats["price"].term.plural == "prices"
    assert found.types["ally"] == (Term("ally", "allies"), ("might", "guard"), ("price",))
    gem = Term("gem", "gems", ("jewel",))
    assert found.zones["vault"] == ZoneWords(Term("hoard", "hoards"), gem)
    assert found.labels == {
        "tap": LabelWords("Tap Power", ("exhaust",)),
        "toll": LabelWords("Toll", (), True),
    }
    limit = DeckLimit("Heroes", 1, ("Ana",), "might", 6)
    assert found.formats["standard"].deck == DeckRules(10, 20, 2, (limit,))
    assert found.columns == {"strength value": "might", "story": "flavor"}
    assert found.synonyms["melt"].value == "destroy"
    assert [rule.value for rule in found.house_rules] == ["at the start of your turn, draw 1"]
    assert [(k.name.value, [line.value for line in k.lines]) for k in found.keywords] == [
        ("Ripen N", ["draw N"]),
        ("Twin", ["draw 1", "draw 2"]),
    ]
    color = found.theme["colors.ally"]
    assert (color.value, color.folder) == ("red", Path("mine"))
    assert color.place.corrected("blue") == 'colors.ally = "blue"'


def test_the_manual_names_every_key():
    manual = (Path(__file__).parents[2] / "docs/game-toml.md").read_text(encoding="utf-8")
    keys = set(re.findall(r"\b([a-z_]+) = ", EVERY_KEY)) - {"ally"} | {"extends", "kind_of"}
    assert [key for key in sorted(keys) if f"`{key}`" not in manual] == []


def test_the_manuals_examples_load(game):
    manual = (Path(__file__).parents[2] / "docs/game-toml.md").read_text(encoding="utf-8")
    whole, extension, *parts = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert game(whole).rules.payment == PaymentRules("pool", "mana", "cost")
    assert game(extension).rules.points == 30
    assert len(game('extends = "cheese"\n' + "".join(parts)).keywords) == 2


@pytest.mark.parametrize("name", shipped_games())
def test_a_shipped_game_loads_by_its_name_in_any_case(name):
    assert load_game(name.upper()).rules == load_game(shipped_games()[name]).rules


def test_the_games_that_are_shipped():
    genres = {"co-op", "deck-builder", "duel", "party"}
    assert set(shipped_games()) == {"cheese", "dvorak", "fight", "gone", *genres}


def test_a_format_changes_only_what_it_names():
    formats = load_game("cheese").formats
    standard, speed = formats["standard"], formats["speed clash"]
    assert next(iter(formats)) == "standard"
    assert speed.rules == standard.rules._replace(points=20)
    assert speed.deck == standard.deck._replace(min=20, max=20)


def test_a_format_can_change_types_zones_and_limits(game):
    wild = game("""
        extends = "cheese"
        [formats.Wild]
        players = [2, 4]
        types.cheese.per_turn = false
        zones.hand.deal = 7
        deck.copies = false
        deck.limits."powerful cards" = false
    """).formats["wild"]
    assert (wild.rules.max_players, wild.rules.types[0].per_turn) == (4, None)
    assert (wild.rules.zones[1].deal, wild.deck.copies) == (7, None)
    assert [limit.name for limit in wild.deck.limits] == ["Black Cheese", "Black Cheese Summoner"]


def test_extends_alone_keeps_all_but_the_name_of_the_set(game):
    cheese, mine = load_game("cheese"), game('extends = "Cheese"')
    assert (mine.formats, mine.types, mine.title) == (cheese.formats, cheese.types, cheese.title)
    assert (mine.set_title, mine.bases) == (None, (shipped_games()["cheese"],))


def test_extends_merges_deeply_through_folders(game):
    found = game(
        'extends = "../base"\ntags = ["orc"]\nhouse_rules = []\n[turn]\ndraw = 2',
        base='extends = "gone"\ntags = ["elf"]\nhouse_rules = ["x"]\n[turn]\nhand_limit = 9',
    )
    assert found.rules.turn == TurnRules(draw=2, hand_limit=9, empty_deck="reshuffle")
    assert (found.tags, found.house_rules) == (("elf", "orc"), ())
    assert [folder.name for folder in found.bases] == ["base", "gone", "dvorak"]


def test_false_removes_what_is_inherited(game):
    found = game("""
        extends = "cheese"
        types."power up" = false
        labels.forsight = false
        formats."speed clash" = false
        deck.max = false
        deck.limits."black cheese" = false
    """)
    assert list(found.types) == ["cheese"]
    assert list(found.labels) == ["once", "repetitive", "extra summon"]
    ((name, (_, deck)),) = found.formats.items()
    assert (name, deck.max, len(deck.limits)) == ("standard", None, 2)


def test_a_new_name_drops_the_forms_of_the_old_one(game):
    found = game('extends = "cheese"\npoints.name = "gold"\ntypes.cheese.name = "wheel"')
    assert found.points[:2] == ("gold", "gold")
    assert found.types["cheese"].term == Term("wheel", "wheels", ("cheese", "cheeses"))


def test_a_kind_inherits_from_its_type():
    fight = load_game("fight")
    kinds = ("fighting thing", "thing")
    assert CardType("fighting thing", kinds, True, 1, True) in fight.rules.types
    assert fight.types["total destruction"][1:] == (("energy",), ("cost",))


@pytest.mark.parametrize(
    ("singular", "plural"),
    [
        ("thing", "things"),
        ("boss", "bosses"),
        ("witch", "witches"),
        ("spy", "spies"),
        ("toy", "toys"),
    ],
)
def test_default_plurals(singular, plural):
    assert plural_of(singular) == plural


CLEAN = 'name = "Époisses"\ntags = ["soft", "blue"]\n[types.wheel]\nper_turn = 3\n'


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("É", "E\u0301").encode(),
        CLEAN.replace(" = ", "\u00a0=\u00a0").encode(),
        re.sub('"(.*?)"', r"“\1”", CLEAN).encode(),
        re.sub('"(.*?)"', r"‘\1’", CLEAN).encode(),
        re.sub('"(.*?)"', r'"\1”', CLEAN).encode(),
        CLEAN.replace("3", "3.0").encode(),
        CLEAN.replace("types.wheel", "Types.Wheel").replace("per_turn", "Per-Turn").encode(),
    ],
)
def test_however_it_was_saved(game, saved):
    assert game(saved) == game(CLEAN)


def test_quotes_inside_curly_quotes_are_kept(game):
    found = game("extends = “cheese”\nhouse_rules = [“summon “Brie” from your hand”]")
    assert found.house_rules[0].value == "summon “Brie” from your hand"


@pytest.mark.parametrize(
    "typed",
    [
        'house_rules = ["draw 1", "summon \\"Brie\\" or Feta"]',
        "house_rules = [\n  # first, ]\n  'draw 1',\n  'summon Feta', # last\n]",
        'house_rules = """\n  draw 1\n  summon Feta\n"""',
    ],
)
def test_rules_text_knows_its_columns(game, typed):
    rule = game(f'extends = "cheese"\n{typed}').house_rules[1]
    place = rule.locate(rule.value.index("Feta"), len(rule.value))
    assert place.excerpt == typed.split("\n")[place.line - 2]
    assert place.excerpt[place.start : place.start + place.length] == "Feta"


def test_a_track_of_words_wraps_round_its_listed_words(game_with):
    game_with("", '[tracks.trend]\nholds = "colour"\nwraps = true')
    track = load_game("fair").tracks["trend"]
    assert (track.least, track.most) == (1, 2)
