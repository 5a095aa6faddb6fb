"""The pictures of the cards at the table, which need not be the gallery's: a token has one too."""

from collections.abc import Callable

from cardc.compiler.model import Card, CardSet
from cardc.compiler.tools.studio.problems import Json, file_key
from cardc.compiler.tools.studio.snapshot import face_of


class Portraits:
    def __init__(self, looks: Callable[[], int]) -> None:
        """`looks` changes whenever every picture may have."""
        self._looks = looks
        #: By the names of their pictures.
        self.pictured: dict[str, tuple[Card, CardSet]] = {}
        #: A card that has left the set may be in the game still.
        self._latest: dict[str, Json] = {}

    def of(self, card_set: CardSet) -> Callable[[str], Json]:
        cards = {card.name: card for card in card_set.base_cards + card_set.cards}
        own, fresh = {card.name for card in card_set.cards}, set[str]()

        def portrait(name: str) -> Json:
            if name in cards and name not in fresh:
                card, file = cards[name], file_key(cards[name].place.file, card_set.folder)
                picture = f"table-{face_of(card, card_set).digest}-{self._looks()}"
                older = self._latest.get(name, {}).get("picture")
                self.pictured[picture] = card, card_set
                if older and older != picture:
                    del self.pictured[older]
                address = {"file": file, "name": name, "twin": 0} if name in own else None
                self._latest[name] = {"picture": picture, "address": address}
                fresh.add(name)
            return self._latest.get(name, {}) | {"name": name}

        return portrait
