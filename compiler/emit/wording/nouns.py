"""The words for players, selections of cards, and amounts."""

from collections.abc import Iterable
from typing import Any

from cardc.compiler.emit.wording.english import conjugated, listed, participle, spaced
from cardc.compiler.sources.spans import quoted
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Dialect, Speaker, Spelling
from cardc.grammar.lexicon.own_verbs import verb_of
from cardc.grammar.lexicon.words import cards_of, in_words, indefinite, plural_of
from cardc.grammar.lower.scales import scale_of
from cardc.grammar.resolve.pronouns import references_of
from cardc.grammar.tree import Node, walk
from cardc.grammar.tree.shapes import ENEMY, ONE, THEY, YOU, is_outermost

_ALLIES = {"an opponent": "another player", "each opponent": "each other player"}
#: Whose pile it is, where all are meant at once.
EVERY = "each player's"
_CARD = Spelling("card", "cards")


class _Kind(Spelling):
    """Of cards, which are counted even if their word has no plural of its own."""


def _is_counted(word: Spelling) -> bool:
    return isinstance(word, _Kind) or word.singular != word.plural


def counter_word(name: str) -> Spelling:
    return Spelling(spaced(name, "counter"), spaced(name, "counters"))


def is_numeral(amount: object) -> bool:
    return isinstance(amount, n.Number | n.Parameter | n.Word)


def is_many(event: n.Event, party: n.Subject) -> bool:
    """Whether it is "one or more" cards, as only those that the event befalls can be."""
    doer = event.object if event.passive else event.subject
    return event.together and isinstance(party, n.Pick) and party is not doer


