"""A class for each block of a rulebook: its set-up, phases, moves, verbs, answers and endings."""

from collections.abc import Callable

from cardc.compiler.diagnostics import Place
from cardc.compiler.emit.python.layout import (
    INDENT,
    around,
    bracketed,
    call,
    docstring,
    literal,
    tupled,
    wrapped,
)
from cardc.compiler.emit.python.rulebook.aims import aims_in
from cardc.compiler.emit.python.rulebook.instructions import is_gain, variable_name
from cardc.compiler.emit.python.rulebook.steps import Method, Named, NewWriter, Purpose, use_in
from cardc.compiler.emit.python.suites import all_of
from cardc.compiler.emit.wording.rulebook import said
from cardc.compiler.model import CardSet
from cardc.compiler.model.rulebook import (
    IT,
    THEY,
    HouseRule,
    Move,
    Phase,
    Step,
    Steps,
    Verb,
    nodes_in,
)
from cardc.grammar import nodes as n
from cardc.grammar.lexicon.own_verbs import verb_of
from cardc.grammar.lexicon.words import phrase
from cardc.grammar.tree import walk

_TYPES = {"cards": "list[Card]", "seats": "list[int]", "number": "int"}
_PICK_TYPES = {n.Pick: "Card", n.Who: "int", n.AnyTarget: "Card | int", n.Value: "Value"}
_ABOUT_MOVES = ("move ", "cannot make ", "cannot suffer ")
Methods = list[tuple[str, Method]]


