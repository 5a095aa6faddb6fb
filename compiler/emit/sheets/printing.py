"""A print run: the chosen cards of a set, written as files for a printer, a shop or a screen."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Literal, NamedTuple

from cardc.compiler.diagnostics import Diagnostic, refusal
from cardc.compiler.diagnostics.limits import MAX_CARDS
from cardc.compiler.emit.sheets.drawing.painter import Finish, Painter
from cardc.compiler.emit.sheets.look.describing import Describer
from cardc.compiler.emit.sheets.look.faces import Face
from cardc.compiler.emit.sheets.output.aids import aids
from cardc.compiler.emit.sheets.output.images import PRINT_DPI, file_stems, images
from cardc.compiler.emit.sheets.output.imposition import Sheet, Sides
from cardc.compiler.emit.sheets.output.ledger import LEDGER_FILE, Ledger
from cardc.compiler.emit.sheets.output.pdf import sheets_pdf, shop_pdf
from cardc.compiler.emit.sheets.output.selection import find_deck, select
from cardc.compiler.emit.sheets.proofs import Progress
from cardc.compiler.emit.sheets.typesetter import Drawing, alone
from cardc.compiler.files.staging import Staging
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
    #: A PDF has one card on each page, and pictures are all upright.
    for_shop: bool = False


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
        raise refusal("bad-output", message, "choose another -o")
    return _Run(card_set, order, folder, progress).run()


class _Run:
    def __init__(self, card_set: CardSet, order: Order, folder: Path, progress: Progress) -> None:
        self.card_set, self.order, self.folder, self.progress = card_set, order, folder, progress
        self.painter = Painter(card_set, order.finish)
        self.deck: Deck | None = find_deck(card_set, order.deck) if order.deck else None
        self.has_files = order.kind in ("png", "svg")
        # A paper card that was printed with other margins or less ink is still the same card.
        finish = order.finish if self.has_files else self.painter.size
        kind = "shop" if order.kind == "pdf" and order.for_shop else order.kind
        self.ledger = Ledger(folder, kind, self.painter, finish)
        #: The files of an earlier print that this one makes useless.
        self.outdated: set[str] = set()

    def run(self) -> Printed:
        painter, earlier = self.painter, self.ledger.files()
        items = self.items()
        if not items:
            return Printed(None, 0, painter.diagnostics)
        count = len(items) if self.has_files else sum(item.copies for item in items)
        if count > 2 * MAX_CARDS:
            message = f"that would be {count:,} cards, and one run prints {2 * MAX_CARDS:,} at most"
            hint = "check the cards' copies, or print a --deck"
            raise refusal("too-many-cards", message, hint)
        with Staging(self.folder) as staging:
            for name, data in self.files(items):
                path = staging.add(name, data)
            if painter.failed or (self.order.strict and painter.diagnostics):
                return Printed(None, count, painter.diagnostics)
            staging.add(LEDGER_FILE, self.ledger.data())
            staging.commit()
        if self.order.kind != "pdf":
            self.remove(self.outdated | earlier - self.ledger.files())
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

    def sides(self, items: list[_Item], with_backs: bool = False) -> Iterator[Sides]:
        painter = self.painter
        for done, item in enumerate(items):
            self.progress(done, len(items))
            back = painter.back(item.face) if with_backs else None
            yield Sides(painter.size_of(item.face), item.drawing or painter.front(item.face), back)

    def files(self, items: list[_Item]) -> Iterator[tuple[str, bytes]]:
        order, painter = self.order, self.painter
        items = [items[index] for index in painter.by_size([item.face for item in items])]
        match order.kind:
            case "pdf":
                sides = self.sides(items, bool(order.sheet.duplex or order.sheet.fold))
                repeated = ([each] * item.copies for item, each in zip(items, sides, strict=True))
                cards = chain.from_iterable(repeated)
                if order.for_shop:
                    yield f"{self.stem()}-shop.pdf", shop_pdf(painter, cards)
                else:
                    yield f"{self.stem()}.pdf", sheets_pdf(painter, cards, order.sheet)
            case "png" | "svg":
                backs = self.backs(items)
                pages = (alone(s.front, s.turn * order.for_shop) for s in self.sides(items))
                pages_of_backs = (alone(painter.back(face)) for face in backs.values())
                pictures = images(painter, chain(pages, pages_of_backs), order.kind, PRINT_DPI)
                yield from zip([*(item.file for item in items), *backs], pictures, strict=True)
            case "tts":
                from cardc.compiler.emit.sheets.output.tabletop import pictures_of, tabletop_files

                folder, stem = self.folder / "tts", self.stem()
                self.outdated = {f"tts/{name}" for name in pictures_of(folder / f"{stem}.json")}
                here = "file:///" + folder.resolve().as_posix().lstrip("/")
                address = (order.url or here).rstrip("/") + "/"
                pairs = zip(items, self.sides(items), strict=True)
                faces = ((item.face, item.copies, sides) for item, sides in pairs)
                for name, data in tabletop_files(painter, faces, stem, address):
                    self.outdated.discard(f"tts/{name}")
                    yield f"tts/{name}", data

    def backs(self, items: list[_Item]) -> dict[str, Face]:
        """The file of each back, with a card that has it. The game's own comes last."""
        painter, kind = self.painter, self.order.kind
        usual, faces = painter.blank(""), dict[str, Face]()

        def name(face: Face) -> str:
            art, color, word = face.back
            size = painter.size_of(face)
            measures = f" {size.width:.0f}x{size.height:.0f}" * (size != painter.size)
            return (art.name.rpartition(".")[0] if art else word or color or _BACK) + measures

        for item in items:
            faces.setdefault(name(item.face), item.face)
        faces.pop(name(usual), None)
        files = (f"{kind}/backs/{stem}.{kind}" for stem in file_stems(faces))
        return dict(zip(files, faces.values(), strict=True)) | {f"{kind}/{_BACK}.{kind}": usual}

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