class Nouns:
    """Words one ability. The tree has no words of its own, so this must know what pronouns mean."""

    #: Whether the other players are on your side.
    has_allies = False
    #: The headers of the game's own verbs.
    own_verbs: Iterable[str] = ()

    def __init__(self, ability: n.Ability, dialect: Dialect, speaker: Speaker) -> None:
        self.dialect = dialect
        self.speaker = speaker
        #: Whether the present instruction speaks of its cards in the singular, with "each".
        self.said_each = False
        #: Whether an enemy card's player is named, for "their" to point back to.
        self.names_opponent = False
        #: Whether "if they do" has just spoken of the players who are meant.
        self.said_they = False
        self.whole = ability
        self.references = references_of(ability, dialect.kinds)

    def condition(self, condition: n.Condition, negated: bool = False) -> str:
        raise NotImplementedError

    def say(self, node: Node, aside: str = "", **given: Any) -> str:
        raise NotImplementedError

    def word(self, sort: str, value: str) -> str:
        raise NotImplementedError

    # Players

    def player(self, player: n.Player) -> str:
        if isinstance(player, n.Holder):
            several = self.references.is_several(player)
            role = plural_of(player.role) if several else player.role
            if player.cards == n.It():
                return f"{'their' if several else 'its'} {role}"
            if player.cards == n.That() and not several:
                return f"that card's {role}"
            if isinstance(player.cards, n.Fighter):
                return f"{self.cards(player.cards)}'s {role}"
            return f"the {role} of {self.cards(player.cards)}"
        if player == THEY:
            return "those players" if self.references.is_several(player) else "that player"
        if player.kind.endswith("neighbour"):
            return f"{self.possessive(player.of or YOU)} {player.kind}"
        if player.of:
            return f"the player after {self.player(player.of)}"
        if player.name in self.dialect.states:
            return f"the {self.dialect.states[player.name].spelling.singular}"
        words = player.name or self.word("player_kind", player.kind)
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
            word = self.kind(what.but(whose=THEY))
        else:
            word = self.kind(what)
        counted = _is_counted(word)
        match having:
            case n.Having(op, n.Sum(_, _, n.Number(gap))):
                more = "more" if op == ">=" else "fewer" if counted else "less"
                return f"at least {gap + (op == '<')} {more} {word.plural} than you"
        if having.alone:
            more = "more" if having.op == "highest" else "fewer" if counted else "less"
            return f"{more} {word.plural} than each other player"
        if having.op == "highest" or having.op == "lowest":
            least = "fewest" if counted else "least"
            return f"the {'most' if having.op == 'highest' else least} {word.plural}"
        return self.so_many(n.Bound(having.op, having.than or YOU), word)  # type: ignore[arg-type]

    def possessive(self, player: n.Player) -> str:
        if player in (YOU, THEY):
            return "your" if player == YOU else "their"
        words = self.player(player)
        return words + ("'" if words.endswith("s") else "'s")

    def subject(self, subject: n.Subject, leading: bool = False) -> str:
        """`leading` is for the words that come before the verb."""
        match subject:
            case n.Who("they") if leading and self.said_they and self.is_plural(subject):
                return "they"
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

    def party(self, party: n.Subject, event: n.Event) -> str:
        """Any one of them will do for the event."""
        if isinstance(party, n.Pick) and is_many(event, party):
            return f"one or more {self.described(party.filter, True)}"
        if isinstance(party, n.Both):
            return " or ".join(map(self.subject, party.members))
        return self.subject(party)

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
                done = verb and participle(self._done_to(verb))
                pointer = f"the {done}" if done else "that" if single else "those"
                return f"{pointer} {word.singular if single else word.plural}"
            case n.NamedCards(name):
                return name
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
        return self.say(cards)

    def _done_to(self, verb: str) -> str:
        zones = (each.zone for each in walk(self.whole) if isinstance(each, n.Move))
        return "return" if verb == "move" and set(zones) == {"hand"} else verb_of(verb)

    def pick(self, pick: n.Pick, described: n.Filter, place: str = "in") -> str:
        """`described` is its filter, less whatever the verb says already."""
        count, single = pick.count, pick.count == ONE
        place = "from" if described.among and pick.how != "all" else place
        lead = "target" if pick.target else "random" if pick.how == "random" else ""
        words = self.described(described, not single, lead, place)
        is_pile = described == n.Filter(whose=described.whose, zones=described.zones)
        match pick.how:
            case "random" if pick.out_of:
                return f"one of {pick.out_of} {self.described(described, True, lead, place)}"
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
            case "chosen" if is_pile and count and (held := self._held(described)):
                if is_numeral(count) and not pick.target:
                    return f"{self.spelled(count)} of {held}"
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

    def _held(self, pile: n.Filter) -> str:
        """A player's cards in a pile that has a word for them: "your shields"."""
        word = self.dialect.zone_cards.get(pile.zones[0]) if len(pile.zones) == 1 else None
        return f"{self.possessive(pile.whose)} {word.plural}" if word and pile.whose else ""

    def spelled(self, count: n.Amount) -> str:
        if isinstance(count, n.Number) and count.value <= 10:
            return in_words(count.value)[0]
        return self.amount(count, "many")

    def _equal_in_number(self, count: n.Amount, words: str) -> str:
        if count == n.ThatMuch():
            return f"that many {words}"
        return f"{words} equal to {self.amount(count)}"

    def _that_they(self, verb: str, player: n.Player) -> str:
        name = "they" if player == THEY else self.player(player)
        return f"{name} {conjugated(verb, player == THEY or self.is_plural(player))}"

    def _one(self, described: n.Filter, lead: str, place: str) -> str:
        if described.other:
            return f"another {self.described(described.but(other=False), False, lead, place)}"
        only_named = described == n.Filter(
            name=described.name, whose=described.whose, zones=described.zones
        )
        if described.name and described.zones and only_named and not lead:
            return f"{quoted(described.name)} {place} {self.pile(described.whose, described.zones)}"
        words = self.described(described, False, lead, place)
        is_only = not lead and is_outermost(described)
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
            elif quality.kind in ("keyword", "trigger"):
                name = (
                    quality.name
                    if quality.kind == "keyword"
                    else self.word("own_trigger", quality.name)
                )
                features.append(f"{'without' if quality.negated else 'with'} {name}")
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
            before.append(listed(list(map(self.quality, described.either)), join))
        tests = [self.narrowing(test) for test in described.tests]
        if described.besides and not described.other:
            tests.append(f"other than {self.cards(described.besides)}")
        for done in (self.condition(each).removeprefix("a card ") for each in described.history):
            tests.append(f"that {conjugated(done, plural) if done.startswith('was ') else done}")
        if described.attached:
            tests.append(f"attached to {self.cards(described.attached)}")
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
            where.append(self._that_they("control", whose))
        if described.owner:
            owns = described.owner != ENEMY
            features.append(self._that_they("own", described.owner) if owns else "you do not own")
        if described.beside:
            where.append(f"next to {self.cards(described.beside)}")
        if zones:
            where.append(f"{place} {self.pile(whose, zones)}")
        elif described.among:
            among = spaced("from" * (place == "from"), "among them")
            where.append(f"{place} it" if self._shows_a_pile(described) else among)
        elif id(described) in self.references.beside_shown:
            where.append(self.on_field())
        # After an amount that names cards, further words would seem to be about those.
        is_simple = all(is_numeral(test.bound.amount) for test in described.tests)
        last = not (zones and is_simple) or described.history
        noun = listed([word.plural if plural else word.singular for word in nouns], join)
        return spaced(*before, noun, *features, *(where + tests if last else tests + where))

    def kind(self, described: n.Filter) -> Spelling:
        return _Kind(self.described(described, False), self.described(described, True))

    def token(self, made: n.Create) -> str:
        """So many of a card that no deck holds."""
        body = "/".join(str(value) for _, value in made.stats)
        stat = self.dialect.stats[made.stats[0][0]].singular if len(made.stats) == 1 else ""
        kind = self.dialect.types[made.type].singular if made.type else ""
        token = spaced(stat, body, made.model and quoted(str(made.model)), kind, "token")  # type: ignore[arg-type]
        if not made.stats:
            return self.measure(made.amount, Spelling(token, plural_of(token)), True)
        keywords = " and ".join(map(self.say, made.keywords))
        words = spaced(
            token if made.amount == ONE else plural_of(token), keywords and f"with {keywords}"
        )
        if not is_numeral(made.amount):
            return self._equal_in_number(made.amount, words)
        return indefinite(words) if made.amount == ONE else f"{self.spelled(made.amount)} {words}"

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
        return self.word("is_not_so" if quality.negated else "is_so", quality.kind)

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
        if word.plural == f"{word.singular} cards" != cards_of(word.singular):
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
            case n.Parameter(name):
                return name or (self.speaker.parameter or "n").upper()
            case n.Word(_, word):
                return word
            case n.ThatMuch(None) if much:
                return f"that {much}"
        return self.say(self._explicit(amount), much=much)

    def counted(self, amount: n.Amount, plural: bool = False) -> str:
        """What follows "for each", or in the plural "the number of". Not every amount has this."""
        return self.say(self._explicit(amount), "counted", plural=plural)

    def _explicit(self, amount: n.Amount) -> n.Amount:
        is_vague = isinstance(amount, n.ThatMuch) and amount.verb is None
        return n.ThatMuch(self.verb_behind(amount)) if is_vague else amount  # type: ignore[arg-type]

    def place(self, link: str, place: n.Amount | None) -> str:
        """Where a track's number is, if it has several: "in every lane", "in slot 4"."""
        if place is None:
            return ""
        is_bare = isinstance(place, n.Word) and not place.word.isalpha()
        scale = self.dialect.stats[scale_of(place, self.dialect)].singular if is_bare else ""
        return spaced(link, scale, self.amount(place))

    def stat_of(self, cards: n.Cards, stat: str, total: bool, printed: bool | None) -> str:
        name = "printed " * bool(printed) + self.dialect.stats[stat].singular
        if id(cards) in self.references.distributed:
            return f"{'its' if self.said_each else 'their'} own {name}"
        name = f"total {name}" if total and not self.references.is_single(cards) else name
        if isinstance(cards, n.It):
            return f"{'its' if self.references.is_single(cards) else 'their'} {name}"
        is_known = isinstance(cards, n.This | n.That | n.Fighter)
        if getattr(cards, "how", "") == "bare" or (is_known and self.references.is_single(cards)):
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

    def pool_word(self, pool: n.Pool) -> Spelling:
        kind, _, name = pool.partition(" ")
        if kind == "track":
            return self.dialect.tracks[pool].spelling
        if pool == "pool size":
            spent = self.pool_word("resource")
            return Spelling(f"max {spent.singular}", f"max {spent.plural}")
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
        number = self.amount(amount, "many" if _is_counted(word) else "much")
        return spaced(number, between, word.singular if amount == ONE else word.plural)

    def bound(self, bound: n.Bound) -> str:
        amount = self.amount(bound.amount)
        ending = {"==": "", ">=": "or more", "<=": "or less"}.get(bound.op)
        if is_numeral(bound.amount) and ending is not None:
            return spaced(amount, ending)
        return f"{self.word('compared_to', bound.op)} {amount}"

    def so_many(self, bound: n.Bound, word: Spelling) -> str:
        """A bound on a number of things: "no cheeses", "a cheese", "3 or more cheeses"."""
        if bound == n.Bound("==", n.Number(0)):
            return f"no {word.plural}"
        if bound == n.Bound(">=", ONE):
            other = word.singular.startswith("other ")
            return f"an{word.singular}" if other else indefinite(word.singular)
        fewer = "fewer" if _is_counted(word) else "less"
        if isinstance(rival := bound.amount, n.Who | n.Holder):
            more = {">": "more", "<": fewer}.get(bound.op, "as many")
            return (
                f"{more} {word.plural} {'as' if bound.op == '==' else 'than'} {self.player(rival)}"
            )
        if is_numeral(bound.amount) and bound.op in (">=", "<="):
            more = "more" if bound.op == ">=" else fewer
            return f"{self.amount(bound.amount)} or {more} {word.plural}"
        opening = {"==": "exactly", ">=": "at least", "<=": "at most", ">": "more than"}
        return f"{opening.get(bound.op, f'{fewer} than')} {self.inline(bound.amount, word)}"
