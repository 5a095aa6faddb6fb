import pytest
from sources.reading import cards, marked, problems, read

PAGE = """\
==The deck==
Some ''prose'' with a [[link]] and <nowiki>{{card|title=An example}}</nowiki>.
<!-- {{card|title=Cut|type=Thing}} -->
<div class="cards">
{{card|title=Rusty [[Spanner (tool)|Spanner]]|type=Action - Weapon|bgcolor=600|creator=Ann
|text='''Destroy''' a [[Thing|thing]].<br />Draw <!-- was 3 | 4 -->2
  cards.|flavortext=''It&#39;s &amp; was heavy.''|cornervalue=*|image=Spanner.png}}
{{ Template:Card
 | Title = Wall
 | type  = Thing
 | text  =
}}
</div>
"""


@pytest.fixture
def page(tmp_path):
    return lambda text, game="dvorak": read(tmp_path / "deck.wiki", text, game)


def test_a_page(page):
    source = page(PAGE)
    assert not source.diagnostics
    assert cards(source) == [
        ("Rusty Spanner", "action", {}, ["Destroy a thing.", "Draw 2 cards."]),
        ("Wall", "thing", {}, []),
    ]
    card = source.cards[0]
    assert {name: text.value for name, text in card.fields.items()} == {
        "flavor": "It's & was heavy.",
        "tags": "Weapon",
    }
    assert card.extras == {
        "bgcolor": "600",
        "creator": "Ann",
        "cornervalue": "*",
        "image": "Spanner.png",
    }


def test_words_are_marked_where_they_were_typed(page):
    first, second = page(PAGE).cards[0].abilities
    assert [marked(first, word) for word in ("Destroy", "thing")] == [(6, "Destroy"), (6, "thing")]
    assert [marked(second, word) for word in ("2", "cards")] == [(6, "2"), (7, "cards")]


@pytest.mark.parametrize(
    ("markup", "lines"),
    [
        ("'''Action:''' a<BR>b</br>c<br clear=all>d\n\ne", ["Action: a", "b", "c", "d", "e"]),
        ("Pick:\n* a\n* b", ["Pick:", "a", "b"]),
        ("<b>a</b> <font color=red>b</font> <i>c", ["a b c"]),
        ("'''never closed", ["never closed"]),
        ("'''Bob''''s 1 < 2 = true", ["Bob's 1 < 2 = true"]),
        ("a {{!}} b <nowiki>|}}</nowiki>", ["a | b |}}"]),
        ("[http://example.org the site]&nbsp;now", ["the site now"]),
        ("pay {{mana|R}} <s>twice</s>", ["pay {{mana|R}} <s>twice</s>"]),
    ],
)
def test_markup(page, markup, lines):
    source = page("{{card|title=A|text=" + markup + "|type=Thing}}")
    assert (cards(source), problems(source)) == ([("A", "thing", {}, lines)], [])


@pytest.mark.parametrize(
    ("game", "kind", "corner", "stats"),
    [
        ("gone", "Thing", "3", {"level": 3}),
        ("fight", "Fighting Thing", "E6", {"energy": 6}),
        ("fight", "Fighting Thing", "6", {}),
        ("dvorak", "Thing", "3", {}),
    ],
)
def test_a_corner_value_is_a_stat_if_only_one_fits(page, game, kind, corner, stats):
    (card,) = page(f"{{{{card|title=A|type={kind}|cornervalue={corner}}}}}", game).cards
    assert (card.stats, card.extras) == (stats, {} if stats else {"cornervalue": corner})


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("{{card|title=A|type=Thing", ("unclosed-card", 1, 1)),
        ("{{card|type=Thing|text=x}}", ("missing-name", 1, 1)),
        ("{{card|title=A}}", ("missing-type", 1, 1)),
        ("{{card|title=A|type=Thing|text=x|y}}", ("unnamed-value", 1, 34)),
        ("{{card|title=A|title=B|type=Thing}}", ("duplicate-field", 1, 22)),
        ("{{crad|title=A|type=Thing}}", ("skipped-template", 1, 3)),
        ("{{card|title=|type=Thing|text=}}", ("skipped-template", 1, 1)),
        ("{{card|text=" + "<b>" * 201 + "}}", ("too-deep", 1, 1)),
        ("<!-- oops", ("bad-markup", 1, 1)),
        ("{{card|text=" + "{{a|" * 50 + "}}" * 51, ("too-deep", 1, 1)),
        ("{{card|text=" + "x" * 10_000 + "}}", ("unclosed-card", 1, 1)),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_mistake_hides_no_other_card(page, text, problem):
    source = page(text + "\n{{card|title=Last|type=Thing}}")
    assert problems(source) == [problem]
    assert source.cards[-1].name.value == "Last"


def test_a_page_with_no_cards_says_so(page):
    assert problems(page("Spanner\nAction\nDestroy a Thing.")) == [("no-cards", 1, 1)]


def test_a_repeated_card_is_copies_of_it(page):
    (card,) = page("{{card|title=A|type=Thing}}\n" * 3).cards
    assert card.copies == 3
    assert problems(page("{{card|title=A|type=Thing}}\n" * 1002)) == [("number-too-large", 1001, 1)]


def test_without_its_library_a_page_says_what_to_install(cardc, write_files, monkeypatch):
    write_files({"deck.wiki": "{{card|title=A|type=Thing}}"})
    monkeypatch.setattr("cardc.compiler.sources.find_spec", lambda name: None)
    result = cardc("check", "deck.wiki", "--game", "dvorak")
    assert result.exit_code == 1 and "pip install mwparserfromhell" in result.stderr
