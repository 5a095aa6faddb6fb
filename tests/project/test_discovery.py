from pathlib import Path

import pytest

from cardc.compiler.diagnostics import InputError
from cardc.compiler.project.discovery import find_sets

GAME = 'extends = "cheese"'
ALONE = "# A comment may come first.\ngame: gone"


def found(path, game=None):
    return {
        each.name: [str(p) for p in each.sources + each.decks]
        for each in find_sets(Path(path), game)
    }


def notes(path, game=None):
    return [
        (d.severity, d.code, d.place.file)
        for each in find_sets(Path(path), game)
        for d in each.diagnostics
    ]


def refusal(path):
    with pytest.raises(InputError) as caught:
        find_sets(Path(path))
    return caught.value.diagnostics[0]


def test_a_set_is_every_source_under_its_folder_in_order(write_files):
    names = ["s/a.CSV", "s/B.cards", "s/c.xlsx", "s/art/d.wiki", "s/more/e.tsv", "s/more/f.deck"]
    write_files(dict.fromkeys([*reversed(names), "s/notes.txt"], "") | {"s/game.toml": GAME})
    assert found("s") == found("s/game.toml") == {"s": names}


def test_nested_sets_and_files_that_name_their_game_stand_apart(write_files):
    write_files({"s/game.toml": GAME, "s/a.cards": "", "s/alone.cards": ALONE})
    write_files({"s/in/game.toml": GAME, "s/in/b.cards": "", "t/game.toml": GAME})
    assert found(".") == {
        "s": ["s/a.cards"],
        "alone": ["s/alone.cards"],
        "in": ["s/in/b.cards"],
        "t": [],
    }


def test_the_working_folder_has_its_own_name(write_files, monkeypatch):
    write_files({"s/game.toml": GAME, "s/a.cards": "", "s/sub/b.cards": ""})
    monkeypatch.chdir("s")
    assert list(found(".")) == ["s"]
    monkeypatch.chdir("sub")
    assert found("b.cards") == {"b": ["../a.cards", "b.cards"]}


def test_what_people_do_not_write_is_not_read(write_files):
    junk = [".a.cards", "~$a.xlsx", ".git/a.csv", "env/pyvenv.cfg", "env/lib/a.csv"]
    junk += ["build/s/effects.py", "build/s/cards.json", "build/s/list.csv"]
    write_files({f"s/{name}": "" for name in [*junk, "build/mine.cards"]} | {"s/game.toml": GAME})
    assert found("s") == {"s": ["s/build/mine.cards"]}


def test_links_out_of_a_set_are_named_and_not_followed(write_files):
    write_files({"s/game.toml": GAME, "s/a.cards": "", "out/b.cards": ""})
    links = {"again.cards": "a.cards", "b.cards": "../out/b.cards", "far": "../out", "loop": "."}
    for name, target in (links | {"self.cards": "self.cards"}).items():
        Path("s", name).symlink_to(target)
    assert found("s") == {"s": ["s/a.cards"]}
    assert notes("s") == [
        ("warning", "link-out-of-set", f"s/{name}") for name in ("b.cards", "far", "self.cards")
    ]


def test_a_game_that_is_a_link_out_of_its_set_is_refused(write_files):
    write_files({"s/a.cards": "", "out/game.toml": GAME})
    Path("s/game.toml").symlink_to("../out/game.toml")
    assert notes("s") == notes("s/a.cards") == [("error", "link-out-of-set", "s/game.toml")]


def test_game_option_makes_a_set_of_a_file_or_a_folder(write_files):
    write_files({"loose/a.csv": "", "loose/b.cards": "", "loose/c.deck": ""})
    assert found("loose/a.csv", "gone") == {"a": ["loose/a.csv"]}
    assert found("loose", "gone") == {"loose": ["loose/a.csv", "loose/b.cards", "loose/c.deck"]}


def test_game_option_that_is_not_used_is_said_so(write_files):
    write_files({"s/game.toml": GAME})
    assert notes("s", "gone") == [("warning", "unused-option", "s")]


def test_a_deck_means_its_set_with_that_deck_alone(write_files):
    write_files({"s/game.toml": GAME, "s/a.cards": "", "s/d/x.deck": "", "s/d/y.deck": ""})
    assert found("s/d/y.deck") == {"s": ["s/a.cards", "s/d/y.deck"]}


def test_sources_beside_sets_are_never_dropped_in_silence(write_files):
    write_files({"s/game.toml": GAME, "prices.csv": "", "stray.cards": ""})
    assert notes(".") == [("warning", "no-game", "prices.csv"), ("error", "no-game", "stray.cards")]


@pytest.mark.parametrize(
    ("path", "code", "hint"),
    [
        ("lose", "no-such-path", 'did you mean "loose"?'),
        ("x" * 5000, "no-such-path", ""),
        ("loose", "no-game", "add a game.toml to it"),
        ("loose/a.wiki", "no-game", "put a game.toml in its folder, or add --game NAME"),
        ("loose/b.cards", "no-game", "start it with the line game: NAME"),
        ("loose/c.deck", "no-game", "put it in a set"),
        ("empty", "no-set", "to start one: cardc new"),
        ("empty/old.xls", "unknown-format", "cards are read from .cards, .csv"),
    ],
    ids=lambda value: value[:20],
)
def test_a_path_with_no_set(write_files, path, code, hint):
    write_files(
        dict.fromkeys(["loose/a.wiki", "loose/b.cards", "loose/c.deck", "empty/old.xls"], "")
    )
    assert (refusal(path).code, refusal(path).hint[: len(hint)]) == (code, hint)


def test_a_misnamed_game_file_is_pointed_out(write_files):
    write_files({"s/game.toml.txt": GAME, "s/a.cards": ""})
    with pytest.raises(InputError, match=r"game\.toml\.txt is not read"):
        find_sets(Path("s"))
