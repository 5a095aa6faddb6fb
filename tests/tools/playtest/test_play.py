import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from cardc.compiler import build_pool, load_sets
from cardc.compiler.tools.cli import main
from cardc.compiler.tools.playtest.seating import ALL_CARDS, cards_of

RESULT = re.compile(r"^(You win|Player \d wins|A draw|Unfinished): .*\.$", re.MULTILINE)
TWINS = 'game: cheese\ncheese "Brick"\n  level: 9\n  copies: 40\n'


@pytest.fixture
def play(write_files):
    def run(*arguments, typed=""):
        words = ["play", *map(str, arguments)]
        return CliRunner().invoke(main, words, typed, {"COLUMNS": "120"}, catch_exceptions=False)

    return run


def answers_in(file):
    return json.loads(Path(file).read_text())["answers"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["cheese.cards", "--format", "Speed-Clash"],
        ["gone.cards", "--format", "head start", "--seat", "2"],
        ["fight.cards", "--players", "3"],
        ["dvorak.cards", "--humans", "3"],
        ["duel", "--deck", "swarm", "--deck", "giants.deck", "--bot", "random"],
    ],
)
def test_a_whole_game_of_any_typing_replays_to_the_same_end(play, sets, arguments):
    rng = Random(1)
    lines = ["1"] * 8 + ["2", "2", "3", "1 2", "4", "99", "", "what", "u"]
    typed = "\n".join(rng.choice(lines) for _ in range(6000))
    path = sets / arguments[0]
    played = play(path, *arguments[1:], "--seed", 3, "--save", "game.json", typed=typed)
    assert played.exit_code == 0
    assert RESULT.search(played.stdout)[0] == played.stdout.splitlines()[-1]
    assert (
        play(path, "--replay", "game.json").stdout.splitlines()[-1]
        == RESULT.search(played.stdout)[0]
    )


def test_the_log_is_in_the_games_words(play, write_files):
    write_files({"a.cards": TWINS})
    shown = play("a.cards", "--seed", 1, "--humans", 0, "--format", "speed clash").stdout
    lines = [line.strip() for line in shown.splitlines()]
    assert lines[0] == "a: speed clash format, with all cards, seed 1"
    assert "Brick is destroyed." in lines
    assert "20 cheesy points" in shown
    assert re.fullmatch(r"Player \d wins: the loser had .*", lines[-1])


def test_bad_typing_asks_again_and_the_end_of_input_leaves(play, sets):
    result = play(sets / "duel", "--seed", 1, typed="0\n99\n²\n-1\nbanana\n\n")
    assert result.stdout.count(", or help.\n") == 1 + 6
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "You left the game.")


def test_ctrl_c_leaves_with_the_game_saved(play, sets, monkeypatch):
    typed = iter(["1", "1"])

    def keyboard(prompt):
        for line in typed:
            return line
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", keyboard)
    result = play(sets / "duel", "--seed", 1, "--save", "game.json")
    assert (result.exit_code, result.stderr) == (130, "\nStopped.\n")
    assert len(answers_in("game.json")) >= 2


def test_undo_goes_back_past_the_bots_turn(play, sets):
    typed = "undo\nsave before.json\nend turn\nsave later.json\nundo\nsave after.json\n"
    result = play(sets / "duel", "--seed", 1, typed=typed)
    assert "There is nothing to take back yet." in result.stdout
    assert answers_in("before.json") == answers_in("after.json") == []
    assert len(answers_in("later.json")) >= 2


def test_a_resumed_game_goes_on_where_it_was_and_can_be_undone(play, sets):
    first = play(sets / "duel", "--seed", 1, typed="1\n1\n1\nsave game.json\nquit\n").stdout
    second = play(sets / "duel", "--resume", "game.json", typed="u\nu\nu\nsave\n").stdout
    menu = first.rsplit("\n\n", 1)[1].split(">")[0]
    assert second.split(">")[0].endswith(menu)
    assert answers_in("game.json") == []


