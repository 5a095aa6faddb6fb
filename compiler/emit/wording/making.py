"""The words for cards that an effect makes."""

from cardc.compiler.emit.wording.nouns import indefinite, quoted, spaced
from cardc.compiler.emit.wording.rows import Clause, Rows
from cardc.grammar import nodes as n
from cardc.grammar.dialect import Spelling
from cardc.grammar.tree.shapes import ONE, own


class Making(Rows):
    def keyword(self, use: n.KeywordUse) -> str:
        return spaced(use.name, self.amount(use.amount) if use.amount else "")

    def create(self, made: n.Create) -> Clause:
        if made.zone == "field":
            verb = "summon" if _is_from_the_set(made) else "create"
            other = f"for {self.player(made.whose)}" if made.whose else ""
            return Clause(made.who, spaced(verb, self._new_card(made), other))
        card = self._new_card(made, as_token=False)
        pile = self.pile(made.whose or own(made.who), (made.zone,))
        words = f"shuffle {card} into" if made.zone == "deck" else f"add {card} to"
        return Clause(made.who, f"{words} {pile}")

    def transform(self, effect: n.Transform) -> Clause:
        into = self._new_card(effect.into, as_token=False)
        return Clause(None, f"transform {self.each(effect.cards)} into {into}")

    def _new_card(self, made: n.Create, as_token: bool = True) -> str:
        amount, model = made.amount, made.model
        if _is_from_the_set(made) and isinstance(model, n.Pick):
            return f"{self.pick(model, model.filter.but(zones=()))} from the set"
        if not isinstance(model, str) or not (as_token or made.stats):
            copies = "a copy" if amount == ONE else f"{self.amount(amount, 'many')} copies"
            return f"{copies} of {quoted(model) if isinstance(model, str) else self.subject(model)}"
        body = "/".join(str(value) for _, value in made.stats)
        stat = self.dialect.stats[made.stats[0][0]].singular if len(made.stats) == 1 else ""
        kind = self.dialect.types[made.type].singular if made.type else ""
        words = spaced(stat, body, model and quoted(model), kind)
        token = Spelling(f"{words} token", f"{words} tokens")
        if not made.stats:
            return self.measure(amount, token, True)
        counted = indefinite(token.singular) if amount == ONE else ""
        keywords = " and ".join(map(self.keyword, made.keywords))
        return spaced(
            counted or f"{self.spelled(amount)} {token.plural}", keywords and f"with {keywords}"
        )


def _is_from_the_set(made: n.Create) -> bool:
    return isinstance(made.model, n.Pick) and made.model.filter.zones == (n.THE_SET,)
