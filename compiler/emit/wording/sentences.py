"""Joining instructions into sentences, so that each word binds to what it did in the tree."""

from collections.abc import Sequence
from itertools import combinations
from typing import assert_never, cast

from cardc.compiler.emit.wording.clauses import Clauses
from cardc.compiler.emit.wording.english import conjugated, spaced
from cardc.compiler.emit.wording.rows import Clause
from cardc.compiler.sources.spans import quoted
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Speaker
from cardc.grammar.tree import contains
from cardc.grammar.tree.notes import Note
from cardc.grammar.tree.shapes import (
    PERCENT,
    THEY,
    YOU,
    actor_of,
    could_stand,
    endless_battle_rule,
    subject_of,
)

_SHOWING = ("dig", "look", "reveal", "search")


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def _shows(effect: n.Effect | None) -> bool:
    return isinstance(effect, n.Act) and effect.verb in _SHOWING


def _is_plain(effect: n.Effect) -> bool:
    """Whether more can follow it in its sentence without seeming to be part of it."""
    return (
        _is_plain(effect.effect)
        if isinstance(effect, n.ForEach)
        else isinstance(effect, n.Instruction)
    )


def _modes(options: tuple[n.Block, ...]) -> tuple[str, Sequence[n.Block]]:
    """How many are chosen, and of what. The tree has an option for each pair."""
    if len(options) == 3 and options[2] == options[0] + options[1]:
        return "one or both", options[:2]
    if size := {3: 3, 6: 4}.get(len(options)):
        first = (len(options[0]) + len(options[1]) - len(options[size - 1])) // 2
        parts = [options[0][:first], *(each[first:] for each in options[: size - 1])]
        if all(parts) and options == tuple(a + b for a, b in combinations(parts, 2)):
            return "two", parts
    return "one", options


def _gained(effect: n.Effect) -> n.Effect:
    return effect.effect if isinstance(effect, n.ForEach) else effect