def test_a_game_saved_with_other_cards_says_which(play, sets):
    shutil.copytree(sets / "duel", "duel")
    cards = Path("duel/duel.cards")
    play("duel", "--deck", "swarm", "--deck", "imps", "--save", "game.json", typed="1\n")
    cards.write_text(cards.read_text().replace("attack: 7", "attack: 8"))
    assert play("duel", "--resume", "game.json").exit_code == 0
    cards.write_text(cards.read_text().replace("attack: 3", "attack: 2"))
    result = play("duel", "--resume", "game.json")
    assert result.exit_code == 1
    assert "this game was saved with other cards" in result.stderr
    assert 'changed since: card "Wolf"\n' in result.stderr


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "saved by a newer cardc"),
        ({"answers": [[99]]}, "do not fit the set"),
        ({"answers": [["1"]]}, "not a saved game"),
        ({"players": ["human"]}, "do not fit the set"),
        ({"players": ["human", "clever"]}, "not a saved game"),
        ({"format": "other", "fingerprint": {}}, "do not fit the set"),
        ({"log": [1]}, "not a saved game"),
        ({"picks": [[]]}, "not a saved game"),
        ({"seed": None}, "not a saved game"),
    ],
)
def test_a_damaged_save_is_refused(play, sets, change, message):
    play(sets / "duel", "--save", "game.json")
    Path("game.json").write_text(json.dumps(json.loads(Path("game.json").read_text()) | change))
    result = play(sets / "duel", "--resume", "game.json")
    assert result.exit_code == 1
    assert message in result.stderr


def test_saving_never_replaces_another_kind_of_file(play, write_files):
    write_files({"a.cards": TWINS})
    assert play("a.cards", "--save", "a.cards").exit_code == 1
    shown = play("a.cards", typed="save a.cards\nsave no/such/folder.json\n").stdout
    assert "Not saved: a.cards is not a saved game, so I won't replace it." in shown
    assert "Not saved: No such file or directory." in shown
    assert Path("a.cards").read_text() == TWINS


def test_the_bots_hand_is_never_shown(play, sets):
    arguments = sets / "duel", "--deck", "imps", "--deck", "giants", "--seed", 1
    shown = play(*arguments, typed="end turn\nboard\npiles\nlog\n").stdout
    assert "Player 2 draws a card." in shown
    assert not re.search("Wolf|Warden|Ogre|Wyrm|Study", shown)


def test_hot_seat_waits_before_it_shows_the_next_hand(play, sets):
    arguments = sets / "duel", "--deck", "imps", "--deck", "giants", "--humans", 2, "--seed", 1
    shown = play(*arguments, typed="\nend turn\n\n").stdout
    before, after = shown.split("Player 2, press Enter")
    assert ("Imp" in before, "Imp" in after) == (True, False)
    assert [bool(re.search("Wolf|Warden|Ogre", part)) for part in (before, after)] == [False, True]


def test_manual_cards_are_marked_and_markup_stays_text(play, write_files):
    name = "[red]Odd[/] :cat: [/x]"
    write_files({"a.cards": f'game: dvorak\nthing "{name}"\n  copies: 20\n  manual: Sing [b].\n'})
    shown = play("a.cards", typed="1\ncard odd\n").stdout
    assert f"1 card has manual text, which is printed but never runs: {name}" in shown
    assert f"You play {name}." in shown
    assert "Sing [b]." in shown
    assert "Manual text is not carried out here." in shown


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["duel", "--deck", "swarn"], 1, 'did you mean "swarm"?'),
        (["duel", "--format", "marathon"], 1, "it has standard and sprint"),
        (["duel", "--humans", "3"], 1, "this game is for 2 players, not 3"),
        (["fight.cards", "--players", "2", "--seat", "3"], 1, "can't have a seat 3"),
        (["gone.cards", "--deck", "all cards", "--deck", "all cards"], 1, "share one deck"),
        (["duel", "--resume", "missing.json"], 1, "missing.json: no such file"),
        (["duel", "--resume", "a.json", "--seed", "1"], 2, "--seed does not go with --resume"),
    ],
)
def test_what_cannot_be_played_is_explained(play, sets, arguments, status, message):
    result = play(sets / arguments[0], *arguments[1:])
    assert result.exit_code == status
    assert message in result.stderr


def test_a_closed_standard_input_leaves_the_game(sets):
    command = [sys.executable, "-m", "cardc.compiler.cli", "play", sets / "duel"]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=lambda: os.close(0))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith("You left the game.\n")


