"""The ideas that a sentence can lack, each with words to try in its place."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardc.compiler.check.phrasebook import fillings
from cardc.compiler.diagnostics.hints import listing
from cardc.compiler.model import CardSet
from cardc.grammar.completion import ways_on
from cardc.grammar.errors import ParseError

#: Sorts of phrase, what a sentence without one does not say, and some of them. Likeliest first.
_IDEAS = (
    ("verb", "what happens", "draw a card|cannot attack"),
    ("event", "what sets it off", "this is destroyed"),
    ("happening", "what sets it off", "is destroyed|draw a card"),
    ("bars barred", "what cannot be done", "attack"),
    ("destination", "where the cards go", "to your {hand}"),
    ("condition test", "what must be so", "you control a {unit}"),
    ("changes so_much", "what changes", "2 {stats}"),
    ("amount how_many term atom bound", "how much", "2"),
    ("cards one_kind single", "which cards", "target {unit}|a {unit}"),
    ("anyone", "who or what it is for", "target {unit}|your opponent"),
    ("pile", "which pile", "{your_discard}"),
    ("zone", "which pile", "{discard}"),
    ("noun described counted type", "which kind of card", "{unit}"),
    ("player", "which player", "your opponent"),
    ("turn", "which turn", "your turn"),
    ("property", "which number", "the {stat} of target {unit}"),
    ("feature", "what the card has", "{stat} 3 or less"),
    ("stat unit", "which stat", "{stat}"),
)


def continuations(error: ParseError, card_set: CardSet) -> Iterator[tuple[str, str]]:
    """Words with which the parser could go on, each with the idea that they give, if any."""
    ways, words = ways_on(error, card_set.lexicon), fillings(card_set.game)
    for led in (False, True):
        for sorts, idea, texts in _IDEAS:
            leads = (lead for lead, sort in ways if sort in sorts.split() and bool(lead) == led)
            if (lead := next(leads, None)) is not None:
                yield from (
                    (f"{lead} {t}".strip().format_map(words), idea) for t in texts.split("|")
                )
    yield from ((lead, "") for lead, sort in ways if not sort)


class Role(NamedTuple):
    """What a word is, if its line reads with a known one of that kind in its place."""

    kind: str
    #: None if its neighbours are proof enough.
    stand_in: str | None
    remedy: str


def roles(before: str, word: str, after: str, card_set: CardSet) -> Iterator[Role]:
    """What a game could declare `word` as, the likeliest first."""
    game, plain, words = card_set.game, word.casefold(), fillings(card_set.game)
    pools = [game.points, game.resource, *(each.term for each in game.tracks.values())]
    known = {
        "zone": [each.term.singular for each in game.zones.values()],
        "track": [each.plural for each in pools if each],
        "stat": [each.term.singular for each in game.stats.values()],
    }

    def table(kind: str, stand_in: str | None, called: str = "") -> Role:
        has = f"\nor use {listing(known[kind], 'or')}" if known.get(kind) else ""
        remedy = f"declare it in game.toml like this: [{kind}s.{plain}]{has}"
        return Role(called or kind, stand_in, remedy)

    number = " N" * bool(re.match(r":? *\d", after))
    keyword = f'say what it does, under: keyword "{word}{number}"'
    verb = f'say what it does, under: verb "{plain}'
    if after.startswith(":") and not number:
        remedy = f'if it is short for a trigger, say which: term "{word}:"\n  when this is played,'
        remedy += f"\nif a player uses it as a move, add [labels.{plain}] to game.toml"
        yield Role("label", "if you control no cards" if before else None, remedy)
    if zone := next((each for each in known["zone"] if plain in (f"{each}d", f"{each}ed")), None):
        yield Role("state", None, f'for the cards in that zone, say "in your {zone}"')
    if plain.endswith(("ed", "en")):
        yield table("state", None if re.search(r"\b(is|are|becomes?) $", before) else "damaged")
    if word.istitle() and (number or not re.match(r" \w", after)):
        yield Role("keyword", "draw" if number else "draw 1" if before else None, keyword)
    if re.search(
        r"\b(in|into|to|onto|on|from|of|at|shuffle|search) (the|your|their|.*'s) $", before
    ):
        yield table("zone", words["discard"])
    if re.search(r"(\d\)?|\b(x|an?|of|no|more|fewer|less|your|'s)) *$", before):
        yield from (table("track", each, "number") for each in known["track"][:1])
    is_measured = re.search(r"(\d\)?|\b(x|its|with|\w+est|most|the)|'s) *$", before)
    if is_measured or re.match(r" ([+-]?\d|of |equal )", after):
        yield table("stat", words["stat"])
    if re.search(r"(?<![\d/])\d+ $", before) and not known["track"]:
        yield table("track", None, "number")
    yield Role("event", "is attacked", 'use one that it has, such as "attacks" or "is destroyed"')
    yield Role("verb", "draw" if number else "discard a card", f'{verb}{number}"')
    state = f'or, if it only marks a card, add [states.NAME] with verb = "{plain}" to game.toml'
    yield Role("verb", "destroy", f'{verb} CARD"\n{state}')
    tag = f'if it is a kind of card, give some a line such as "tags: {plain}"'
    if word.endswith("s") and words["units"] != "?":
        synonym = f'{plain} = "{words["units"]}"'
        tag += f"\nif it means {words['units']}, add {synonym} under [synonyms] in game.toml"
    yield from (Role("tag", stand_in, tag) for stand_in in ("face-up", words["unit"]))
    if word.istitle() or re.search(r"\b(gains?|has|have|loses?) $", before):
        yield Role("keyword", '"this cannot attack"', keyword)
    if re.search(r"(^|[.,:;]|\bthen) *$", before) and re.match(r" (an?|all|each|target) ", after):
        yield Role("verb", None, f'{verb} CARD"')
