"""A print run: the chosen cards of a set, written as files for a printer, a shop or a screen."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple

from cardc.compiler.diagnostics import Diagnostic, InputError, Place
from cardc.compiler.diagnostics.limits import MAX_CARDS
from cardc.compiler.emit.sheets.aids import aids
from cardc.compiler.emit.sheets.describing import Describer
from cardc.compiler.emit.sheets.faces import Face
from cardc.compiler.emit.sheets.images import PRINT_DPI, file_stems, images
from cardc.compiler.emit.sheets.imposition import Sheet
from cardc.compiler.emit.sheets.ledger import LEDGER_FILE, Ledger
from cardc.compiler.emit.sheets.painter import Finish, Painter
from cardc.compiler.emit.sheets.pdf import sheets_pdf
from cardc.compiler.emit.sheets.proofs import Progress
from cardc.compiler.emit.sheets.selection import find_deck, select
from cardc.compiler.emit.sheets.staging import Staging
from cardc.compiler.emit.sheets.typesetter import Drawing
from cardc.compiler.games.model import STANDARD
from cardc.compiler.model import CardSet, Deck

Kind = Literal["pdf", "png", "svg", "tts"]

#: The names of files that are not a deck's or a card's.
_OWN_PDFS = ("cards", "changed", "selected", "calibration", "proof")
_BACK = "back"


class Order(NamedTuple):
    kind: Kind = "pdf"
    deck: str | None = None
    names: tuple[str, ...] = ()
    changed: bool = False
    aids: bool = False
    finish: Finish = Finish()
    sheet: Sheet = Sheet()
    #: Where Tabletop Simulator's pictures will be put online.
    url: str | None = None
    strict: bool = False


class Printed(NamedTuple):
    #: The file or folder that was written, or None if nothing was.
    path: Path | None
    cards: int
    diagnostics: list[Diagnostic]


class _Item(NamedTuple):
    face: Face
    copies: int
    #: Where its picture goes, if it gets a file of its own.
    file: str
    drawing: Drawing | None = None


def print_set(card_set: CardSet, order: Order, folder: Path, progress: Progress) -> Printed:
    """Writes into `folder`, unless there is an error, or a warning in a strict order."""
    if folder.resolve() == card_set.folder.resolve():
        message = f"printing into {folder} could overwrite the set's own pictures"
        raise InputError(Diagnostic("bad-output", message, Place(""), hint="choose another -o"))
    return _Run(card_set, order, folder, progress).run()


class _Run:
    def __init__(self, card_set: CardSet, order: Order, folder: Path, progress: Progress) -> None:
        self.card_set, self.order, self.folder, self.progress = card_set, order, folder, progress
        self.painter = Painter(card_set, order.finish)
        self.deck: Deck | None = find_deck(card_set, order.deck) if order.deck else None
        self.has_files = order.kind in ("png", "svg")
        # A paper card that was printed with other margins or less ink is still the same card.
        finish = order.finish if self.has_files else self.painter.size
        self.ledger = Ledger(folder, order.kind, self.painter, finish)

    def run(self) -> Printed:
        painter, earlier = self.painter, self.ledger.files()
        items = self.items()
        if not items:
            return Printed(None, 0, painter.diagnostics)
        count = len(items) if self.has_files else sum(item.copies for item in items)
        if count > 2 * MAX_CARDS:
            message = f"that would be {count:,} cards, and one run prints {2 * MAX_CARDS:,} at most"
            hint = "check the cards' copies, or print a --deck"
            raise InputError(Diagnostic("too-many-cards", message, Place(""), hint=hint))
        with Staging(self.folder) as staging:
            for name, data in self.files(items):
                path = staging.add(name, data)
            if painter.failed or (self.order.strict and painter.diagnostics):
                return Printed(None, count, painter.diagnostics)
            staging.add(LEDGER_FILE, self.ledger.data())
            staging.commit()
        if self.has_files:
            self.remove(earlier - self.ledger.files())
        return Printed(path.parent if self.has_files else path, count, painter.diagnostics)

    def items(self) -> list[_Item]:
        card_set, order, painter = self.card_set, self.order, self.painter
        describer = Describer(card_set, painter.theme, painter.report)
        helps = aids(painter, self.deck.format if self.deck else STANDARD) if order.aids else []
        # Files are named among all the cards, so that no choice of cards changes a name.
        names = [card.name for card in (*card_set.cards, *card_set.base_cards)]
        paths = self.paths([*names, *(aid.face.name for aid in helps)])
        files = dict(zip(names, paths, strict=False))
        self.ledger.keep_only(set(names))
        items = []
        for card, copies in select(card_set, self.deck, order.names):
            face, file = describer.face(card), files[card.name]
            wanted = self.still_wanted(face, copies, file) if order.changed else copies
            self.ledger.record(face, copies, file)
            if wanted > 0:
                items.append(_Item(face, wanted, file))
        for aid, file in zip(helps, paths[len(names) :], strict=True):
            items.append(_Item(aid.face, aid.copies, file, aid.drawing))
        return items

    def paths(self, names: list[str]) -> list[str]:
        if not self.has_files:
            return [""] * len(names)
        kind = self.order.kind
        return [f"{kind}/{stem}.{kind}" for stem in file_stems(names, taken=[_BACK])]

    def still_wanted(self, face: Face, copies: int, file: str) -> int:
        printed = self.ledger.copies(face)
        if not self.has_files:
            return copies - printed
        current = printed and self.ledger.file(face.name) == file and (self.folder / file).exists()
        return 0 if current else 1

    def fronts(self, items: list[_Item]) -> Iterator[Drawing]:
        for done, item in enumerate(items):
            self.progress(done, len(items))
            yield item.drawing or self.painter.front(item.face)

    def files(self, items: list[_Item]) -> Iterator[tuple[str, bytes]]:
        order, painter, fronts = self.order, self.painter, self.fronts(items)
        match order.kind:
            case "pdf":
                repeated = ([d] * item.copies for item, d in zip(items, fronts, strict=True))
                pdf = sheets_pdf(painter, chain.from_iterable(repeated), order.sheet)
                yield f"{self.stem()}.pdf", pdf
            case "png" | "svg":
                names = [*(item.file for item in items), f"{order.kind}/{_BACK}.{order.kind}"]
                pictures = images(painter, chain(fronts, [painter.back()]), order.kind, PRINT_DPI)
                yield from zip(names, pictures, strict=True)
            case "tts":
                from cardc.compiler.emit.sheets.tabletop import tabletop_files

                here = "file:///" + (self.folder / "tts").resolve().as_posix().lstrip("/")
                address = (order.url or here).rstrip("/") + "/"
                cards = [(item.face, item.copies) for item in items]
                for name, data in tabletop_files(painter, cards, fronts, self.stem(), address):
                    yield f"tts/{name}", data

    def stem(self) -> str:
        if self.order.changed:
            return "changed"
        if self.order.names:
            return "selected"
        if self.deck is None:
            return "cards"
        decks = self.card_set.decks
        return file_stems([deck.name for deck in decks], _OWN_PDFS)[decks.index(self.deck)]

    def remove(self, stale: set[str]) -> None:
        """The pictures that an earlier run wrote for cards that are gone, lest a shop get them."""
        current = {file.casefold(): self.folder / file for file in self.ledger.files()}
        for path in (self.folder / self.order.kind).iterdir():
            name = f"{self.order.kind}/{path.name}"
            # Where case is ignored, a card renamed from "brie" to "Brie" keeps its file.
            twin = current.get(name.casefold())
            if name in stale and not (twin and twin.exists() and twin.samefile(path)):
                path.unlink()