def test_a_house_rule_is_told_only_by_what_it_does(play, write_files):
    rule = "at the start of your turn, gain 3 cheesy points"
    settings = f'extends = "cheese"\nhouse_rules = ["{rule}"]\n'
    write_files({"a/game.toml": settings, "a/a.cards": TWINS.partition("\n")[2]})
    shown = play("a", "--humans", 0, "--seed", 1).stdout
    assert "Player 1 gains 3 cheesy points." in shown
    assert "house rule" not in shown


@pytest.fixture
def finished(play, sets):
    """A whole game between bots, saved. Changes the file, and gives what it then holds."""
    play(sets / "duel", "--humans", 0, "--bot", "random", "--seed", 1, "--save", "game.json")
    saved = json.loads(Path("game.json").read_text())

    def change(version=2, **changes):
        kept = saved | changes | {"version": version}
        if version == 1:
            kept = {key: kept[key] for key in kept.keys() - {"picks", "log", "outcome"}}
        Path("game.json").write_text(json.dumps(kept))
        return kept

    return change


def test_a_saved_game_keeps_its_log_but_not_what_its_player_has_not_seen(play, sets):
    decks = "--deck", "imps", "--deck", "giants"
    play(sets / "duel", *decks, "--seed", 1, "--save", "game.json", typed="end turn\n")
    log = json.loads(Path("game.json").read_text())["log"]
    assert {"Turn 1: you", "Player 2 draws a card.", "You draw Imp."} <= set(log)


@pytest.mark.parametrize("version", [1, 2])
def test_a_game_whose_course_has_changed_plays_as_far_as_it_holds(play, sets, finished, version):
    saved = finished()
    saved["answers"][9], saved["picks"][9][1:] = [99], ["play Unicorn #1"]
    finished(version)
    before = Path("game.json").read_bytes()
    why = f"This game stops after 9 of its {len(saved['answers'])} answers: the next answer"
    replayed = play(sets / "duel", "--replay", "game.json")
    assert (replayed.exit_code, why in replayed.stdout) == (0, True)
    assert replayed.stdout.endswith(f"  {saved['log'][-1]}\n") == (version == 2)
    resumed = play(sets / "duel", "--resume", "game.json", "--save", "./game.json")
    assert why in resumed.stdout
    assert RESULT.search(resumed.stdout)
    assert Path("game.json").read_bytes() == before


def test_a_stopped_game_is_saved_elsewhere_with_every_answer(play, sets, finished):
    answers = [*finished()["answers"][:2], [99], [0]]
    finished(1, answers=answers, players=["human", "human"])
    shown = play(sets / "duel", "--resume", "game.json", typed="\nsave game.json\nsave b.json\n")
    assert "Not saved: game.json holds the game as it was played." in shown.stdout
    assert answers_in("game.json") == answers_in("b.json") == answers


def test_an_answer_follows_its_option_to_another_position(play, sets, finished):
    saved = finished()
    finished(answers=[[index + 1 for index in answer] for answer in saved["answers"]])
    assert play(sets / "duel", "--replay", "game.json").stdout.splitlines()[-1] == saved["log"][-1]


def test_another_ending_from_the_same_answers_is_pointed_out(play, sets, finished):
    finished(outcome="draw")
    assert "no longer ends as it did (draw)" in play(sets / "duel", "--replay", "game.json").stdout


def test_the_log_can_be_read_after_the_cards_have_changed(play, sets, finished):
    saved = finished(fingerprint={"rules": "other"})
    result = play(sets / "duel", "--replay", "game.json")
    assert (result.exit_code, "saved with other cards" in result.stderr) == (1, True)
    assert [line.strip() for line in result.stdout.splitlines()[1:]] == saved["log"]


def test_tokens_are_not_dealt_but_an_old_game_that_dealt_them_replays(play, sets):
    path = sets / "tokens" / "tokens.cards"
    [card_set] = load_sets(path)
    assert set(cards_of(build_pool(card_set), ALL_CARDS)) == {"Bubble Machine", "Pop"}
    old = play(path, "--replay", path.with_name("version-1.json"))
    assert re.search(r"Player \d plays Bubble\.", old.stdout)
    assert RESULT.match(old.stdout.splitlines()[-1])