class Sentences(Clauses):
    def ability(self, ability: n.Ability) -> tuple[str | None, str]:
        """Its label, if it has one, and the rest of its text."""
        self.standing = isinstance(ability, n.Standing)
        self.endless = endless_battle_rule(ability)
        match ability:
            case n.Bare(block) | n.Standing(block):
                return None, self._text(block)
            case n.Activated(label, block, only_if):
                limit = f"Use only if {self.condition(only_if)}." if only_if else ""
                once_only = "Use only once per game." if ability.once_per else ""
                return label, spaced(self._text(block), once_only, limit)
            case n.Triggered(event, (n.Choose(_, host), *rest, _)) if ability.note == Note.ATTACHED:
                self.standing = self.is_attached = True
                opening = "when this card is played, " * (getattr(event, "verb", "") == "play")
                attach = capitalized(f"{opening}attach to {self.subject(host)}.")
                return ability.label, f"{attach} {self._text(tuple(rest))}"
            case n.Triggered(n.Moment() as moment, block, label):
                return label, self._text(block, f"{self.say(moment)}, ")
            case n.Triggered(n.Event() as event, block, label):
                once = n.This() in (event.subject, event.object) or self.speaker.stays is False
                word = "after" if event.after else "when" if once else "whenever"
                if ability.once_per:
                    word = spaced("the first time", "each turn" * (ability.once_per == "turn"))
                # A row may say the trigger and the condition after it as one.
                if not ability.once_per and (whole := self.from_row(ability)):
                    then = self.phrase(cast(n.If, block[0]).then)
                    return label, capitalized(f"{word} {self.event(event, clause=whole)}, {then}.")
                return label, self._text(block, f"{word} {self.event(event)}, ")
            case n.Replacement(event, block, once):
                opening = f"{'the first time' if once else 'if'} {self.event(event, 'would')}, "
                return None, self._text(
                    block, opening, "" if block[0] == n.Cancel("damage") else " instead"
                )
            case n.PlayCost(block, label):
                opening = "" if label else "to play this card, "
                return label, capitalized(f"{opening}{self.phrase(block, 'and')}.")
            case n.Requirement() | n.SummonedOnlyBy():
                return getattr(ability, "label", None), f"{capitalized(self.say(ability))}."
            case n.KeywordUse():
                return None, self.say(ability)
            case n.Manual(text):
                return None, text
            case n.Triggered():
                raise AssertionError(ability)
            case _:
                assert_never(ability)

    def quote(self, given: n.Quoted) -> str:
        said = []
        for ability in given.inside.parts:
            words = Sentences(ability, self.dialect, Speaker())
            words.names_points, words.has_allies = self.names_points, self.has_allies
            label, text = words.ability(ability)
            said.append(f"{self.dialect.labels[label][0]}: {text}" if label else text)
        # Names do without their own quotation marks here.
        return quoted(". ".join(each.removesuffix(".") for each in said).replace('"', ""))

    def _text(self, block: n.Block, opening: str = "", closing: str = "") -> str:
        groups: list[list[n.Effect]] = []
        for effect in block:
            # After a full stop, an effect could seem to have left its trigger behind.
            is_covered = opening and len(groups) == 1 and all(map(_is_plain, [*groups[0], effect]))
            if groups and (is_covered or self._runs_on(groups[-1], effect)):
                groups[-1].append(effect)
            else:
                groups.append([effect])
        sentences: list[str] = []
        for group in groups:
            # Without "then", it would read as a rule that always holds.
            then = sentences and not self.standing and self._could_be_a_rule(group)
            words = opening + ("then " if then else "") + self.phrase(group) + closing
            sentences += [words, *self._otherwise(group[-1])]
            opening = closing = ""
        return " ".join(f"{capitalized(sentence)}." for sentence in sentences)

    def _could_be_a_rule(self, group: Sequence[n.Effect]) -> bool:
        points_back = subject_of(group[0]) in (n.It(), n.That(), THEY)
        only_gains = all(isinstance(effect, n.ChangeStat | n.Grant) for effect in group)
        return could_stand(tuple(group)) and not (points_back or only_gains)

    def _runs_on(self, sentence: Sequence[n.Effect], effect: n.Effect) -> bool:
        last = sentence[-1]
        if not _is_plain(last):
            return False
        if isinstance(effect, n.Later):
            # As a sentence of its own, it would open another ability.
            turn = getattr(effect.event, "turn", "")
            return turn in ("your", "opponent's", "their") and not effect.repeats
        if not _is_plain(effect):
            return False
        if self._shares_verb(last, effect) or self._shares_subject(last, effect):
            return True
        is_showing = _shows(last)
        if (
            len(sentence) == 1
            and isinstance(last, n.Draw | n.Move | n.Act)
            and not is_showing
            and isinstance(effect, n.Draw | n.Move | n.Act)
        ):
            return last.who == effect.who == YOU
        leads_up = isinstance(last, n.Roll) or is_showing
        pays = isinstance(last, n.ChangeBalance) and last.change == "pay"
        points_back = contains(effect, (n.It, n.ThatMuch)) or "of them" in self.phrase([effect])
        return (leads_up and points_back and subject_of(effect) in (None, YOU)) or (
            pays and not self.speaker.stays
        )

    def _shares_subject(self, last: n.Effect, effect: n.Effect) -> bool:
        if not (isinstance(last, n.Instruction) and isinstance(effect, n.Instruction)):
            return False
        first = self.clause(last).subject
        if isinstance(first, n.Who | n.Holder):
            return (
                first != YOU and self.clause(effect).subject == THEY and not self.is_plural(first)
            )
        if not (isinstance(effect, n.Trait) and isinstance(last, n.Trait | n.ChangeStat | n.Grant)):
            return False
        second, again = self.clause(effect).subject, n.This() if first == n.This() else n.It()
        return first is not None and second == again and last.duration == effect.duration

    def _shares_verb(self, last: n.Effect, effect: n.Effect) -> bool:
        """Whether both can be said as one: "gains 1 attack and 1 defense"."""
        if isinstance(last, n.ForEach) and isinstance(effect, n.ForEach):
            return last.count == effect.count and self._shares_verb(last.effect, effect.effect)
        if not (
            isinstance(last, n.ChangeStat | n.Grant) and isinstance(effect, n.ChangeStat | n.Grant)
        ):
            return False
        numerals = all(
            isinstance(each, n.Grant)
            or (each.change != "set" and not each.limit and isinstance(each.amount, n.Number))
            for each in (last, effect)
        )
        return (
            numerals
            and effect.cards == (n.This() if last.cards == n.This() else n.It())
            and last.duration == effect.duration
            and self._gain(last)[0] == self._gain(effect)[0]
        )

    def _gain(self, effect: n.Effect) -> list[str]:
        """The verb, and what is gained or lost."""
        return self.say(_gained(effect)).split(" ", 1)

    def _otherwise(self, effect: n.Effect) -> list[str]:
        if isinstance(effect, n.Later):
            return self._otherwise(effect.block[-1])
        if not (isinstance(effect, n.If) and effect.otherwise):
            return []
        return [
            f"otherwise, {self.phrase(effect.otherwise)}",
            *self._otherwise(effect.otherwise[-1]),
        ]

    def phrase(
        self, block: Sequence[n.Effect], join: str = "", named: bool = False, others: bool = False
    ) -> str:
        """A block within one sentence. `named` drops the first subject, which has been said.

        `others` is for when someone else has been a subject, so an order must say it is for you.
        """
        words, gains = "", ""
        for at, effect in enumerate(block):
            last = block[at - 1] if at else None
            if last and self._shares_verb(last, effect):
                verb, gain = self._gain(effect)
                lasts = self._effect(effect, False, True).removeprefix(f"{verb} {gain}")
                words = words.removesuffix(lasts)
                if gains:
                    words = f"{words.removesuffix(f' and {gains}').rstrip(',')}, {gains},"
                words, gains = f"{words} and {gain}{lasts}", gain
                continue
            if last and self._shares_subject(last, effect) and not named:
                assert isinstance(last, n.Instruction) and isinstance(effect, n.Instruction)
                plural = (
                    self.is_plural(self.clause(last).subject or YOU) and subject_of(last) != THEY
                )
                said = conjugated(self.clause(effect).verb, plural)
            else:
                said = self._effect(effect, others, named and not at)
            joiner = self._join(last, effect, join) if last else ""
            # Three steps in a row are a list: "search …, reveal it, and put it …".
            if _shows(last) and _shows(effect) and block[at + 1 :]:
                joiner = ", "
            elif joiner == " and " and last:
                ends_list = at > 1 and _shows(last) and _shows(block[at - 2])
                if ends_list or (gains and not self._shares_subject(last, effect)):
                    joiner = ", and "
            words, gains = words + joiner + said, ""
            others = others or subject_of(effect) not in (None, YOU)
        return words

    def _join(self, last: n.Effect, effect: n.Effect, join: str) -> str:
        if isinstance(effect, n.Cost):
            return ", then "
        if isinstance(effect, n.If | n.Later):
            return ", and "
        # In "until you reveal a wolf and put it", the putting would seem to be waited for.
        if isinstance(last, n.Act) and last.verb == "dig" and join != "and":
            return ", then "
        at_once = self.standing or isinstance(effect, n.Lasting) or isinstance(last, n.Roll)
        return " and " if join == "and" or at_once or _shows(last) else ", then "

    def _effect(self, effect: n.Effect, names_you: bool, named: bool) -> str:
        match effect:
            case n.If(n.Compare(amount, n.Bound("<=", n.Number(chance))), then, ()) if (
                amount == PERCENT
            ):
                return f"you have a {chance}% chance to {self.phrase(then)}"
            case n.If(n.Did() | n.Not(n.Did()) as did, then):
                self.said_they = True
                words, self.said_they = f"{self.guard(did)}, {self.phrase(then)}", False
                return words
            case n.If(condition, then):
                word = "while" if self.standing and not effect.otherwise else "if"
                return f"{self.guard(condition, word)}, {self.phrase(then)}"
            case n.May(who, (n.Modes(_, options),)):
                return f"you may choose {self._options(options)}"
            case n.May(who, block):
                return f"{self.player(who)} may {self.offer(effect)}"
            case n.Modes(who, options) if who in (YOU, THEY, n.Who("opponent")):
                chooses = "choose" if who == YOU else f"{self.player(who)} chooses"
                return f"{chooses} {self._options(options, who != YOU)}"
            case n.Modes(who, options):
                verbs = [self.phrase(option, named=True) for option in options]
                plural = self.is_plural(who)
                return f"{self.player(who)} " + " or ".join(
                    conjugated(verb, plural) for verb in verbs
                )
            case n.Cost(costs, block):
                paid = self.phrase(costs, "and", named)
                if isinstance(block[0], n.If) and isinstance(block[0].condition, n.Did):
                    return f"{paid}. {capitalized(self.phrase(block))}"
                if self._is_order(block[0]) and all(map(self._is_order, costs)):
                    return f"{paid} to {self.phrase(block)}"
                others = not all(map(self._is_order, costs)) and self._is_order(block[0])
                return f"{paid}: {capitalized('you ' * others + self.phrase(block))}"
            case n.ForEach(inner, count):
                word = "every" if isinstance(count, n.Groups) else "each"
                each = f"for {word} {self.counted(count) or self.word('done_this_way', '')}"
                if _is_plain(inner):
                    return f"{self._effect(inner, names_you, named)} {each}"
                return f"{each}, {self._effect(inner, False, False)}"
            case n.Later():
                return f"{self._when(effect)}, {self.phrase(effect.block)}"
        return self._said(self.clause(effect), names_you, named)

    def _said(self, clause: Clause, names_you: bool, named: bool) -> str:
        if clause.opening:
            return f"{clause.opening} {clause.verb}"
        if named:
            return clause.verb
        if clause.subject is None or clause.subject == YOU:
            is_own = clause.subject == YOU or clause.verb.startswith("deal")
            return spaced("you" * (clause.names_you or (names_you and is_own)), clause.verb)
        if clause.subject == n.Who("each player") and clause.verb.startswith("cannot "):
            return "no player can" + clause.verb.removeprefix("cannot")
        verb = conjugated(clause.verb, self.is_plural(clause.subject))
        subject = self.subject(clause.subject, True)
        # "All wolves cannot" could mean that only some can.
        return f"{subject.removeprefix('all ') if verb.startswith('cannot') else subject} {verb}"

    def _is_order(self, effect: n.Effect) -> bool:
        if isinstance(effect, n.ForEach | n.Cost):
            return self._is_order(
                effect.effect if isinstance(effect, n.ForEach) else effect.costs[0]
            )
        if not isinstance(effect, n.Instruction):
            return False
        clause = self.clause(effect)
        return clause.subject in (None, YOU) and not (
            clause.opening
            or clause.verb.startswith(("may", "cannot"))
            or (clause.names_you and isinstance(effect, n.Lasting))
        )

    def offer(self, may: n.May) -> str:
        """What follows "may"."""
        first = may.block[0]
        if isinstance(first, n.Modes):
            return f"choose {self._options(first.options)}"
        if may.who != YOU or self._is_order(first):
            return self.phrase(may.block, "and", named=True)
        subject = subject_of(first)
        if subject is None or actor_of(first) == YOU or not _is_plain(first):
            return f"have {self.phrase(may.block, 'and')}"
        return f"have {self.subject(subject)} {self.phrase(may.block, 'and', named=True)}"

    def _options(self, options: Sequence[n.Block], others: bool = False) -> str:
        how_many, options = _modes(tuple(options))
        said = [self.phrase(option, others=others) for option in options]
        return f"{how_many}: {'; '.join(said[:-1])}; or {said[-1]}"

    def _when(self, later: n.Later) -> str:
        if self.is_attached and isinstance(later.event, n.Event):
            return f"{'after' if later.event.after else 'when'} {self.event(later.event)}"
        lasts = self.word("duration", later.duration or "forever" * later.repeats)
        if isinstance(later.event, n.Moment):
            trigger = self.say(later.event)
        else:
            usual = "whenever" if later.repeats else "the next time"
            trigger = f"{'after' if later.event.after else usual} {self.event(later.event)}"
        return f"{lasts}, {trigger}" if lasts else trigger
