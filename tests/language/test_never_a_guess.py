"""A line is read as what it says, or refused: small cases, and seeded properties.

That printed wording reads back to its tree is held in test_properties.py.
"""

import csv
import random
import re
from functools import cache
from pathlib import Path

import pytest
from language.test_properties import GAMES, plain_set
from language.writer import write_line

from cardc.compiler.check.phrasebook import fillings
from cardc.compiler.diagnostics.report import render
from cardc.compiler.project.sets import Rechecker, load_sets
from cardc.compiler.tools.playtest.testing.runner import run_tests

MISREAD = Path(__file__).parents[1] / "data/misread"
with (MISREAD / "refuse.csv").open(encoding="utf-8", newline="") as file:
    REFUSALS = list(csv.DictReader(file))


@pytest.mark.parametrize("name", ["cheese.cards", "dvorak.cards", "fight.cards", "tavern"])
def test_cards_that_are_easy_to_misread(name):
    (card_set,) = load_sets(MISREAD / name)
    outcomes = run_tests(card_set)
    assert len(outcomes) == len(card_set.tests) > 0
    assert [render(failure) for each in outcomes for failure in each.failures] == []


@pytest.mark.parametrize("row", REFUSALS, ids=lambda row: row["text"])
def test_text_with_no_sure_meaning_is_told_what_to_type(write_files, row):
    lines = [*(stat.replace("=", ": ") for stat in row["stats"].split()), row["text"]]
    write_files({"x.cards": "\n  ".join([f'{row["type"]} "X"', *lines])})
    game = MISREAD / row["game"]
    (found,) = load_sets("x.cards", str(game) if game.is_dir() else game.name)[0].diagnostics
    assert found.hint
    assert not re.search(r'"[.,;:]"', found.message)


@cache
def rechecker(game):
    checker = Rechecker(plain_set(game))
    checker._checker._manual = True  # Explaining an error is what takes the time.
    return checker


def tree(game, text):
    """The abilities of a line on a plain card, or None if it is refused."""
    plain = plain_set(game).cards[0]
    stats = "".join(f"  {name}: 3\n" for name in plain.stats)
    (card,), _ = rechecker(game).cards(f'{plain.type} "Zed"\n{stats}  {text}\n', Path("x"))
    return card.lines[0].abilities if card.status == "ok" else None


@cache
def good_lines(game):
    rng = random.Random(game)
    written = [write_line(rng, plain_set(game).game) for _ in range(70)]
    lines = {text: found for text in written if (found := tree(game, text))}
    assert len(lines) > 35
    return lines


NUMBERS = {"1": "one", "2": "two", "3": "three", "4": "four", "5": "five"}
RETYPINGS = {
    "capitals": str.upper,
    "titles": lambda text: " ".join(word[:1].upper() + word[1:] for word in text.split()),
    "small letters": str.lower,
    "wide spaces": lambda text: text.replace(" ", "  ").replace(",", " ,") + " .",
    "pasted spaces": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}", 2).replace(" ", "\t", 1),
    "curly quotes": lambda text: re.sub('"(.*?)"', r"“\1”", text).replace("'", "’"),
    "tight spaces": lambda text: re.sub(r"(?<=[a-z][,:;]) (?=[a-z])", "", text),
    "number words": lambda text: re.sub(r"(?<= )[1-5]\b", lambda m: NUMBERS[m[0]], text),
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("how", RETYPINGS)
def test_case_spacing_and_number_words_never_change_the_tree(game, how):
    retyped = {RETYPINGS[how](text): wanted for text, wanted in good_lines(game).items()}
    assert len(retyped.keys() - good_lines(game).keys()) > 3
    assert [text for text, wanted in retyped.items() if tree(game, text) != wanted] == []


