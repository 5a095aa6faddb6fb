from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sources.reading import DATA, game

from cardc.compiler.diagnostics import InputError, has_errors
from cardc.compiler.sources import declared_game
from cardc.compiler.sources.cardfile import parse_cards
from cardc.compiler.sources.tidy import tidy

PATH = Path("a.cards")
UNTIDY = """

# My set
Game :cheese
# Soft ones
CHEESE   “Brie”:
\tFlavour :  Soft.  Very soft.
\t# Too good?
\tForsight Effect :Draw   two,
\t\t\tthen discard a card

\tLVL: 3.0
\tmanual:   Sing  loudly.
\tColumn “Notes” :fine
\t# Perhaps more.



# Tests

test "it draws"

      your hand:  Brie


      do: use Brie
# The end"""
TIDY = """\
# My set
game: cheese

# Soft ones
cheese "Brie"
  level: 3
  # Too good?
  Forsight Effect: Draw two,
    then discard a card
  manual: Sing  loudly.
  flavor: Soft.  Very soft.
  column "Notes": fine
  # Perhaps more.

# Tests

test "it draws"
  your hand: Brie

  do: use Brie
# The end
"""


def meaning(text, name="cheese"):
    source = parse_cards(text, PATH, game(name))
    assert not source.diagnostics
    return (
        [
            (
                *(card.name.value, card.type.value.lower(), card.stats, card.copies, card.extras),
                [card.fields[name].value for name in ("flavor", "tags") if name in card.fields],
                ["".join(line.value.split()) for line in card.abilities],
            )
            for card in source.cards
        ],
        [
            (block.name.value, [line.value.split() for line in block.lines])
            for block in source.keywords + source.tests
        ],
        sorted(line.strip() for line in text.split("\n") if line.strip().startswith("#")),
    )


def test_layout_changes_and_words_do_not():
    assert tidy(UNTIDY, PATH, game()) == TIDY
    assert tidy(TIDY, PATH, game()) == TIDY


def test_text_with_errors_is_refused():
    with pytest.raises(InputError, match="whole number"):
        tidy('cheese "A"\n level: high', PATH, game())


@pytest.mark.parametrize("path", sorted((DATA / "cases").glob("*.cards")), ids=lambda p: p.stem)
def test_real_files_keep_their_meaning(path):
    text, name = path.read_text("utf-8"), declared_game(path).value
    assert meaning(tidy(text, path, game(name)), name) == meaning(text, name)


HEADERS = st.sampled_from(['cheese "A"', "Power  Up “B ““C”””:", 'test "t"', 'keyword "K N"'])
LINES = st.tuples(
    st.sampled_from([" ", "  ", "   ", "    ", "\t", "\xa0 "]),
    st.sampled_from(
        [
            *("lvl : 3", "level:", "4", "Flavour:", "flavor: a  b", "flavor", "text: c", ": d"),
            *("draw  2", "once :draw 1", "manual: a  b", 'column "N" : e', "qty: 2x", "tags: a"),
            *('cheese "D"', "game: gone"),
        ]
    ),
).map("".join)
ASIDES = st.sampled_from(["", "  ", "# one", "   # two"])
SECTIONS = st.tuples(st.lists(ASIDES, max_size=3), HEADERS, st.lists(LINES | ASIDES, max_size=6))


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(SECTIONS, max_size=3))
def test_tidying_is_idempotent_and_keeps_meaning_and_comments(sections):
    text = "\n".join(line for above, header, body in sections for line in (*above, header, *body))
    assume(not has_errors(parse_cards(text, PATH, game()).diagnostics))
    tidied = tidy(text, PATH, game())
    assert meaning(tidied) == meaning(text)
    assert tidy(tidied, PATH, game()) == tidied
