"""What a rulebook adds to its game's language, which is needed before any line can be read."""

import re

from cardc.compiler.check.rulebook.layers import moves_in
from cardc.compiler.diagnostics import Diagnostic
from cardc.compiler.diagnostics.limits import MAX_ABILITY_LENGTH
from cardc.compiler.diagnostics.spelling import fold
from cardc.compiler.files.records import Rule
from cardc.compiler.model.rulebook import Rulebook, Verb
from cardc.compiler.sources.spans import setting
from cardc.grammar.dialect import Dialect, Spelling
from cardc.grammar.lexicon.own_verbs import parameters_of
from cardc.grammar.lexicon.words import collides

#: Where cards are while they are being played, unless the game has a zone of that name.
STACK = "stack"


def declare(blocks: list[Rule], found: list[Diagnostic]) -> Rulebook:
    """A rulebook with its terms, and the headers of its verbs."""
    book = Rulebook(blocks)
    for rule in blocks:
        name, place = rule.name.value, rule.name.place
        if rule.kind == "term":
            said = [step.text.value for step in rule.steps if setting(step.text, "note") is None]
            meaning = _spelled_out(" ".join(said), book.terms)
            if mistake := _term_mistake(rule, meaning):
                found.append(mistake)
            else:
                book.terms[name] = meaning
        elif rule.kind == "verb":
            parameters = parameters_of(name)
            if mistake := _verb_mistake(rule, [word for word, _ in parameters]):
                found.append(mistake)
            else:
                book.verbs[name] = Verb(name, place, parameters)
    return book


def with_rulebook(dialect: Dialect, book: Rulebook) -> Dialect:
    kinds = {rule.kind for rule in book.blocks}
    stack = {STACK: Spelling(STACK, "stacks")} if kinds & {"phase", "answers"} else {}
    return dialect._replace(
        phases=tuple(rule.name.value for rule in book.blocks if rule.kind == "phase"),
        shared_wins=bool(kinds & {"phase", "ending"}),
        moves=tuple(move.name.value for _, _, move in moves_in(book.blocks)),
        cost=dialect.cost or price_stat(dialect, "phase" in kinds),
        sources={
            rule.name.value: zone
            for rule in book.blocks
            for step in rule.steps * (rule.kind == "verb")
            if (said := setting(step.text, "from")) and (zone := zone_called(said.value, dialect))
        },
        has_answers="answers" in kinds,
        zones={**stack, **dialect.zones},
        shared_zones=dialect.shared_zones | (stack.keys() - dialect.zones.keys()),
    )


def zone_called(text: str, dialect: Dialect) -> str | None:
    name = re.sub(r"^(the|your) |\.$", "", fold(text))
    for key, zone in dialect.zones.items():
        if name in map(fold, (key, zone.singular, *zone.synonyms)):
            return key
    return None


def price_stat(dialect: Dialect, has_phases: bool) -> str | None:
    """The stat that "costs 1 less" is about, where it is the rulebook that has cards paid for."""
    named = (key for key in (*dialect.costs, "cost", "price") if key in dialect.stats)
    return next(named, None) if has_phases else None


def _spelled_out(text: str, terms: dict[str, str]) -> str:
    """A term may use those above it."""
    for term in sorted(terms, key=len, reverse=True):
        pattern = re.compile(rf"(?<!\w){re.escape(term)}(?!\w)", re.IGNORECASE)
        text = terms[term].join(pattern.split(text[: MAX_ABILITY_LENGTH + 1]))
    return text


def _term_mistake(rule: Rule, meaning: str) -> Diagnostic | None:
    name, place = rule.name.value, rule.name.place
    if not meaning:
        hint = "under its name, write the words that it stands for"
        return Diagnostic("empty-block", f'the term "{name}" says nothing', place, hint=hint)
    if len(meaning) > MAX_ABILITY_LENGTH or any(step.steps for step in rule.steps):
        message = f'"{name}" stands for more than a few words'
        return Diagnostic("too-long", message, place, hint="for several steps, make it a verb")
    if not re.match(r"\w|\{\w+\}", name) or (
        len(name.split()) == 1 and collides(name.rstrip(":,"))
    ):
        message = f'"{name}" cannot be a term: it already means something in the card language'
        return Diagnostic("word-collision", message, place, hint="choose another word")
    return None


def _verb_mistake(rule: Rule, parameters: list[str]) -> Diagnostic | None:
    name, place = rule.name.value, rule.name.place
    if len(set(parameters)) < len(parameters):
        hint = "number them: CARD and CARD2, or N and M"
        return Diagnostic("duplicate-name", "two parameters have one name", place, hint=hint)
    if not re.fullmatch(r"[\w' ’-]{1,200}", name) or len(name.split()) == len(parameters):
        message = "a verb's name is a few words, with no punctuation"
        hint = 'for example: verb "give CARD to PLAYER"'
        return Diagnostic("bad-header", message, place, hint=hint)
    return None
