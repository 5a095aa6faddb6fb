"""A designer's own nouns are read and printed as English has them."""

import pytest

from cardc.compiler.emit.wording import plain_text
from cardc.compiler.project.sets import load_sets
from cardc.grammar.lexicon.words import plural_of, singular_of

#: One of it, several as they are typed, and several as they are printed if that differs.
NOUNS = [
    "a Cheese, Cheeses",
    "a Wolf, Wolves",
    "a Hero, Heroes",
    "an Ally, Allies",
    "a Fighting Thing, Fighting Things",
    "a Man-at-Arms, Men-at-Arms",
    "a Knight of Ash, Knights of Ash",
    "a Thief, Thieves",
    "a Virus, Viruses",
    "a Cow, Cows",
    "a Talisman, Talismans",
    "a Unit, Units",
    "an Heir, Heirs",
    "a Fish, Fish, fish cards",
    "a Series, Series, series cards",
    "a Chaos, Chaos, chaos cards",
    "an Undead, Undead, undead cards",
]


def printed(write_files, lines, game="", tags="plain"):
    cards = "".join(f'action "A{at}"\n  level: 1\n  {line}\n' for at, line in enumerate(lines))
    cards += f'thing "Z"\n  level: 1\n  tags: {tags}\n'
    write_files({"set/game.toml": f'extends = "gone"\n{game}', "set/a.cards": cards})
    (card_set,) = load_sets("set")
    assert [each.message for each in card_set.diagnostics if each.severity == "error"] == []
    return [plain_text(card, card_set) for card in card_set.cards[:-1]]


@pytest.mark.parametrize("forms", NOUNS)
def test_a_type_and_a_tag(write_files, forms):
    one, typed, *other = forms.split(", ")
    noun, several = one.partition(" ")[2], (other or [typed])[0].lower()
    assert (plural_of(noun), singular_of(typed)) == (typed, noun)
    lines = [f"kill {one}", f"kill target {noun}", f"kill 2 {typed}", f"kill every {noun}"]
    assert printed(write_files, lines, f'[types."{noun}"]\nstays = true') == [
        f"Destroy {one.lower()}.",
        f"Destroy target {noun.lower()}.",
        f"Destroy two {several}.",
        f"Destroy all {several}.",
    ]
    assert printed(write_files, lines[::2], tags=noun) == [
        f"Destroy {one} card.",
        f"Destroy two {noun} cards.",
    ]


@pytest.mark.parametrize("plural", ["sheeps", "fishes", "wolfs", "heros", "man-at-armses"])
def test_a_plural_made_by_rule_is_still_read(write_files, plural):
    kinds = ("sheep", "fish", "wolf", "hero", "man-at-arms")
    game = "".join(f'[types."{kind}"]\nstays = true\n' for kind in kinds)
    assert printed(write_files, [f"kill all {plural}"], game) != [f"Destroy all {plural}."]


def test_a_type_whose_game_makes_its_plural_the_same(write_files):
    lines = ["kill target crew", "if you control less crew than your opponent, kill 2 crew"]
    assert printed(write_files, lines, '[types.crew]\nplural = "crew"\nstays = true') == [
        "Destroy target crew.",
        "If you control fewer crew than your opponent, destroy two crew.",
    ]