class RulebookWriter:
    def __init__(
        self,
        card_set: CardSet,
        new_writer: NewWriter,
        new_name: Callable[[str, str], str],
        source: Callable[[Place], str],
        definitions: list[list[str]],
    ) -> None:
        """`new_name` makes a class's name from some words and an ending."""
        self._set, self._book = card_set, card_set.rulebook
        self._new_writer, self._new_name, self._source = new_writer, new_name, source
        self._definitions = definitions
        nodes = nodes_in(self._book.all_steps()) + walk(
            *(a for _, line in card_set.all_lines() for a in line.abilities)
        )
        named = (
            getattr(node, "trait", "") or getattr(node, "verb", "") or ""
            for node in nodes
            if self._book.phases
        )
        #: The first words of the moves that some text waits for or forbids.
        self._spoken_of = {name.split()[-1] for name in named if name.startswith(_ABOUT_MOVES)}

    def rulebook(self, verb_class: Callable[[str], str]) -> str | None:
        """The expression for the whole. Its classes are added to the definitions."""
        book = self._book
        for verb in book.verbs.values():
            self._verb(verb, verb_class(verb.header))
        parts = {
            "setup": [self._setup(book.setup)] if book.setup else [],
            "phases": list(map(self._phase, book.phases)),
            "answers": list(map(self._answers, book.answers)),
            "ways_to_pay": [self._move(move, pays=True) for move in book.ways_to_pay],
            "endings": list(map(self._ending, book.endings)),
        }
        scores = [
            (s.amount.line.source.value, s.sign, self._measure(self._score(s.amount)))
            for s in book.scores
        ]
        measures = [
            (text, sign, self._measure(method))
            for text, sign, method in aims_in(self._set, self._method)
        ]
        parts["aims"] = [
            call("Aim", name, str(sign), literal(text))
            for text, sign, name in scores[:1] + measures
        ]
        listed = {key: bracketed("[", items, "]") for key, items in parts.items() if items}
        if scores:
            ranks = [f"{'-' * (sign < 0)}{name}(ctx)" for _, sign, name in scores]
            listed["ranking"] = around("lambda ctx: ", tupled(ranks))
        if book.is_cooperative:
            listed["cooperative"] = "True"
        if book.phases and (cost := self._set.lexicon.dialect.cost):
            listed["cost"] = literal(cost)
        return call("Rulebook", **listed) if book.blocks else None

    def _method(self, can_ask: bool = False) -> Method:
        return Method(self._new_writer, can_ask)

    def _class(
        self,
        name: str,
        base: str,
        text: str,
        place: Place,
        settings: dict[str, str],
        methods: Methods,
    ) -> str:
        lines = [f"class {name}({base}):", *(INDENT + line for line in docstring(text, 1)), ""]
        for key, value in {"source": self._source(place), **settings}.items():
            lines += wrapped(around(f"{key} = ", value), 1)
        for signature, method in methods:
            method.function.body.drop_unused()
            lines += ["", f"{INDENT}def {signature}:", *method.function.body.lines(2)]
        self._definitions.append(lines)
        return f"{name}()"

    def _doing(self, name: str, steps: Steps) -> Methods:
        method = self._method(True)
        method.steps(steps, {})
        return [(f"{name}(self, ctx: Context) -> None", method)] if steps else []

    def _setup(self, steps: Steps) -> str:
        place, name = steps[0].line.source.place, self._new_name("Set", "Up")
        return self._class(name, "Step", said(steps), place, {}, self._doing("resolve", steps))

    def _asking(
        self, signature: str, write: Callable[[Method, Named], str], answers: bool
    ) -> Methods:
        method, named = self._method(), {}
        if answers:
            named[IT] = method.function.assign("played", "cards", "ctx.card_list(ctx.event.target)")
        method.function.say(around("return ", write(method, named)))
        return [(signature, method)]

    def _who(self, phase: Phase, answers: bool) -> Methods:
        """Whether it takes place, and who is in it."""

        def ready(method: Method, named: Named) -> str:
            return all_of([method.condition(step, named) for step in phase.only_if])

        def players(method: Method, named: Named) -> str:
            assert phase.who
            seats = method.seats(phase.who, named)
            first = method.seats(phase.first, named) if phase.first else None
            return call("ctx.starting_with", first, seats) if first else seats

        test = "matches" if answers else "ready"
        methods = (
            self._asking(f"{test}(self, ctx: Query) -> bool", ready, answers)
            if phase.only_if
            else []
        )
        if phase.who:
            methods += self._asking("players(self, ctx: Query) -> list[int]", players, answers)
        return methods

    def _phase(self, phase: Phase) -> str:
        settings = {"name": literal(phase.name)}
        if phase.moves:
            settings["moves"] = tupled(list(map(self._move, phase.moves)))
        if phase.order != "in turn":
            settings["order"] = literal(phase.order)
        if phase.must:
            settings["must"] = "True"
        methods = self._who(phase, False) + self._doing("resolve", phase.opening)
        if limit := phase.limit:
            methods += self._asking(
                "limit(self, ctx: Query) -> int", lambda m, _: m.value(limit, {}), False
            )
        if until := phase.until:
            methods += self._asking(
                "is_over(self, ctx: Query) -> bool", lambda m, _: m.condition(until, {}), False
            )
        methods += self._doing("finish", phase.closing)
        text = said(phase.opening + phase.closing) or f"{phase.name}."
        return self._class(
            self._new_name(phase.name, "Phase"), "Phase", text, phase.place, settings, methods
        )

    def _answers(self, window: Phase) -> str:
        settings = {"event": '"play"', "moves": tupled(list(map(self._move, window.moves)))}
        if window.asks_all:
            settings["asks_all"] = "True"
        name, text = self._new_name(window.name, "Answers"), said(window.only_if) or "Answers."
        return self._class(name, "Answers", text, window.place, settings, self._who(window, True))

    def _move(self, move: Move, pays: bool = False) -> str:
        settings = {"name": literal(move.name)}
        if (word := "".join(phrase(move.name)[:1])) in self._spoken_of:
            settings["word"] = literal(word)
        if move.is_last_resort:
            settings["is_last_resort"] = "True"
        if move.per_turn is not None:
            settings["per_turn"] = str(move.per_turn)
        options = self._method()
        options.trial(move.steps, move.opening, {}, "yield {}", "move")
        methods = [("options(self, ctx: Query) -> Iterator[tuple[object, ...]]", options)]
        for name in ("gives", "resolve") if pays else ("resolve",):
            method, parameters = self._method(name == "resolve"), ""
            for choice in move.opening.picks:
                method.give(choice, pick := method.function.names.new("pick"))
                parameters += f", {pick}: {_PICK_TYPES[type(choice)]}"
            if name == "gives":
                method.gains(move.steps)
                methods.append(
                    (f"gives(self, ctx: Query{parameters}) -> list[dict[str, int]]", method)
                )
            else:
                # What a way to pay gains goes to the cost, and never reaches a track.
                method.steps(
                    move.steps, {}, (lambda e: is_gain(e) or bool(use_in(e))) if pays else None
                )
                methods.append((f"resolve(self, ctx: Context{parameters}) -> None", method))
        name = self._new_name(move.name, "Move")
        return self._class(
            name, "WayToPay" if pays else "Action", said(move.steps), move.place, settings, methods
        )

    def _verb(self, verb: Verb, name: str) -> None:
        settings = {"name": literal(verb_of(verb.header))}
        roles = [role for _, role in verb.parameters]
        if "card" in roles:
            settings["one_by_one"] = str(roles.index("card"))
        methods: Methods = []
        tested: list[str] = []
        tests: dict[str, Purpose] = {"ready": "verb"}
        if not {"card", "cards"} & set(roles):
            # One that is given no cards is a cost by what its first step gives up.
            tests["in_full"] = "cost"
        for test, purpose in tests.items():
            method = self._method()
            named, parameters = self._parameters(verb, method)
            method.trial(verb.steps, verb.opening, named, "return True", purpose)
            body = method.function.body
            if body.items[-1] != "return True":
                body.end_as_test()
                if (lines := list(body.lines(2))) != tested:
                    methods.append((f"{test}(self, ctx: Query{parameters}) -> bool", method))
                tested = lines
        method = self._method(True)
        named, parameters = self._parameters(verb, method)
        method.steps(verb.steps, named)
        methods.append((f"resolve(self, ctx: Context{parameters}) -> None", method))
        self._class(
            name, "Verb", f"{verb.header}: {said(verb.steps)}", verb.place, settings, methods
        )

    def _parameters(self, verb: Verb, method: Method) -> tuple[Named, str]:
        named = {}
        for word, role in verb.parameters:
            kind = {"card": "cards", "cards": "cards", "player": "seats"}.get(role, "number")
            named[word] = method.parameter(variable_name(word), kind)
        parameters = "".join(f", {each.name}: {_TYPES[each.kind]}" for each in named.values())
        for pronoun, kind in ((IT, "cards"), (THEY, "seats")):
            if len(own := [each for each in named.values() if each.kind == kind]) == 1:
                named[pronoun] = own[0]
        return named, parameters

    def _ending(self, ending: HouseRule) -> str:
        step, methods = ending.step, Methods()
        match step.effects:
            case (n.If(condition, _, ()),) if step.kind == "do":
                ready = self._method()
                ready.function.answer([ready.writer(step, {}).condition(condition)])
                methods.append(("ready(self, ctx: Query) -> bool", ready))
        settings = {"each_player": "True"} if ending.each_player else {}
        methods += self._doing("resolve", (step,))
        name, place = self._new_name("Game", "Ending"), step.line.source.place
        return self._class(name, "Ending", said((step,)), place, settings, methods)

    def _score(self, amount: Step) -> Method:
        method = self._method()
        method.function.say(around("return ", method.value(amount, {})))
        return method

    def _measure(self, method: Method) -> str:
        name = self._new_name("measure", "").lower()
        self._definitions.append(
            [f"def {name}(ctx: Query) -> int:", *method.function.body.lines(1)]
        )
        return name
