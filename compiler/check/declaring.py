"""What a word that the game lacks seems to be, going by its neighbours, and how to declare it."""

import re

from cardc.compiler.sources.spans import quoted

_OBJECT = r"(an?|another|target|all|each|every|it|them|this|that|the|your|up to|two|three)\b"
_CLAUSE_START = r"(^|[.,:;]|\b(and|then|may|or))\s*$"


def declaration(before: str, word: str, after: str) -> tuple[str, str] | None:
    """The kind of thing that `word` would be here, and a hint that declares it."""
    before, after, plain = before.casefold(), after.casefold(), word.casefold()
    opens = re.search(_CLAUSE_START, before)
    if opens and re.match(r"\s*:(?!\s*\(?\d+\)?\.?$)", after):
        return "label", (
            f"if it is short for a trigger, say which: term {quoted(word + ':')}\n"
            "  when this is played,\n"
            f"if a player uses it as a move, add [labels.{plain}] to game.toml"
        )
    if re.search(r"(\d|\bx)\)?\s*$", before) and not re.search(r"\d/\d+\s*$", before):
        return "number", f"if players keep a count of it, add [tracks.{plain}] to game.toml"
    if opens and re.match(rf"\s+{_OBJECT}", after):
        return "verb", (
            f'say what it does, under: verb "{plain} CARD"\n'
            f'or, if it only marks a card, add [states.NAME] with verb = "{plain}" to game.toml'
        )
    if plain.endswith(("ed", "en")) and re.search(
        rf"(\b(is|are|not|becomes?|while|{_OBJECT}|enemy|friendly)|'s)\s*$", before
    ):
        return "state", f"declare it in game.toml like this: [states.{plain}]"
    if opens and (rest := re.match(r":?\s*(\(?\+?\d+\)?)?\s*([.,(]|$)", after)):
        header = word + " N" * bool(rest[1])
        return "keyword", f"say what it does, under: keyword {quoted(header)}"
    if word.istitle() and re.search(r"\b(gains?|has|have|with|loses?)\s*$", before):
        return "keyword", f"say what it does, under: keyword {quoted(word)}"
    return None
