"""The words for players, selections of cards, and amounts."""

import re
from typing import assert_never

from cardc.grammar import nodes as n
from cardc.grammar.dialect import Dialect, Speaker, Spelling
from cardc.grammar.lexicon.vocabulary import verb_of
from cardc.grammar.lexicon.words import plural_of, with_ed
from cardc.grammar.lower.scales import scale_of
from cardc.grammar.resolve.pronouns import references_of

ONE, YOU, THEY, ENEMY = n.Number(1), n.Who("you"), n.Who("they"), n.Who("enemy")

_PLAYERS = {
    "opponent": "your opponent",
    "enemy": "an opponent",
    "destroyer": "your destroyer",
    "active": "the current player",
    "attacking": "the attacking player",
    "defending": "the defending player",
    "neighbours": "each of your neighbours",
    **{kind: f"the {kind}" for kind in ("first player", "next player", "previous player")},
}
_ALLIES = {"an opponent": "another player", "each opponent": "each other player"}
_SMALL = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
#: Each quality, and its opposite.
_QUALITIES = {
    "attacking": ("attacking", ""),
    "combined": ("combined", ""),
    "damaged": ("damaged", "undamaged"),
    "defending": ("defending", ""),
    "face down": ("face-down", "face-up"),
    "token": ("token", "non-token"),
}
_DONE_TO = {
    "choose": "chosen",
    "combine": "combined",
    "create": "created",
    "destroy": "destroyed",
    "discard": "discarded",
    "draw": "drawn",
    "move": "returned",
    "reveal": "revealed",
    "sacrifice": "sacrificed",
    "summon": "summoned",
}
_NEVER_COUNTED = ("choose", "combine", "create")
_COMPARISONS = {
    "==": "equal to",
    ">": "greater than",
    "<": "less than",
    ">=": "greater than or equal to",
    "<=": "less than or equal to",
}
#: Whose pile it is, where all are meant at once.
EVERY = "each player's"
_VALUES = {"chosen": "any", "random": "a random", "each": "every"}
_CARD = Spelling("card", "cards")


def _done_to(verb: str) -> str:
    return _DONE_TO.get(verb) or with_ed(verb_of(verb))


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def indefinite(words: str) -> str:
    return ("an " if words.lstrip('"').lower()[:1] in "aeiou" else "a ") + words


def spaced(*words: str) -> str:
    return " ".join(filter(None, words))


def _listed(words: list[str], join: str) -> str:
    return f" {join} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counter_word(name: str) -> Spelling:
    return Spelling(spaced(name, "counter"), spaced(name, "counters"))


def is_numeral(amount: object) -> bool:
    return isinstance(amount, n.Number | n.Parameter | n.Word)


