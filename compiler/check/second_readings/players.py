"""Which players are meant, and whose cards."""

from collections.abc import Iterator

from cardc.compiler.check.second_readings.doubt import Doubt
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Dialect
from cardc.grammar.resolve.pronouns import References
from cardc.grammar.tree import NOWHERE, Node, contains, walk
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    ENEMY,
    ONE,
    THEY,
    YOU,
    says_whose,
)

_ANY_PLAYERS = ("a player", "target player", "a random player")
_LOSSES = ("destroy", "discard", "lose", "pay", "sacrifice", "skip turn")
_ANY_OPPONENTS = ("an opponent", "target opponent", "a random opponent")


def whose(ability: n.Ability, block: n.Block, references: References) -> Iterator[Doubt]:
    for node in walk(*block):
        match node:
            case n.Act(who, _, n.Pick(filter=cards)) | n.Move(who, n.Pick(filter=cards)) if (
                who == n.Who("each player") and cards.whose == ENEMY
            ):
                hint = 'for each one\'s own enemies, say what "you" and "your opponent" do'
                yield cards, '"enemy" is your enemy here, whoever is choosing', hint
            case n.Move(_, n.It() as it, "hand" | "deck", n.Who("you")):
                about = getattr(references.to(it)[0], "about", None)
                is_subject = about is getattr(getattr(ability, "event", None), "subject", None)
                if is_subject and isinstance(about, n.Pick) and not says_whose(about.filter):
                    hint = 'say "its owner\'s …", or name whose card it is: "… you control"'
                    yield node, "this takes any player's card for you", hint
            case n.It() if node.note == Note.SINGULAR and id(node) not in references.distributed:
                several = references.to(node)[0]
                count = getattr(several, "count", getattr(several, "amount", ONE))
                if isinstance(several, n.Both) or (isinstance(count, n.Number) and count != ONE):
                    yield node, '"it" is read as all of them', 'say "they", or name the one card'


def who(ability: n.Ability) -> Iterator[Doubt]:
    """Words that leave a player or a card out, or take in more than one."""
    nodes = walk(ability)
    gains = [e.pool for e in nodes if isinstance(e, n.ChangeBalance) and e.change == "gain"]
    attacker = getattr(getattr(ability, "event", None), "subject", None)
    for node in nodes:
        match node:
            case n.ChangeBalance(who, pool=pool) if node.note == Note.TAKE:
                if who != YOU and pool not in gains:
                    hint = 'say "steal" to get it, or "… loses …" if nobody does'
                    yield node, "what is taken here is lost, and nobody gets it", hint
            case n.Balance(n.Who("each player" | "each opponent") as who) if who.span not in (
                NOWHERE,
                node.span,
            ):
                hint = 'say "their …" for each one\'s own, or add up: "your … plus …"'
                yield node, "this is the total for all of these players", hint
            case n.Who("defending") if node.note == Note.THEY:
                if isinstance(attacker, n.Pick) and not attacker.filter.whose:
                    hint = 'say "the defending player" or "its controller"'
                    yield node, "this is read as the player who is attacked", hint
            case n.Event(n.Who() as who) if who.note == Note.ALL and who.span[0] > ability.span[0]:
                hint = 'say "a player" for that, or ask of each: "if you … and your opponent …"'
                yield who, "any one player is enough here, and each counts separately", hint
            case n.Modes(who, options) if who != YOU and all(map(_is_a_loss, options)):
                if any(isinstance(option[0], n.Act) for option in options):
                    hint = 'to prevent that, say "… unless they discard …", or the like'
                    yield node, "a player with no card to give up may still choose to", hint
            case n.Event() if node.note == Note.UNSHARED:
                hint = "say it after both verbs, or give each trigger a line of its own"
                yield node, "what follows the second verb does not go with this one", hint


def _is_a_loss(option: n.Block) -> bool:
    word = getattr(option[0], "verb", getattr(option[0], "change", ""))
    return isinstance(option[0], n.Damage | n.Move) or word in _LOSSES


def other_players(ability: n.Ability, references: References, dialect: Dialect) -> Iterator[Doubt]:
    """Words for players that could be for other ones, or for cards."""
    is_another_named = False
    for node in walk(ability):
        match node:
            case n.Who() if node.note == Note.OTHER and is_another_named:
                hint = 'say "you", "your opponent" or "each opponent"'
                yield node, "this means other than you, and not than the player named before", hint
            case n.Who("they") if node.note == Note.CARRIED:
                hint = 'put "you" or "they" before it'
                yield node, "this is read as done by the player named before, and not by you", hint
            case n.Who(kind, having):
                is_another_named |= bool(having) or kind in _ANY_PLAYERS
                is_another_named |= kind in _ANY_OPPONENTS and not dialect.two_players
            case n.May(n.Who("a player") as who):
                hint = 'say "each player may" or "target player may"'
                yield who, "this is offered to one player, whom you choose", hint
            case n.Pick("all", _, n.Filter(whose=n.Who() as who)) if (
                who.note == Note.SINGULAR and not dialect.two_players
            ) and not isinstance(ability, n.Standing):
                hint = 'say "all enemy …" for that, or "all … target opponent controls"'
                yield node, "this takes in the cards of every opponent", hint
            case (
                n.Draw(n.Holder() as who, amount)
                | n.ChangeBalance(n.Holder() as who, _, amount)
                | n.ForEach(n.Draw(n.Holder() as who) | n.ChangeBalance(n.Holder() as who), amount)
            ) if references.is_several(who) and contains(amount, (n.It, n.That, n.ThatMuch)):
                hint = 'do it for each side in turn: "… you control. …", then "… enemy …"'
                yield node, "each of these players gets the total for all of the cards", hint
        harmed = node.to if isinstance(node, n.Damage | n.Prevent) else None
        harmed = node.subject if isinstance(node, n.Trait | n.SetState) else harmed
        if isinstance(node, n.Fate) and node.verb in ("lose", "be destroyed"):
            harmed = node.who
        if isinstance(node, n.Event) and node.verb == "lose game":
            harmed = node.subject
        if harmed and dialect.fighting_types and _could_be_a_card(harmed, references):
            hint = 'say "your opponent" or "that player", or name the card'
            if isinstance(node, n.Damage) and harmed.note == Note.VAGUE:
                hint += '; "any enemy target" is either'
            yield harmed, "this is read as a player, and not as a card", hint


def _could_be_a_card(player: Node, references: References) -> bool:
    meant = references.to(player)[0] if player == THEY and player.span != NOWHERE else None
    is_of_a_card = isinstance(getattr(meant, "about", meant), n.Pick)
    return player.note == Note.VAGUE or (is_of_a_card and player.note == Note.THEM)
