"""The peer's side of the build benchmark: N text cards, nine to an A4 page, with protograf 0.4.4.

usage: python protograf_deck.py N
"""

import random
import sys

# protograf reads the command line itself.
count = int(sys.argv.pop(1))

from protograf import Card, Create, Data, Deck, Save, T, circle, text  # noqa: E402

WORDS = (
    "draw discard target creature player card damage each turn gain life until your opponent "
    "deck hand return deal choose reveal"
)
rng = random.Random(1)


def sentence(fewest, most):
    return " ".join(rng.choices(WORDS.split(), k=rng.randint(fewest, most))).capitalize() + "."


def row(number):
    first = rng.choice(["Ember", "Frost", "Gloom", "Storm"])
    return [
        f"{first} {rng.choice(['Drake', 'Knight', 'Oracle'])} {number}",
        str(rng.randint(0, 9)),
        rng.choice(["Creature - Beast", "Spell - Instant", "Relic"]),
        rng.choice(["Flying", "Haste", "Guard"]),
        sentence(9, 18),
        sentence(4, 7),
    ]


Create(filename=f"protograf_{count}.pdf", paper="A4", margin=1.0)
Data(data_list=[["TITLE", "COST", "TYPE", "KW", "RULES", "FLAVOUR"], *map(row, range(count))])
Deck(cards=count, width=6.3, height=8.8, grid_marks=True)
box = {"x": 0.4, "y": 5.3, "width": 5.5, "height": 3.0, "font_size": 9, "align": "left"}
Card(
    "all",
    text(text=T("{{TITLE}}"), x=0.4, y=0.8, font_size=12, align="left"),
    circle(cx=5.5, cy=0.7, radius=0.4, fill="gold"),
    text(text=T("{{COST}}"), x=5.5, y=0.8, font_size=9),
    text(text=T("{{TYPE}}"), x=0.4, y=4.8, font_size=9, align="left"),
    text(text=T("<b>{{KW}}</b> {{RULES}}<br/><i>{{FLAVOUR}}</i>"), html=True, **box),
)
Save()