class Nouns:
    """Words one ability. The tree has no words of its own, so this must know what pronouns mean."""

    #: Whether the other players are on your side.
    has_allies = False

    def __init__(self, ability: n.Ability, dialect: Dialect, speaker: Speaker) -> None:
        self.dialect = dialect
        self.speaker = speaker
        #: Whether the present instruction speaks of its cards in the singular, with "each".
        self.said_each = False
        #: Whether an enemy card's player is named, for "their" to point back to.
        self.names_opponent = False
        self.references = references_of(ability, dialect.kinds)

    def condition(self, condition: n.Condition, negated: bool = False) -> str:
        raise NotImplementedError

    # Players

    def player(self, player: n.Player) -> str:
        if isinstance(player, n.Holder):
            several = self.references.is_several(player)
            if player.cards == n.It():
                return f"their {player.role}s" if several else f"its {player.role}"
            if player.cards == n.That() and not several:
                return f"that card's {player.role}"
            return f"the {player.role}{'s' * several} of {self.cards(player.cards)}"
        if player == THEY:
            return "those players" if self.references.is_several(player) else "that player"
        if player.kind.endswith("neighbour"):
            return f"{self.possessive(player.of or YOU)} {player.kind}"
        if player.of:
            return f"the player after {self.player(player.of)}"
        if player.name in self.dialect.states:
            return f"the {self.dialect.states[player.name].spelling.singular}"
        words = player.name or _PLAYERS.get(player.kind, player.kind)
        words = _ALLIES.get(words, words) if self.has_allies else words
        if player.having and player.having.than and scale_of(player.having.than, self.dialect):
            return f"{words} {self.place('in', player.having.than)}"
        if player.having and str(player.having.what).startswith("state "):
            state = self.pool_word(str(player.having.what)).singular
            return f"{words} who is {'not ' * (player.having.op == '==')}{state}"
        return f"{words} with {self._having(player.having)}" if player.having else words

    def _having(self, having: n.Having) -> str:
        what = having.what
        if isinstance(what, str):
            word = self.pool_word(what)
        elif what.zones == ("hand",):
            word = Spelling("card in hand", "cards in hand")
        elif what.zones and what.zones[0] not in self.dialect.zone_cards:
            pile = self.pile(THEY, what.zones)
            word = Spelling(f"card in {pile}", f"cards in {pile}")
        else:
            word = Spelling(self.described(what, False), self.described(what, True))
        counted = word.singular != word.plural
        if having.alone:
            more = "more" if having.op == "highest" else "fewer" if counted else "less"
            return f"{more} {word.plural} than each other player"
        if having.op == "highest" or having.op == "lowest":
            least = "fewest" if counted else "least"
            return f"the {'most' if having.op == 'highest' else least} {word.plural}"
        if having.than:
            return self.so_many(n.Bound(having.op, having.than), word)
        more = {">": "more", "<": "fewer" if counted else "less"}.get(having.op, "the same")
        return f"{more} {word.plural} than you"

    def possessive(self, player: n.Player) -> str:
        if player in (YOU, THEY):
            return "your" if player == YOU else "their"
        words = self.player(player)
        return words + ("'" if words.endswith("s") else "'s")

    def subject(self, subject: n.Subject, leading: bool = False) -> str:
        """`leading` is for the words that come before the verb."""
        match subject:
            case n.Who() | n.Holder():
                return self.player(subject)
            case n.AnyTarget(described, players):
                other = "player" if players == "each player" else "opponent"
                return f"{self.described(described, False, 'target')} or {other}"
            case n.It() if leading and not self.references.is_single(subject):
                return "they"
            case n.Pick("all", _, described) if leading and not (
                described.zones or described.among
            ):
                if described.whose == YOU:
                    return f"your {self.described(described.but(whose=None), True, join='and')}"
                if described.whose == ENEMY:
                    return self.described(described, True, join="and")
        return self.cards(subject)

    def each(self, subject: n.Subject) -> str:
        """For what each of several gets in full, which "all" could be taken to share."""
        if isinstance(subject, n.Pick) and subject.how == "all" and not subject.filter.zones:
            self.said_each = True
            return f"each {self.described(subject.filter, False)}"
        if isinstance(subject, n.Both):
            return " and ".join(map(self.each, subject.members))
        return self.subject(subject)

    def is_plural(self, subject: n.Subject) -> bool:
        """Whether the verb after it goes without an "s"."""
        match subject:
            case n.Who("they") | n.Holder():
                return self.references.is_several(subject)
            case n.Who() | n.AnyTarget():
                return subject == YOU
        return not self.references.is_single(subject)

    # Cards

    def cards(self, cards: n.Cards, place: str = "in") -> str:
        """`place` is the word before a pile: cards are "in" one, or are taken "from" it."""
        match cards:
            case n.This():
                return "this card"
            case n.It() if id(cards) in self.references.distributed:
                return "each of them"
            case n.It():
                return "it" if self.references.is_single(cards) else "them"
            case n.That(verb, noun):
                word = self.type_word(noun or "")
                single = self.references.is_single(cards)
                pointer = f"the {_done_to(verb)}" if verb else "that" if single else "those"
                return f"{pointer} {word.singular if single else word.plural}"
            case n.Rest():
                return "the rest"
            case n.NamedCards(name):
                return name
            case n.Host(attached):
                return f"the card that {self.cards(attached)} is attached to"
            case n.Fighter(side):
                return f"the {side}"
            case n.Culprit():
                return "the card that did it"
            case n.Within(inner, pile):
                where = f"{place} {self.pile(pile.whose, pile.zones)}" if pile.zones else ""
                return f"{self.cards(inner)} {where or self.on_field()}"
            case n.Both(members):
                return " and ".join(
                    self.cards(each, place) if isinstance(each, n.Pick) else self.subject(each)
                    for each in members
                )
            case n.Pick():
                return self.pick(cards, cards.filter, place)
            case _:
                assert_never(cards)

    def pick(self, pick: n.Pick, described: n.Filter, place: str = "in") -> str:
        """`described` is its filter, less whatever the verb says already."""
        count, single = pick.count, pick.count == ONE
        lead = "target" if pick.target else "random" if pick.how == "random" else ""
        words = self.described(described, not single, lead, place)
        is_pile = described == n.Filter(whose=described.whose, zones=described.zones)
        match pick.how:
            case "bottom" if count == n.Sum(n.Count(described), "minus", ONE):
                return f"all but the top card of {self.pile(described.whose, described.zones)}"
            case "top" | "bottom":
                many = "card" if single or count is None else f"{self.amount(count)} cards"
                return (
                    f"the {pick.how} {many} of {self.pile(described.whose, described.zones, EVERY)}"
                )
            case "highest" | "lowest":
                opening = "" if pick.target and single else "the" if single else "all"
                stat = self.dialect.stats[pick.by or ""].singular
                return spaced(opening, words, f"with the {pick.how} {stat}")
            case "all" if (
                is_pile
                and len(described.zones) == 1
                and (
                    described.whose
                    or described.zones[0]
                    not in (*self.dialect.shared_zones, *self.dialect.zone_cards)
                )
            ):
                return self.pile(described.whose, described.zones, EVERY)
            case "bare":
                owner = (
                    "the enemy"
                    if described.whose == ENEMY
                    else self.possessive(described.whose or YOU)
                )
                return f"{owner} {self.type_word(described.types[0]).singular}"
            case "all":
                return f"all {self.described(described, True, lead, place, 'and')}"
        if described == n.Filter(among=True) and not (pick.target or self._shows_a_pile(described)):
            words = "of them at random" if lead else "of them"
        elif single and pick.how != "up to":
            return self._one(described, lead, place)
        if count is None:
            return f"any number of {words.removeprefix('of ')}"
        if pick.how != "up to" and not (is_numeral(count) or words.startswith("of ")):
            return self._equal_in_number(count, words)
        number = self.amount(count, "many") if is_pile else self.spelled(count)
        return spaced("up to" * (pick.how == "up to"), number, words)

    def spelled(self, count: n.Amount) -> str:
        small = isinstance(count, n.Number) and count.value < len(_SMALL)
        return (
            _SMALL[count.value]
            if small and isinstance(count, n.Number)
            else self.amount(count, "many")
        )

    def _equal_in_number(self, count: n.Amount, words: str) -> str:
        if count == n.ThatMuch():
            return f"that many {words}"
        return f"{words} equal to {self.amount(count)}"

    def _one(self, described: n.Filter, lead: str, place: str) -> str:
        if described.other:
            return f"another {self.described(described.but(other=False), False, lead, place)}"
        only_named = described == n.Filter(
            name=described.name, whose=described.whose, zones=described.zones
        )
        if described.name and described.zones and only_named and not lead:
            return f"{quoted(described.name)} {place} {self.pile(described.whose, described.zones)}"
        words = self.described(described, False, lead, place)
        is_only = not lead and any(q.kind in ("oldest", "newest") for q in described.qualities)
        return words if lead == "target" else f"the {words}" if is_only else indefinite(words)

    def described(
        self, described: n.Filter, plural: bool, lead: str = "", place: str = "in", join: str = "or"
    ) -> str:
        """A description of cards, with nothing before it to say how many."""
        whose, zones = described.whose, described.zones
        nouns = [self.type_word(name) for name in described.types or ("",)]
        before = ["other" * described.other, lead]
        features = [f"named {quoted(described.name)}"] if described.name else []
        for quality in described.qualities:
            if quality.kind == "type" and not described.types:
                word = self.type_word(quality.name)
                nouns = [Spelling(f"non-{word.singular}", f"non-{word.plural}")]
            elif quality.kind == "type":
                word = self.type_word(quality.name)
                features.append(
                    f"other than {word.plural if plural else indefinite(word.singular)}"
                )
            elif quality.kind == "word":
                inside = f"{quoted(quality.name)} in {'their names' if plural else 'its name'}"
                features.append(f"{'without' if quality.negated else 'with'} {inside}")
            elif quality.kind == "owned":
                features.append("you do not own" if quality.negated else "you own")
            elif quality.kind == "keyword":
                features.append(f"{'without' if quality.negated else 'with'} {quality.name}")
            else:
                before.append(self.quality(quality))
        # In "blue fox or wolf cards", only the foxes would seem to be blue.
        is_tagged = not described.types and any(q.kind == "tag" for q in described.qualities)
        if any(q.kind == "type" or (is_tagged and q.kind == "tag") for q in described.either):
            nouns = [
                self.type_word(each.name)
                if each.kind == "type"
                else Spelling(each.name, plural_of(each.name))
                for each in described.either
            ]
        else:
            before.append(_listed(list(map(self.quality, described.either)), join))
        tests = [self.narrowing(test) for test in described.tests]
        if described.besides and not described.other:
            tests.append(f"other than {self.cards(described.besides.cards)}")
        for done in (self.condition(each).removeprefix("a card ") for each in described.history):
            tests.append(f"that {re.sub('^was ', 'were ', done) if plural else done}")
        if described.attached:
            tests.append(f"attached to {self.cards(described.attached.cards)}")
        match described.tests:
            case (
                n.StatTest(stat, n.Bound(">=", n.Number(low))),
                n.StatTest(same, n.Bound("<=", n.Number(high))),
            ) if stat == same:
                tests = [f"with {self.dialect.stats[stat].singular} {low} to {high}"]
        is_enemy = whose == ENEMY and not zones and not self.names_opponent
        if is_enemy:
            # "Smelly enemy cheese", but "enemy wolf card".
            before.insert(len(before) if described.types else 2, "enemy")
        if not described.types and len(zones) == 1 and zones[0] in self.dialect.zone_cards:
            nouns, zones = [self.dialect.zone_cards[zones[0]]], ()
        where = []
        if whose and not zones and not is_enemy:
            name = "they" if whose == THEY else self.player(whose)
            verb = "own" if described.owned else "control"
            where.append(f"{name} {verb}{'s' * (not (whose == THEY or self.is_plural(whose)))}")
        if described.beside:
            where.append(f"next to {self.cards(described.beside)}")
        if zones:
            where.append(f"{place} {self.pile(whose, zones)}")
        elif described.among:
            where.append("from it" if self._shows_a_pile(described) else "from among them")
        elif id(described) in self.references.beside_shown:
            where.append(self.on_field())
        # After an amount that names cards, further words would seem to be about those.
        last = not zones or not all(is_numeral(test.bound.amount) for test in described.tests)
        noun = _listed([word.plural if plural else word.singular for word in nouns], join)
        return spaced(*before, noun, *features, *(where + tests if last else tests + where))

    def _shows_a_pile(self, among: n.Filter) -> bool:
        shown = self.references.to(among)[0] if self.references.knows(among) else None
        return isinstance(shown, n.Pick) and shown.how == "all" and bool(shown.filter.zones)

    def quality(self, quality: n.Quality) -> str:
        if quality.kind == "type":
            return f"non-{self.dialect.types[quality.name].singular}"
        if quality.kind == "tag":
            return "non-" * quality.negated + quality.name
        if quality.kind == "state":
            state = self.dialect.states[quality.name]
            return state.opposite if quality.negated else state.spelling.singular
        return _QUALITIES.get(quality.kind, (quality.kind,))[quality.negated]

    def narrowing(self, test: n.StatTest | n.CounterTest) -> str:
        amount = test.bound.amount
        if isinstance(test, n.StatTest) and test.bound.op == "==":
            if amount == n.StatOf(n.This(), test.stat) and test.stat in self.dialect.scales:
                return f"with the same {self.dialect.stats[test.stat].singular}"
            if not isinstance(amount, n.Word) and scale_of(amount, self.dialect) == test.stat:
                return f"in {self.amount(amount)}"
        return f"with {self.feature(test)}"

    def feature(self, test: n.StatTest | n.CounterTest) -> str:
        if isinstance(test, n.StatTest):
            stat = "printed " * test.printed + self.dialect.stats[test.stat].singular
            return f"{stat} {self.bound(test.bound)}"
        return self.so_many(test.bound, counter_word(test.counter))

    def type_word(self, name: str) -> Spelling:
        word = self.dialect.types.get(name, _CARD)
        if word.plural == f"{word.singular} cards":
            return Spelling(f"{word.singular} card", word.plural)
        return word

    def pile(self, whose: n.Player | None, zones: tuple[str, ...], nobody: str = "any") -> str:
        shared = self.dialect.shared_zones.issuperset(zones) or zones == ("field",)
        owner = self.possessive(whose) if whose else "the" if shared else nobody
        return f"{owner} {' or '.join(self.dialect.zones[zone].singular for zone in zones)}"

    def on_field(self) -> str:
        return f"on {self.pile(None, ('field',))}"

    # Amounts

    def amount(self, amount: n.Amount, much: str = "") -> str:
        """`much` is "much" or "many", where a noun follows."""
        match amount:
            case n.Number(value):
                return str(value)
            case n.Parameter(name) if name:
                return name
            case n.Balance(player, pool, place) if pool in self.dialect.tracks:
                track = self.dialect.tracks[pool]
                whose = "the" if track.shared else self.possessive(player)
                return spaced(whose, track.spelling.plural, self.place("in", place))
            case n.Word(_, word):
                return word
            case n.Value():
                return self._value(amount)
            case n.Following(track):
                return f"the next {self.pool_word(track.pool).singular}"
            case n.Product(left, right, divides):
                sign = "divided by" if divides else "times"
                return f"{self.amount(left)} {sign} {self.amount(right)}"
            case n.Capped(one, other, is_higher) if is_higher or not is_numeral(other):
                which = "higher" if is_higher else "lower"
                return f"the {which} of {self.amount(one)} and {self.amount(other)}"
            case n.Capped(inner, most):
                return f"{self.amount(inner)}, up to {self.amount(most)}"
            case n.Extreme(how, pool):
                return f"the {how} {self.pool_word(pool).plural}"
            case n.Lookup(numbers, index):
                return f"{'/'.join(map(str, numbers))} for {self.amount(index)}"
            case n.Tally("round"):
                return "the round number"
            case n.Tally() | n.Distinct():
                return f"the number of {self.counted(amount, True)}"
            case n.Parameter():
                return (self.speaker.parameter or "n").upper()
            case n.StatOf(cards, stat, printed):
                return self.stat_of(cards, stat, printed=printed)
            case n.Balance(player, pool):
                return f"{self.possessive(player)} {self.pool_word(pool).plural}"
            case n.Count() | n.Counters() | n.HowOften():
                return f"the number of {self.counted(amount, True)}"
            case n.ThatMuch(None) if much:
                return f"that {much}"
            case n.ThatMuch():
                verb = self.verb_behind(amount)
                if verb in ("roll", "damage"):
                    return "the result" if verb == "roll" else "the damage dealt"
                counted = self.counted(amount, True)
                return "that number" if counted.startswith("of ") else f"the number of {counted}"
            case n.TurnNumber():
                return "the turn number"
            case n.Times(factor, inner):
                return f"{'twice' if factor == 2 else f'{factor} times'} {self.amount(inner, much)}"
            case n.Half(inner, up):
                return f"half {self.amount(inner, much)} (rounded {'up' if up else 'down'})"
            case n.Groups(size, inner):
                return f"{self.amount(inner)} divided by {size}"
            case n.Sum(left, sign, right):
                return f"{self.amount(left)} {sign} {self.amount(right)}"
            case _:
                assert_never(amount)

    def place(self, link: str, place: n.Amount | None) -> str:
        """Where a track's number is, if it has several: "in every lane", "in slot 4"."""
        if place is None:
            return ""
        is_bare = isinstance(place, n.Word) and not place.word.isalpha()
        scale = self.dialect.stats[scale_of(place, self.dialect)].singular if is_bare else ""
        return spaced(link, scale, self.amount(place))

    def _value(self, value: n.Value) -> str:
        word = self.dialect.stats[value.stat].singular if value.stat else "number"
        if value.by:
            by = value.by
            what = self.pool_word(by).plural if isinstance(by, str) else self.described(by, True)
            most = "most" if value.how == "highest" else "fewest"
            return spaced("the", "first" * value.first, word, "with the", most, what)
        words = f"{_VALUES[value.how]} {word}"
        if value.low and value.high:
            return f"{words} from {self.amount(value.low)} to {self.amount(value.high)}"
        if value.apart:
            return f"another {word}"
        return f"{words} next to {self.amount(value.beside)}" if value.beside else words

    def stat_of(self, cards: n.Cards, stat: str, total: bool = True, printed: bool = False) -> str:
        name = "printed " * printed + self.dialect.stats[stat].singular
        if id(cards) in self.references.distributed:
            return f"{'its' if self.said_each else 'their'} own {name}"
        name = f"total {name}" if total and not self.references.is_single(cards) else name
        if isinstance(cards, n.It):
            return f"{'its' if self.references.is_single(cards) else 'their'} {name}"
        if isinstance(cards, n.This | n.That | n.Fighter) and self.references.is_single(cards):
            return f"{self.cards(cards)}'s {name}"
        return f"the {name} of {self.cards(cards)}"

    def verb_behind(self, amount: n.ThatMuch) -> str:
        """What was done to give the number."""
        sources = self.references.to(amount)
        if amount.verb or len(sources) > 1:
            return amount.verb or ""
        if isinstance(sources[0], n.ChangeCounters):
            return sources[0].change
        verb: str = getattr(sources[0], "verb", type(sources[0]).__name__.lower())
        return "reveal" if verb == "dig" else verb

    def counted(self, amount: n.Amount, plural: bool = False) -> str:
        """What follows "for each", or in the plural "the number of"."""
        s = "s" * plural
        match amount:
            case n.Groups(size, inner):
                return f"{size} {self.counted(inner, True)}"
            case n.Count(n.Filter(types, qualities=(n.Quality("gone"),))):
                return f"{self.described(n.Filter(types), plural)} destroyed this way"
            case n.Count(described):
                return self.described(described, plural)
            case n.HowOften(happened):
                return f"time{s} {self.condition(happened)}"
            case n.Capped(inner, most):
                return f"{self.counted(inner, plural)}, up to {self.amount(most)}"
            case n.Tally("players", who):
                said = (
                    self.player(who).removeprefix("each ").removeprefix("your ")
                    if who
                    else "player"
                )
                return re.sub(r"^\w+", rf"\g<0>{s}", said)
            case n.Distinct(stat, described):
                word = self.dialect.stats[stat][plural] if stat else f"name{s}"
                return f"different {word} among {self.described(described, True)}"
            case n.Balance(_, pool, place) if pool in self.dialect.tracks and (
                place or self.dialect.tracks[pool].shared
            ):
                return spaced(str(self.pool_word(pool)[plural]), self.place("in", place))
            case n.Counters(name, cards):
                return f"{counter_word(name)[plural]} on {self.cards(cards)}"
            case n.StatOf(n.This() | n.It() as cards, stat) if self.references.is_single(cards):
                return f"{self.dialect.stats[stat][plural]} {self.cards(cards)} has"
            case n.StatOf(cards, stat):
                return f"{self.dialect.stats[stat][plural]} of {self.cards(cards)}"
            case n.Balance(player, pool):
                has = "have" if self.is_plural(player) else "has"
                return f"{self.pool_word(pool)[plural]} {self.player(player)} {has}"
            case n.ThatMuch():
                verb = self.verb_behind(amount)
                others = {
                    "remove": f"counter{s} removed",
                    "damage": "damage dealt",
                    "toss": "heads",
                }
                if verb in others:
                    return others[verb]
                if (verb in _DONE_TO and verb not in _NEVER_COUNTED) or "CARD" in verb:
                    return f"card{s} {'moved' if verb == 'move' else _done_to(verb)} this way"
        return "of that number"

    def pool_word(self, pool: n.Pool) -> Spelling:
        kind, _, name = pool.partition(" ")
        if kind == "track":
            return self.dialect.tracks[pool].spelling
        if name:
            return (
                self.dialect.states[name].spelling if kind == "state" else self.dialect.stats[name]
            )
        word = self.dialect.points if pool == "points" else self.dialect.resource
        return word or Spelling(pool, pool)

    def measure(self, amount: n.Amount, word: Spelling, article: bool = False) -> str:
        """So much of something: "2 levels", "a card", "damage equal to its level"."""
        if amount == ONE:
            return indefinite(word.singular) if article else f"1 {word.singular}"
        if is_numeral(amount) or amount == n.ThatMuch():
            return self.inline(amount, word)
        return f"{word.plural} equal to {self.amount(amount)}"

    def inline(self, amount: n.Amount, word: Spelling, between: str = "") -> str:
        """As `measure`, for places where "equal to" cannot follow."""
        number = self.amount(amount, "much" if word.singular == word.plural else "many")
        return spaced(number, between, word.singular if amount == ONE else word.plural)

    def bound(self, bound: n.Bound) -> str:
        amount = self.amount(bound.amount)
        ending = {"==": "", ">=": "or more", "<=": "or less"}.get(bound.op)
        if is_numeral(bound.amount) and ending is not None:
            return spaced(amount, ending)
        return f"{_COMPARISONS[bound.op]} {amount}"

    def so_many(self, bound: n.Bound, word: Spelling) -> str:
        """A bound on a number of things: "no cheeses", "a cheese", "3 or more cheeses"."""
        if bound == n.Bound("==", n.Number(0)):
            return f"no {word.plural}"
        if bound == n.Bound(">=", ONE):
            other = word.singular.startswith("other ")
            return f"an{word.singular}" if other else indefinite(word.singular)
        fewer = "less" if word.singular == word.plural else "fewer"
        if is_numeral(bound.amount) and bound.op in (">=", "<="):
            more = "more" if bound.op == ">=" else fewer
            return f"{self.amount(bound.amount)} or {more} {word.plural}"
        opening = {"==": "exactly", ">=": "at least", "<=": "at most", ">": "more than"}
        return f"{opening.get(bound.op, f'{fewer} than')} {self.inline(bound.amount, word)}"
