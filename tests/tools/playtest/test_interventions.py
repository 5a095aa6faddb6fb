"""Changes by hand and changed cards in mid-game: they happen, undo, save and replay."""

import json
from pathlib import Path

import pytest

from cardc.compiler.diagnostics import InputError
from cardc.compiler.emit.python import build_pool
from cardc.compiler.project.sets import load_sets
from cardc.compiler.tools.playtest.table.by_hand import Adjustment
from cardc.compiler.tools.playtest.table.host import Host
from cardc.compiler.tools.playtest.table.narration import Narrator
from cardc.compiler.tools.playtest.table.revisions import difference
from cardc.compiler.tools.playtest.table.saving import read_game, write_game
from cardc.compiler.tools.playtest.table.starting import new_game
from cardc.runtime.rules import POINTS

CARDS = """game: cheese
cheese "Brie"
  level: 3
  copies: 20
  when this is destroyed, you may gain 4 cheesy points

power up "Zap"
  copies: 20
  deal 2 to cheesy points
"""
SAVE = Path("game.json")


class Table:
    """Two people. Whoever has the first move is `seat`."""

    def __init__(self):
        self.load(CARDS)
        self.host = self.hosting(new_game(self.pool, (), None, 2, 2, 1, None, 1))
        self.choose("Player 1")
        self.adjust("create", "hand", card="Zap", amount=2)

    def load(self, text):
        Path("t.cards").write_text(text)
        (self.cards,) = load_sets("t.cards")
        self.pool = build_pool(self.cards)

    def hosting(self, game):
        return Host(self.pool, game, Narrator(self.cards.game, self.cards.game.rules, None))

    def choose(self, label):
        if not self.host.match.is_between_moves or label != "Player 1":
            items = self.host.menu().items
            self.host.answer(next(item for item in items if item.label == label).picks)

    def adjust(self, *given, **named):
        self.host.adjust([Adjustment(*given, **named)])

    def revise(self, text):
        cards, pool = self.cards, self.pool
        self.load(text)
        self.host.revise(self.pool, difference(cards, pool, self.cards, self.host.saved.seating))

    def position(self, host=None):
        views = [(host or self.host).match.view(seat) for seat in (0, 1)]
        return [
            (own.points, [(p.card.name, p.stats, p.counters) for p in own.field], repr(own.piles))
            for own in (view.players[view.seat] for view in views)
        ]

    def check_it_resumes(self):
        write_game(SAVE, self.host.saved, self.cards, self.pool)
        resumed = self.hosting(read_game(SAVE, self.cards, self.pool))
        assert (resumed.stopped, self.position(resumed)) == (None, self.position())


@pytest.fixture
def table(write_files):
    write_files({})
    return Table()


def test_changes_by_hand_are_made_undone_and_replayed(table):
    table.adjust("move", "deck", 1, card="Brie", to="field", to_seat=1)
    table.adjust("stat", "field", 1, name="level", amount=7)
    table.adjust("counters", "field", 1, name="mold", amount=2)
    table.adjust("shuffle", "deck", 0)
    table.choose("play Zap")
    before = table.position()
    assert before[1][:2] == (48, [("Brie", {"level": 7}, {"mold": 2})])
    table.adjust("track", seat=1, name=POINTS, amount=9)
    assert table.position()[1][0] == 9
    table.check_it_resumes()
    assert table.host.undo() and table.position() == before


def test_a_change_by_hand_sets_off_triggers_and_endings(table):
    table.adjust("create", "field", card="Brie")
    table.adjust("move", "field", to="discard")
    table.check_it_resumes()
    table.choose("yes")
    assert table.position()[0][:2] == (54, [])
    table.adjust("track", seat=1, name=POINTS, amount=0)
    assert table.host.match.result.winner == 0
    table.check_it_resumes()


@pytest.mark.parametrize(
    "change",
    [
        Adjustment("move", "field", to="hand"),
        Adjustment("move", "hand", to="moon"),
        Adjustment("move", "hand", seat=-1, to="deck"),
        Adjustment("stat", "hand", name="level"),
        Adjustment("track", name="coins"),
        Adjustment("create", "hand", card="Zap", amount=10**5),
        Adjustment("dance", "hand"),
    ],
)
def test_a_change_that_does_not_fit_changes_nothing(table, change):
    before = table.position(), table.host.saved
    with pytest.raises(ValueError, match=r"\w"):
        table.host.adjust([Adjustment("track", name=POINTS, amount=7), change])
    assert (table.position(), table.host.saved) == before


def test_a_changed_card_plays_anew_and_its_past_stands(table, cardc):
    table.adjust("create", "field", card="Brie")
    table.adjust("stat", "field", name="level", amount=2)
    table.choose("play Zap")
    changed = CARDS.replace("deal 2", "deal 10").replace("level: 3", "level: 6")
    table.revise(changed + 'power up "New"\n  draw 1\n')
    table.choose("play Zap")
    assert [side[:2] for side in table.position()] == [(50, [("Brie", {"level": 5}, {})]), (38, [])]
    table.check_it_resumes()
    assert cardc("play", "t.cards", "--replay", SAVE).exit_code == 0
    assert table.host.undo() and table.host.undo()
    table.choose("play Zap")
    assert table.position()[1][0] == 40
    table.check_it_resumes()


def test_a_card_that_is_changed_during_a_move_waits_for_its_end(table):
    table.adjust("create", "field", card="Brie")
    table.adjust("move", "field", to="discard")
    table.revise(CARDS.replace("gain 4", "gain 9").replace('"Zap"', '"Zip"'))
    assert table.host.is_behind
    table.check_it_resumes()
    table.choose("yes")
    assert (table.host.is_behind, table.position()[0][0]) == (False, 54)
    table.choose("play Zap")
    table.check_it_resumes()


@pytest.mark.parametrize(
    "made", [3, [{}], [{"at": 0, "by_hand": [{"kind": 1}]}], [{"at": 0, "cards": {"Zap": 1}}]]
)
def test_a_damaged_record_is_refused(table, made):
    table.check_it_resumes()
    SAVE.write_text(json.dumps(json.loads(SAVE.read_text()) | {"interventions": made}))
    with pytest.raises(InputError, match="do not fit the set"):
        read_game(SAVE, table.cards, table.pool)