def test_every_number_word_is_its_numeral():
    words = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen twenty"""
    large = "twenty-one thirty forty-two fifty sixty-five seventy eighty ninety-nine"
    numerals = [*range(1, 21), 21, 30, 42, 50, 65, 70, 80, 99]
    spelled = [tree("gone", f"ability: gain {word} life") for word in f"{words} {large}".split()]
    assert spelled == [tree("gone", f"ability: gain {number} life") for number in numerals]
    assert len(set(spelled)) == len(numerals)


#: Words that carry meaning, each with what may stand in its place. An empty one drops it.
SWAPS = {
    r"\b[2-5]\b": ["7"],
    r"\benemy\b": ["", "friendly"],
    r"\byour opponent's\b": ["your", "each player's"],
    r"\byour opponent\b(?!'| cannot attack this)": ["each player"],
    r"\byour (?=hand|{deck}|{discard})": ["your opponent's "],
    r"\byou control\b": ["your opponent controls", "you own"],
    r"\b(hand|{deck})\b": ["{discard}"],
    r"\btarget\b": ["each", "a random"],
    r"\banother\b": ["a"],
    r"\b(other|smelly|damaged|random|printed|twice|half|up to|non-token)\b": [""],
    r"\bmay\b": ["must"],
    r"\bcannot\b": ["can", ""],
    r"\bunless\b": ["if"],
    r"\bgain(?=s?\b)": ["lose"],
    r"\bmore\b": ["fewer"],
    r"\b(less|fewer)\b": ["more"],
    r"\btop\b": ["bottom"],
    r"\bstart\b": ["end"],
    r"\bhighest\b": ["lowest"],
    r' named "Plain"| with (Ripen|a mold counter)': [""],
    r"\bheads\b": ["tails"],
    r"(?<=rounded )up\b": ["down"],
    r"\bin battle\b": ["", "with effects"],
    r"\bby effects\b": ["", "in battle"],
    r"(?<=\. use only once per )game": ["turn"],
    r"\b(this turn|until end of turn)$": ["until your next turn"],
    r"\ball (?={units})": ["all other ", "all enemy "],
    r"(?<=target {unit})$": [" in your hand"],
}


def altered(text, words):
    for pattern, others in SWAPS.items():
        for found in re.finditer(pattern.format_map(words), text):
            for other in others:
                yield text[: found.start()] + other.format_map(words) + text[found.end() :]


@pytest.mark.parametrize("game", GAMES)
def test_a_word_that_carries_meaning_changes_the_tree_or_is_refused(game):
    words = fillings(plain_set(game).game)
    pairs = [(text, other) for text in good_lines(game) for other in altered(text, words)]
    trees = [tree(game, other) for _, other in pairs]
    assert sum(map(bool, trees)) > 50
    unchanged = zip(pairs, trees, strict=True)
    assert [pair for pair, found in unchanged if found == good_lines(game)[pair[0]]] == []


#: What terse text leaves out, since the rest of its sentence says as much. SWAPS tries those of
#: them that matter elsewhere.
UNDERSTOOD = """1 a again all an at be by card card's cards cheesy damage deal deals each effect
    energy exactly for from gets has have if is it its level levels life must next of one only pay
    pile play put return the their then this to tokens use with you your"""


@pytest.mark.parametrize("game", GAMES)
def test_no_other_word_can_be_dropped_unnoticed(game):
    understood, shortened = UNDERSTOOD.split(), {}
    for text in good_lines(game):
        words = text.replace("; or ", "; ").split()
        for at, word in enumerate(words):
            # A noun that has just been said is understood too.
            if word.strip(".,:;") not in ("", *understood, *words[:at]):
                # Once for each word that follows it.
                rest = [*words[:at], word.lstrip(word.strip(".,:;")), *words[at + 1 :]]
                shortened[tuple(words[at : at + 2])] = text, " ".join(rest)
    assert len(shortened) > 80
    pairs = shortened.values()
    assert [pair for pair in pairs if tree(game, pair[1]) == good_lines(game)[pair[0]]] == []
