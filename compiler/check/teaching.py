"""Turning a line that cannot be read into an error that teaches the language."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice, product

from cardc.compiler.check.expectations import completion, expectation, lacking
from cardc.compiler.check.lines import locate
from cardc.compiler.check.meaning import Owner
from cardc.compiler.check.phrasebook import likest
from cardc.compiler.diagnostics import Diagnostic
from cardc.compiler.diagnostics.hints import listing
from cardc.compiler.diagnostics.spelling import closest, distance, near
from cardc.compiler.emit.wording import said
from cardc.compiler.files.records import Text
from cardc.compiler.model import CardSet
from cardc.compiler.sources.spans import quoted, shown
from cardc.grammar.dialect import Speaker
from cardc.grammar.errors import ParseError, ReadingError
from cardc.grammar.lexicon.words import Word
from cardc.grammar.tree import Span

#: Words to put in place of a span.
Edit = tuple[Span, str]

_MANUAL = 'to print it as it is, without running it, start the line with "manual:"'
_TERM = 'to keep your own words, define them in a block: verb "…" or term "…"'
_OFTEN_LEFT_OUT = ("to", "of", "from", "a", "your")
_MOST_TRIES = 30


class Teacher:
    def __init__(
        self,
        text: Text,
        speaker: Speaker,
        owner: Owner,
        card_set: CardSet,
        compiles: Callable[[str, Speaker, Owner], bool] | None,
    ) -> None:
        """Without `compiles`, nothing is suggested."""
        self._text, self._line, self._speaker, self._owner = text, text.value, speaker, owner
        self._last_hint = _TERM if speaker.part else _MANUAL
        self._set, self._lexicon, self._compiles = card_set, owner.lexicon, compiles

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
            hints = ["write the one that you mean:", *map(self._reading, error.readings[:3])]
        if error.code in ("unclear", "no-such-rule"):
            hints = [*(hints or ["try other words"]), self._last_hint]
        # Of two meanings, neither is the one to suggest.
        sure = len(working) == 1 and error.code != "ambiguous"
        suggestion = self._suggestion([(error.span, working[0])]) if sure else None
        place = locate(self._text, error.span)
        return Diagnostic(
            error.code, error.message, place, hint="\n".join(hints), suggestion=suggestion
        )

    def _reading(self, abilities: object) -> str:
        runs = [said(each, self._speaker, self._set) for each in abilities]  # type: ignore[attr-defined]
        return "  " + " ".join("".join(run.text for run in each) for each in runs)

    def _edited(self, edits: list[Edit]) -> str:
        line = self._line
        for (start, end), words in sorted(edits, reverse=True):
            line = line[:start] + words + line[end:]
        return line

    def _works(self, edits: list[Edit]) -> bool:
        speaker = self._speaker._replace(name=self._owner.name)
        return bool(
            self._compiles and self._compiles(self._edited(edits).strip(), speaker, self._owner)
        )

    def _within(self, span: Span, edits: list[Edit]) -> str:
        """What the edits make of a span that holds them all."""
        edited = self._edited(edits)
        return edited[span[0] : len(edited) - (len(self._line) - span[1])]

    def _suggestion(self, edits: list[Edit]) -> str | None:
        span = min(start for (start, _), _ in edits), max(end for (_, end), _ in edits)
        place = self._text.locate(*span)
        on_one_line = place.length == span[1] - span[0] and place.excerpt
        return place.corrected(self._within(span, edits)) if on_one_line else None

    def _unparsed(self, error: ParseError) -> Diagnostic:
        words = self._lexicon.unshortened(self._line)[0]
        at = next((i for i, word in enumerate(words) if word.start >= error.span[0]), len(words))
        strange = [i for i in range(at, len(words)) if self._is_strange(words, i)]
        if at < len(words) and (named := self._unknown_name(words, at, error, strange)):
            return named
        is_strange = at in strange
        span = (words[at].start, words[at].end) if at < len(words) else error.span
        typed = shown(self._line[span[0] : span[1]])
        code, message = "unexpected-word", f"I didn't expect {typed} here"
        if is_strange:
            code, message = "unknown-word", f"I don't know {typed}"
        elif at == len(words) or (words[at].text in ".,;:!" and error.missing):
            code, message = "unfinished", lacking(error)
        elif words[at].text in ".,;:!":
            # The mark is seldom the mistake: it is where the words before it should have ended.
            span = words[max(0, at - 1)].start, words[at].end
            last = shown(self._line[span[0] : words[max(0, at - 1)].end])
            code, message = "unfinished", f"something is missing after {last}"
        elif words[at].text == '"':
            place = self._text.locate(*span)
            return Diagnostic(
                "unclosed-quote", "this quote is never closed", place, hint='end the name with "'
            )
        edits = next(
            filter(self._works, islice(self._repairs(words, at, strange), _MOST_TRIES)),
            None,
        )
        if edits:
            whole = min(span[0], edits[0][0][0]), max(span[1], edits[0][0][1])
            meant = self._within(whole, edits[:1]).strip()
            others = [
                f"and {shown(words)} for {shown(self._line[a:b])}" for (a, b), words in edits[1:]
            ]
            hint = "\n".join(
                [f"did you mean {shown(meant)}?" if meant else "leave this out", *others]
            )
            return Diagnostic(
                code,
                message,
                self._text.locate(*span),
                hint=hint,
                suggestion=self._suggestion(edits),
            )
        if not is_strange and (unfinished := self._unfinished(words, at)):
            return unfinished
        hints = [expectation(error, self._set, self._line[: span[0]])]
        if layout := self._layout_hint(words, at):
            return Diagnostic(code, message, self._text.locate(*span), hint=layout)
        if is_strange and self._could_be_tag(words, at, error):
            code, hints = (
                "unknown-tag",
                [
                    "no card has this tag; give one a line such as "
                    + shown(f"tags: {words[at].text}")
                ],
            )
        slip = closest(words[at].text, self._vocabulary) if is_strange and self._compiles else None
        if slip and distance(slip, words[at].text) == 1:
            hints.append(f"is {shown(words[at].text)} a slip for {shown(slip)}?")
        if self._compiles and (example := likest(self._line, self._set)):
            hints.append(f"for example: {example}")
        return Diagnostic(
            code, message, self._text.locate(*span), hint="\n".join([*hints, self._last_hint])
        )

    def _unfinished(self, words: list[Word], at: int) -> Diagnostic | None:
        """A sentence that stops short at a mark, or at the end of its line."""
        marks = [i for i in (at - 1, at) if 0 < i < len(words) and words[i].text in ".,;!"]
        end = marks[0] if marks else at
        if not (marks or at == len(words)) or not words:
            return None
        begun, rest = self._line[: words[end - 1].end], (words[end - 1].end, len(self._line))
        found = completion(begun, self._set, lambda whole: self._works([(rest, whole[rest[0] :])]))
        if found is None:
            return None
        place = self._text.locate(words[max(0, end - 2)].start, words[end - 1].end)
        hint = f"go on from here, as in: {found[1]}\n{self._last_hint}"
        return Diagnostic("unfinished", found[0], place, hint=hint)

    def _layout_hint(self, words: list[Word], at: int) -> str | None:
        if words[at:] and words[at].text == "#":
            return "a comment needs a line of its own"
        if at == 0 and words and words[0].text in ("and", "or", "then", "to"):
            return "to go on with the line above, indent this one two spaces further"
        if [word.text.isdigit() for word in words] == [False, True] and words[
            0
        ].text in self._set.game.stats:
            return f"a field has a colon: {words[0].text}: {words[1].text}"
        return None

    @cached_property
    def _vocabulary(self) -> list[str]:
        return self._lexicon.vocabulary

    def _is_strange(self, words: list[Word], at: int) -> bool:
        text = words[at].text
        names_counter = at + 1 < len(words) and words[at + 1].text.startswith(("counter", "marker"))
        known = text in self._vocabulary or self._lexicon.begins_a_name(text)
        return text.isalpha() and not (known or names_counter or text == self._speaker.parameter)

    def _could_be_tag(self, words: list[Word], at: int, error: ParseError) -> bool:
        following = tuple(word.text for word in words[at + 1 : at + 4])
        return "noun" in error.expected and bool(self._lexicon.begins_with("type", following))

    def _unknown_name(
        self, words: list[Word], at: int, error: ParseError, strange: list[int]
    ) -> Diagnostic | None:
        """Capitalised words where a card could be named, which are nearly some card's name."""
        end = at
        while end < len(words) and (
            self._line[words[end].start].isupper() or words[end].text in ("of", "the", "'s")
        ):
            end += 1
        names = [name for each in islice(self._lexicon.spellings.values(), 5_000) for name in each]
        if not ((self._compiles and {"name", "noun"} & error.expected) or at):
            return None
        for start, stop in product(range(at, max(at - 3, -1), -1), range(min(end, at + 6), at, -1)):
            span = words[start].start, words[stop - 1].end
            typed = self._line[span[0] : span[1]]
            meant = closest(typed, names) if typed[0].isupper() and self._compiles else None
            if (
                meant
                and distance(typed.casefold(), meant.casefold())
                and self._works(edits := [(span, quoted(meant))])
            ):
                message, hint = (
                    f"there is no card called {shown(typed)}",
                    f"did you mean {shown(meant)}?",
                )
                return Diagnostic(
                    "unknown-card",
                    message,
                    self._text.locate(*span),
                    hint=hint,
                    suggestion=self._suggestion(edits),
                )
        return None

    def _repairs(self, words: list[Word], at: int, strange: list[int]) -> Iterator[list[Edit]]:
        """Small changes that may be what was meant, the likeliest first."""
        if not self._compiles:
            return
        if at == len(words):
            for word in reversed(words[-4:]):
                yield [((word.start, word.end), f"to {self._line[word.start : word.end]}")]
            return

        def respellings(index: int) -> list[Edit]:
            word = words[index]
            typed = self._line[word.start : word.end]
            close = [each for each in near(word.text, self._vocabulary) if each != word.text]
            cased = [each.capitalize() if typed.istitle() else each for each in close[:6]]
            return [((word.start, word.end), each) for each in cased]

        if strange:
            yield from map(list, product(*map(respellings, strange[:4])))
            word = words[strange[0]]
            for cut in range(1, len(word.text)):
                if {word.text[:cut], word.text[cut:]} <= self._lexicon.game_words:
                    yield [((word.start, word.end), f"{word.text[:cut]} {word.text[cut:]}")]
            return
        word = words[at]
        if at and word.text == words[at - 1].text:
            yield [((words[at - 1].end, word.end), "")]
        if not word.text.isalpha() and word.text.isalnum():
            spaced = "".join(f" {c} " if c.isdigit() else c for c in word.text)
            yield [
                ((word.start, word.end), " ".join(re.sub(r"(?<=\d)  (?=\d)", "", spaced).split()))
            ]
        if len(word.text) > 3:
            yield from ([edit] for edit in respellings(at) if _is_slip(word.text, edit[1]))
        for missing in _OFTEN_LEFT_OUT if at else ():
            yield [((word.start, word.end), f"{missing} {self._line[word.start : word.end]}")]


def _is_slip(typed: str, meant: str) -> bool:
    """A word of the language is changed only into one with the same letters."""
    return sorted(typed) == sorted(meant.casefold())
