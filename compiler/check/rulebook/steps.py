"""A block's lines to steps: what each head means, and what "it" and each name stand for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cardc.compiler.check.lines import LineReader
from cardc.compiler.check.meaning import Owner
from cardc.compiler.check.rulebook.layers import as_move
from cardc.compiler.check.rulebook.scope import Scope, handed_on, role_of
from cardc.compiler.diagnostics import Diagnostic
from cardc.compiler.files import records
from cardc.compiler.files.records import Text
from cardc.compiler.model import CardSet, Line
from cardc.compiler.model.rulebook import IT, THEY, Step, Steps
from cardc.compiler.sources.spans import cut, joined, setting
from cardc.grammar import nodes as n
from cardc.grammar.lexicon.words import collides
from cardc.grammar.tree.shapes import chosen_name

#: The words that stand, in a head's sentence, for the lines under it.
_HOLE = "do the following"
_NAME = r"(?P<name>[^\W\d][\w' -]{0,40}?)"


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text.replace(" ", " +").replace("[\\w' +-]", "[\\w' -]"), re.IGNORECASE)


ONLY_IF = pattern(r"only if (?P<part>.+?)\.?")
_LET = pattern(rf"let {_NAME} be (?P<part>.+?)\.?")
_CHOOSE_AS = pattern(rf"choose (?P<part>.+)(?P<link>, as| as|,? called) {_NAME}\.?")
_FOR_EACH = pattern(r"for (?P<part>(each|every) .+?)(,? in (turn|order))?")
_NAMED = pattern(rf"(?P<part>.+)(?P<link>, as| as|,? called) {_NAME}")
_TIMES = pattern(r"(repeat|do)( this)? ((?P<part>.+) times?|(?P<twice>twice))")
_UNTIL = pattern(r"(repeat )?(?P<kind>until|while) (?P<part>.+)")
_AT_ONCE = pattern(r"(all )?at once|simultaneously|at the same time")
_CHOOSE_ONE = pattern(r"choose one|do one of these")
_PLAYER = pattern(r"(?P<part>.+?)(,? in turn( order)?)?(,? do(es)? (this|the following))?")
_OTHERWISE = pattern(r"(otherwise|else)\b[,:]?")
_GOES_ON = pattern(
    r"(if (you|they) (do|did|don['’]t|do not|can['’]t|cannot)[,:]|if (heads|tails)\b)"
)
_LOOKS_BACK = pattern(r"\b(the result|that much|that many|this way)\b")
_SOURCE = pattern(r"\.|\b(then|and)\b")


class _Sentence(NamedTuple):
    """One or more lines that are read together, and the lines that each of its holes stands for."""

    text: Text
    holes: tuple[Sequence[records.Step], ...] = ()


def part_of(text: Text, match: re.Match[str]) -> Text:
    return cut(text, *match.span("part"))


def _words(text: Text, words: str) -> Text:
    """Words that stand in for something at the end of a line."""
    return Text(words, text.locate(len(text.value) - 1, len(text.value)))


def _goes_on(text: str) -> bool:
    """Whether a line speaks of what came of the one before it, so that the two are read as one."""
    is_headed = (
        _LET.match(text) or _TIMES.match(text) or _FOR_EACH.match(text) or ONLY_IF.match(text)
    )
    speaks_first = (back := _LOOKS_BACK.search(text)) and not _SOURCE.search(text[: back.start()])
    return bool(_GOES_ON.match(text) or (speaks_first and not is_headed))


def _naming(text: Text, match: re.Match[str] | None) -> bool:
    """Whether "as" gives a name, and is not that of "the same colour as"."""
    return bool(
        match and not (match["link"] == " as" and re.search(r"\b(same|as)\b", match["part"]))
    )


class StepReader:
    def __init__(self, card_set: CardSet, reader: LineReader, found: list[Diagnostic]) -> None:
        self._reader = reader
        self._owner = Owner("", None, frozenset(), card_set.lexicon)
        self._dialect = card_set.lexicon.dialect
        self._found = found

    def report(self, code: str, message: str, text: Text, hint: str = "") -> None:
        self._found.append(Diagnostic(code, message, text.place, hint=hint))

    def line(self, part: str, text: Text, scope: Scope) -> Line:
        """`part` is "step", "condition", "amount", "player", "value" or "rule"."""
        line, found = self._reader.line(text, scope.speaker(part), self._owner)
        self._found += found
        if any(isinstance(ability, n.Manual) for ability in line.abilities):
            hint = "for words that are printed and never run, write note:"
            self.report("misplaced", "a rulebook cannot have manual text", text, hint)
            return line._replace(abilities=())
        if span := scope.doubt(line, self._dialect):
            message = '"it" could be either of two cards that the lines above name'
            hint = 'give the card a name ("let the prize be it"), or put both on one line'
            self._found.append(Diagnostic("ambiguous", message, text.place_of(span), hint=hint))
        return line

    def reads(self, part: str, text: Text, scope: Scope) -> bool:
        return self._reader.compiles(text.value, scope.speaker(part), self._owner)

    def part(self, part: str, text: Text, scope: Scope) -> Step:
        return Step("only if" if part == "condition" else "do", self.line(part, text, scope))

    def steps(self, lines: Sequence[records.Step], scope: Scope, tests: bool = False) -> Steps:
        """With `tests`, "only if" lines may stand among them."""
        found: list[Step] = []
        rest = [line for line in lines if setting(line.text, "note") is None]
        while rest:
            line = rest.pop(0)
            if as_move(line):
                hint = "a move stands directly under a phase, under answers or under paying"
                self.report("misplaced", "there cannot be a move here", line.text, hint)
            elif test := ONLY_IF.fullmatch(line.text.value):
                found.append(self.part("condition", part_of(line.text, test), scope))
                if not tests:
                    message = '"only if" is for a whole phase, move or verb'
                    self.report("misplaced", message, line.text, 'here, write "if …:"')
            elif _OTHERWISE.match(line.text.value):
                hint = 'it must follow a line that starts with "if", at the same indent'
                self.report("misplaced", '"otherwise" has no "if"', line.text, hint)
            else:
                step, scope = self._step(line, rest, scope)
                found.append(step)
        return tuple(found)

    def rule(self, line: records.Step, scope: Scope) -> Step:
        """A trigger or a standing rule."""
        return self._sentence("rule", self._with_hole(line), scope)[0]

    def _step(
        self, line: records.Step, rest: list[records.Step], scope: Scope
    ) -> tuple[Step, Scope]:
        text = line.text
        if text.value.endswith(":") and not line.steps:
            hint = "indent under it the lines that it is about"
            self.report("empty-block", "nothing follows this colon", text, hint)
            return Step("do", Line(text, (), scope.speaker("step"))), scope
        if line.steps and (headed := self._headed(line, scope)):
            return headed, scope
        chosen = _CHOOSE_AS.fullmatch(text.value)
        if naming := _LET.fullmatch(text.value) or (chosen if _naming(text, chosen) else None):
            return self._let(text, naming, scope)
        return self._sentence("step", self._gathered(line, rest), scope)

    def _with_hole(self, line: records.Step) -> _Sentence:
        if not line.steps:
            return _Sentence(line.text)
        head = cut(line.text, 0, len(line.text.value) - 1)
        if not head.value.casefold().endswith(_HOLE):
            link = " " if re.search(r"\b(may|to|then)$", head.value, re.IGNORECASE) else ", "
            head = joined([head, _words(line.text, _HOLE)], link)
        return _Sentence(head, (line.steps,))

    def _gathered(self, line: records.Step, rest: list[records.Step]) -> _Sentence:
        """A line, with those after it that go on with it. These are taken from `rest`."""
        text, holes = self._with_hole(line)
        while rest:
            if other := _OTHERWISE.match(rest[0].text.value):
                first = rest.pop(0)
                after = cut(first.text, other.end())
                under = [records.Step(after, first.steps)] if after.value else list(first.steps)
                while after.value and rest and _OTHERWISE.match(rest[0].text.value):
                    under.append(rest.pop(0))
                more = _Sentence(Text(f"otherwise, {_HOLE}", first.text.place), (under,))
            elif _goes_on(rest[0].text.value):
                more = self._with_hole(rest.pop(0))
            else:
                break
            text = joined([text, more.text], " " if text.value.endswith(".") else ". ")
            holes += more.holes
        return _Sentence(text, holes)

    def _sentence(self, part: str, sentence: _Sentence, scope: Scope) -> tuple[Step, Scope]:
        said = [", ".join(line.text.value.rstrip(".:") for line in hole) for hole in sentence.holes]
        line, within, after = handed_on(
            self.line(part, sentence.text, scope), scope, said, self._dialect
        )
        if line.abilities and len(within) != len(sentence.holes):
            hint = "end the line with a colon, and indent the steps under it"
            self.report("empty-block", "no steps follow this", sentence.text, hint)
        if not line.abilities:
            # The lines under a head that cannot be read would only repeat its mistake.
            return Step("do", line), scope.after_mistake()
        inner = tuple(self.steps(*each) for each in zip(sentence.holes, within, strict=False))
        return Step("do", line, inner), after

    def _name(self, text: Text, match: re.Match[str]) -> str:
        name = " ".join(match["name"].casefold().split())
        if collides(name) and (not name.startswith("the ") or name in ("the card", "the player")):
            message = f'"{name}" cannot be a name: it already means something'
            self.report("word-collision", message, cut(text, *match.span("name")))
        return name

    def _let(self, text: Text, match: re.Match[str], scope: Scope) -> tuple[Step, Scope]:
        name = self._name(text, match)
        step = self.part("value", part_of(text, match), scope)
        if not step.line.abilities:
            return step, scope.after_mistake()
        role = role_of(step.line, self._dialect)
        *seeds, kept = step.block
        block = (*seeds, kept.but(name=name))
        after = scope.knowing(name, role)
        if match.re is _CHOOSE_AS and role in ("card", "cards"):
            block = (*block, n.Keep(IT, n.NamedCards(name, role == "cards")))
            after = after.about(role)
        return Step("do", step.line._replace(source=text, abilities=(n.Bare(block),))), after

    def _headed(self, line: records.Step, scope: Scope) -> Step | None:
        head = cut(line.text, 0, len(line.text.value) - 1)
        blank = Line(head, (), scope.speaker("step"))
        if _AT_ONCE.fullmatch(head.value):
            return Step("at once", blank, (self.steps(line.steps, scope),))
        if _CHOOSE_ONE.fullmatch(head.value):
            options = [self.steps([each], scope) for each in line.steps]
            return Step("choose one", blank, tuple(filter(None, options)))
        if match := _TIMES.fullmatch(head.value):
            count = _words(head, "2") if match["twice"] else part_of(head, match)
            return Step(
                "times", self.line("amount", count, scope), (self.steps(line.steps, scope),)
            )
        if match := _UNTIL.fullmatch(head.value):
            test = self.line("condition", part_of(head, match), scope)
            inner = (self.steps(line.steps, scope),)
            return Step("until" if match["kind"].casefold() == "until" else "while", test, inner)
        if head.value.casefold().startswith("for "):
            return self._loop(head, line.steps, scope)
        match = _PLAYER.fullmatch(head.value)
        if match and self.reads("player", part_of(head, match), scope):
            who = self.line("player", part_of(head, match), scope)
            return Step("as", who, (self.steps(line.steps, scope),))
        return None

    def _loop(self, head: Text, lines: Sequence[records.Step], scope: Scope) -> Step | None:
        named = _NAMED.fullmatch(head.value)
        names = [self._name(head, named)] if named and _naming(head, named) else []
        head = part_of(head, named) if named and names else head
        if not (match := _FOR_EACH.fullmatch(head.value)):
            return None
        step = self.part("value", part_of(head, match), scope)
        if not step.line.abilities:
            return step
        role = role_of(step.line, self._dialect)
        if role in ("card", "cards"):
            role, scope = "card", scope.about("card")
            own = [IT]
        elif role == "player":
            scope, own = scope.knowing(THEY, role), [THEY]
        elif isinstance(step.value, n.Value):
            own = []
            names.append(chosen_name(step.value.stat))
        else:
            hint = 'to do something a number of times, write "repeat … times:"'
            self.report("unclear", "this names no cards, players or words", head, hint)
            return step
        for name in names:
            scope = scope.knowing(name, role)
        return Step("for each", step.line, (self.steps(lines, scope),), (*names, *own))
