"""Turning a line that cannot be read into an error that teaches the language.

Nothing is said of a line unless a changed copy of it shows it to be so: a word is a slip if the
line reads with it respelled, and a zone if the line reads with a zone in its place.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice, product

from cardc.compiler.check.expectations import continuations, roles
from cardc.compiler.check.phrasebook import Likest, templates
from cardc.compiler.diagnostics import Diagnostic
from cardc.compiler.diagnostics.hints import listing
from cardc.compiler.diagnostics.spelling import closest, distance, near
from cardc.compiler.emit.wording import said
from cardc.compiler.files.records import Text
from cardc.compiler.model import CardSet
from cardc.compiler.sources.spans import quoted, shown
from cardc.grammar.dialect import Speaker
from cardc.grammar.errors import ParseError, ReadingError
from cardc.grammar.lexicon import Lexicon
from cardc.grammar.lexicon.words import collides
from cardc.grammar.tree import Span
from cardc.grammar.tree.nodes import Ability

#: Words to put in place of a span.
Edit = tuple[Span, str]
Check = Callable[[str], tuple[Sequence[Ability], Sequence[ReadingError]]]

_MANUAL = 'to print it as it is, without running it, start the line with "manual:"'
_TERM = 'to keep your own words, define them in a block: verb "…" or term "…"'
_PHRASES = "put it another way: `cardc phrases` lists what can be said"
_OFTEN_LEFT_OUT = ("to", "of", "from", "a", "your")
_MARKS = frozenset(".,;:!")
_MOST_TRIES = 12
#: Fewer words than this could open nearly any sentence.
_FEWEST_UNDERSTOOD = 3


class Teacher:
    def __init__(
        self,
        text: Text,
        speaker: Speaker,
        lexicon: Lexicon,
        card_set: CardSet,
        check: Check | None,
        likest: Likest,
    ) -> None:
        """Without `check`, nothing is tried."""
        self._text, self._line, self._speaker, self._set = text, text.value, speaker, card_set
        self._lexicon, self._check, self._likest = lexicon, check, likest
        self._last_hint = _TERM if speaker.part else _MANUAL
        self._words = lexicon.unshortened(self._line)[0]

    def explain(self, error: ParseError | ReadingError) -> Diagnostic:
        if isinstance(error, ParseError):
            return self._unparsed(error)
        hints = [error.hint] if error.hint else []
        fixes = list(error.fixes)
        typed = self._line[error.span[0] : error.span[1]]
        if (
            error.code == "nothing-to-refer-to"
            and self._speaker.stays
            and re.match(r"its?\b", typed, re.I)
        ):
            fixes.append(
                re.sub(r"(?i)^it(s?)", lambda it: "this card's" if it[1] else "this", typed)
            )
        working = [fix for fix in fixes if self._works([(error.span, fix)])]
        if working and not hints:
            choices = listing(map(shown, working), "or")
            hints = [f"say {choices}" if all(working) else "leave this out"]
        if error.readings:
            hints = [
                "write the one that you mean:",
                *(f"  {self._worded(each)}" for each in error.readings[:3]),
            ]
        if error.code in ("unclear", "no-such-rule"):
            hints = [*(hints or self._example(typed) or [_PHRASES]), self._last_hint]
        # Of two meanings, neither is the one to suggest.
        sure = len(working) == 1 and error.code != "ambiguous"
        suggestion = self._suggestion([(error.span, working[0])]) if sure else None
        place = self._text.place_of(error.span)
        return Diagnostic(
            error.code, error.message, place, hint="\n".join(hints), suggestion=suggestion
        )

    def _worded(self, abilities: Sequence[Ability]) -> str:
        runs = [said(each, self._speaker, self._set) for each in abilities]
        return " ".join("".join(run.text for run in each) for each in runs)

    def _example(self, text: str) -> list[str]:
        example = self._check and self._likest.to(text)
        is_new = example and example not in self._line.casefold()
        return [f"something like it that works: {example}"] if is_new else []

    def _edited(self, edits: list[Edit]) -> str:
        line = self._line
        for (start, end), words in sorted(edits, reverse=True):
            line = line[:start] + words + line[end:]
        return line

    def _tried(self, line: str, quietly: bool = False) -> Sequence[Ability] | Exception:
        """With `quietly`, a warning is as bad as an error."""
        try:
            abilities, doubts = self._check(line.strip()) if self._check else ((), ())
        except (ParseError, ReadingError) as error:
            return error
        return doubts[0] if doubts and quietly else abilities or ParseError((0, 0))

    def _works(self, edits: list[Edit]) -> bool:
        return not isinstance(self._tried(self._edited(edits)), Exception)

    def _within(self, span: Span, edits: list[Edit]) -> str:
        """What the edits make of a span that holds them all."""
        edited = self._edited(edits)
        return edited[span[0] : len(edited) - (len(self._line) - span[1])]

    def _suggestion(self, edits: list[Edit]) -> str | None:
        span = min(start for (start, _), _ in edits), max(end for (_, end), _ in edits)
        place = self._text.locate(*span)
        on_one_line = place.length == span[1] - span[0] and place.excerpt
        return place.corrected(self._within(span, edits)) if on_one_line else None

    def _error(
        self, code: str, message: str, span: Span, *hints: str, edits: list[Edit] | None = None
    ) -> Diagnostic:
        typed = self._line[span[0] : span[1]].casefold()
        return Diagnostic(
            code,
            message,
            self._text.locate(*span),
            hint="\n".join(hints),
            suggestion=self._suggestion(edits) if edits else None,
            cause=f"use {shown(typed)}" if code in ("unknown-word", "unknown-tag") else "",
        )

    def _span(self, first: int, end: int) -> Span:
        return (self._words[first].start, self._words[end - 1].end) if first < end else (0, 0)

    def _typed(self, first: int, end: int) -> str:
        return self._line[slice(*self._span(first, end))]

    def _unparsed(self, error: ParseError) -> Diagnostic:
        words = self._words
        at = next((i for i, word in enumerate(words) if word.start >= error.span[0]), len(words))
        if len(words) == 2 and words[0].text in self._set.game.stats and words[1].text.isdigit():
            hint = f"write {words[0].text}: {words[1].text}"
            return self._error("unexpected-word", "a field has a colon", self._span(0, 2), hint)
        if at == len(words) or words[at].text in _MARKS:
            return self._left_out(at) or self._own_verb(at) or self._misfit(at, error)
        if words[at].text == '"':
            message, hint = "this quote is never closed", 'end the name with "'
            return self._error("unclosed-quote", message, self._span(at, at + 1), hint)
        return (
            self._layout(at)
            or self._unknown_name(at)
            or self._slip(at)
            or self._left_out(at)
            or self._own_verb(at)
            or self._undeclared(at)
            or self._misfit(at, error)
        )

    def _layout(self, at: int) -> Diagnostic | None:
        texts = [word.text for word in self._words]
        if texts[at] == "#":
            message, hint = "a comment needs a line of its own", "move it to the line above"
        elif at == 0 and texts[0] in ("and", "or", "then", "to", "•"):
            message = f"an ability cannot start with {shown(texts[0])}"
            hint = "to go on with the line above, indent this one two spaces further"
        elif texts[0] == "once" and texts[2:3] == ["turn"] and at <= 2:
            message = f"this game has no label called {shown(self._typed(0, 3))}"
            hint = f'declare it in game.toml like this: [labels."{self._typed(0, 3).casefold()}"]'
            return self._error("unknown-word", message, self._span(0, 3), hint)
        else:
            return None
        return self._error("unexpected-word", message, self._span(at, at + 1), hint)

    def _own_verb(self, at: int) -> Diagnostic | None:
        """One of the game's verbs, in the clause that failed, with other words than it takes."""
        usual = {text.split()[0] for texts in templates().values() for text in texts}
        headers = {each.split()[0].casefold(): each for each in self._set.rulebook.verbs}
        for index in range(self._clause_start(at), min(at + 1, len(self._words))):
            stems = {self._words[index].text.removesuffix(end) for end in ("s", "es", "d", "ed")}
            if verbs := stems.intersection(headers) - usual:
                if any(self._works([(self._rest(i), "")]) for i in range(at, index, -1)[:5]):
                    return None  # It is whole, and the fault is in what follows it.
                message = (
                    f"this does not fit the verb as it is defined: {quoted(headers[min(verbs)])}"
                )
                hint = "use its words in that order, with the same kind of thing for each capital"
                span = self._span(index, index + 1)
                return self._error("unexpected-word", message, span, hint, self._last_hint)
        return None

    def _slip(self, at: int) -> Diagnostic | None:
        edits = next(filter(self._works, islice(self._repairs(at), _MOST_TRIES // 2)), None)
        if not edits:
            return None
        span, typed = self._span(at, at + 1), shown(self._typed(at, at + 1))
        meant = self._within((min(span[0], edits[0][0][0]), span[1]), edits[:1]).strip()
        hints = [f"did you mean {shown(meant)}?" if meant else "leave this out"]
        hints += [f"and {shown(new)} for {shown(self._line[a:b])}" for (a, b), new in edits[1:]]
        if self._is_strange(at):
            return self._error("unknown-word", f"I don't know {typed}", span, *hints, edits=edits)
        message = f"{typed} seems to be a slip" if meant else f"{typed} is here twice"
        return self._error("unexpected-word", message, span, *hints, edits=edits)

    def _left_out(self, at: int) -> Diagnostic | None:
        """A small word. Where "to" is missing, the parser can go on for a few words more."""
        later = range(at, len(self._words))
        if any(self._is_strange(i) and self._typed(i, i + 1).islower() for i in later):
            return None
        stops_short = at == len(self._words) or self._words[at].text in _MARKS
        places = range(at - 1, max(0, at - 4), -1) if stops_short else [at] * bool(at)
        for index, missing in product(places, _OFTEN_LEFT_OUT[: 1 if stops_short else None]):
            span, typed = self._span(index, index + 1), self._typed(index, index + 1)
            if self._works(edits := [(span, f"{missing} {typed}")]):
                message, hint = (
                    f"a word is missing before {shown(typed)}",
                    f"did you mean {shown(edits[0][1])}?",
                )
                return self._error("unexpected-word", message, span, hint, edits=edits)
        return None

    def _unknown(self, at: int, code: str, message: str, *hints: str) -> Diagnostic:
        """With a respelling that takes the parser further, though not to the end."""
        span, word = self._span(at, at + 1), self._words[at].text
        slip = closest(word, self._vocabulary) if self._check and self._is_strange(at) else None
        if slip and word[2:] and slip[0] == word[0] and distance(slip, word) == 1:
            outcome = self._tried(self._edited([(span, slip)]))
            if not isinstance(outcome, ParseError) or outcome.span[0] > span[1] + 2:
                hints = (f"is {shown(word)} a slip for {shown(slip)}?", *hints)
        return self._error(code, message, span, *hints, self._last_hint)

    def _undeclared(self, at: int) -> Diagnostic | None:
        """A word that would fit, if the game had a zone, a stat or the like of that name."""
        word, span = self._typed(at, at + 1), self._span(at, at + 1)
        if not (self._check and word.isalpha()) or collides(word):
            return None
        before, after = self._line[: span[0]].casefold(), self._line[span[1] :]
        rest = len(self._line) - self._span(0, self._clause_end(at))[1]
        for kind, stand_in, remedy in roles(before, word, after, self._set):
            if self._is_strange(at) or kind in ("zone", "state", "label"):
                outcome = self._tried(line := self._edited([(span, stand_in or "")]))
                # A later clause may have a mistake of its own.
                is_past = isinstance(outcome, ParseError) and outcome.span[0] > len(line) - rest
                is_past |= kind == "zone" and isinstance(outcome, ReadingError)
                if stand_in is None or is_past or not isinstance(outcome, Exception):
                    code = "unknown-tag" if kind == "tag" else "unknown-word"
                    message = f"this game has no {kind} called {shown(word)}"
                    return self._unknown(at, code, message, remedy)
        return None

    def _clause_start(self, at: int) -> int:
        return max((i + 1 for i in range(at - 1) if self._words[i].text in _MARKS), default=0)

    def _clause_end(self, at: int) -> int:
        ends = (i for i in range(at + 1, len(self._words)) if self._words[i].text in _MARKS)
        return next(ends, len(self._words))

    def _misfit(self, at: int, error: ParseError) -> Diagnostic:
        """Says how much was understood, and what is missing after it or left over."""
        words = self._words
        first = self._clause_start(at)
        if at == len(words) or words[at].text in _MARKS:
            return self._unfinished(first, at, error)
        end, hints = self._clause_end(at), []
        # The parser may have gone on into a phrase that was never meant.
        back = range(at, max(first, at - 5), -1)
        if cut := next((i for i in back if self._works([(self._rest(i), "")])), 0):
            at, first = at if self._is_strange(at) else cut, cut
            rest = shown(self._line[words[cut].start :].rstrip(". "))
            hints = [f"all can be read but {rest}: put that another way"]
        hints += self._example(self._typed(first, end)) or [_PHRASES] * (not hints)
        understood = self._before(at)
        if self._is_strange(at):
            message = f"I don't know {shown(self._typed(at, at + 1))}"
            return self._unknown(
                at, "unknown-word", message + f", after {understood}" * bool(at), *hints
            )
        message = f"I understood {understood}, but not {shown(self._typed(at, end))} after it"
        if at == 0 or (at - first < _FEWEST_UNDERSTOOD <= end - at and not cut):
            at, message = first, f"I can't read {shown(self._typed(first, end))} as a rule"
        return self._error("unexpected-word", message, self._span(at, end), *hints, self._last_hint)

    def _unfinished(self, first: int, at: int, error: ParseError) -> Diagnostic:
        """Where many things could come next, to name one of them would be a guess."""
        ideas = {idea for _, idea in continuations(error, self._set)} - {""}
        idea, whole = self._finished(at) if at else ("", "")
        idea = idea or (ideas.pop() if len(ideas) == 1 else "")
        clause = self._typed(first, at)
        message = (
            f"this does not say {idea}"
            if idea
            else f"{self._before(at)} stops short of a whole rule"
        )
        hints = [f"go on from here, as in: {whole}"] if whole else self._example(clause)
        span = self._span(max(0, at - 2), at)
        return self._error("unfinished", message, span, *(hints or [_PHRASES]), self._last_hint)

    def _before(self, at: int) -> str:
        return shown("… " * (at > 8) + self._typed(max(0, at - 8), at))

    def _rest(self, at: int) -> Span:
        return self._words[at - 1].end, len(self._line)

    def _finished(self, at: int) -> tuple[str, str]:
        """What the words before `at` do not say, and a line that goes on to say it."""
        work = [(self._typed(0, at), "", 0)]
        for line, idea, depth in islice(work, 2 * _MOST_TRIES):
            outcome = self._tried(line, quietly=True)
            if not isinstance(outcome, Exception):
                return idea, "" if not depth else line if self._speaker.part else self._worded(
                    outcome
                )
            if depth < 2 and isinstance(outcome, ParseError) and outcome.span[0] >= len(line):
                more = islice(continuations(outcome, self._set), 3 if depth else 10)
                work += [(f"{line} {text}", idea or new, depth + 1) for text, new in more]
        return "", ""

    @cached_property
    def _vocabulary(self) -> list[str]:
        return self._lexicon.vocabulary

    def _is_strange(self, at: int) -> bool:
        text, following = [*(word.text for word in self._words[at : at + 2]), "", ""][:2]
        known = text in self._vocabulary or self._lexicon.begins_a_name(text)
        names_counter = following.startswith(("counter", "marker"))
        return text.isalpha() and not (known or names_counter or text == self._speaker.parameter)

    def _unknown_name(self, at: int) -> Diagnostic | None:
        """Capitalised words where a card could be named, which are nearly some card's name."""
        words, end = self._words, at
        while end < len(words) and (
            self._line[words[end].start].isupper() or words[end].text in ("of", "the", "'s")
        ):
            end += 1
        if not self._check or end == at:
            return None
        names = [name for each in islice(self._lexicon.spellings.values(), 5_000) for name in each]
        for start, stop in product(range(at, max(at - 3, -1), -1), range(min(end, at + 6), at, -1)):
            span, typed = self._span(start, stop), self._typed(start, stop)
            meant = closest(typed, names) if typed[0].isupper() else None
            edits = [(span, quoted(meant or ""))]
            if meant and distance(typed.casefold(), meant.casefold()) and self._works(edits):
                message = f"there is no card called {shown(typed)}"
                hint = f"did you mean {shown(meant)}?"
                return self._error("unknown-card", message, span, hint, edits=edits)
        return None

    def _repairs(self, at: int) -> Iterator[list[Edit]]:
        """Small changes that may be what was meant, the likeliest first."""
        if not self._check:
            return
        words, span, word = self._words, self._span(at, at + 1), self._words[at].text

        def respellings(index: int) -> list[Edit]:
            typed = self._typed(index, index + 1)
            close = [each for each in near(typed, self._vocabulary) if each != words[index].text]
            cased = [each.capitalize() if typed.istitle() else each for each in close[:3]]
            return [(self._span(index, index + 1), each) for each in cased]

        if self._is_strange(at):
            strange = [i for i in range(at, len(words)) if self._is_strange(i)]
            yield from map(list, product(*map(respellings, strange[:4])))
            for cut in range(1, len(word)):
                if {word[:cut], word[cut:]} <= self._lexicon.game_words:
                    yield [(span, f"{word[:cut]} {word[cut:]}")]
            return
        if at and word == words[at - 1].text:
            yield [((words[at - 1].end, span[1]), "")]
        if not word.isalpha() and word.isalnum():
            yield [(span, " ".join(re.findall(r"\d+|\D+", word)))]
        # A word of the language is changed only into one with the same letters.
        for edit in respellings(at) if len(word) > 3 else ():
            if sorted(word) == sorted(edit[1].casefold()):
                yield [edit]
