"""Draws the pictures of cards in the docs, by running `cardc print`.

Run `python docs/images/make.py` with the `test` extra installed.
"""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import pypdfium2
from PIL import Image, ImageDraw

HERE = Path(__file__).resolve().parent
CARDS = HERE.parents[1] / "cards"
CHEESE = CARDS / "cheese"
MOST_BYTES = 200_000
GAP = 14

NO_THEME = {
    "plain/game.toml": """
name = "Skirmish"
set = "No Theme"
points = {name = "life", start = 20}
stats = {cost = {}, attack = {}, health = {}}
types.creature = {stats = ["cost", "attack", "health"], stays = true}
""",
    "plain/plain.cards": """
creature "Hill Sentry"
  cost: 3
  attack: 2
  health: 4
  when this is played, gain 2 life
  flavor: Nothing to report, at length.
""",
}


_LONG = (
    "Each player reveals their hand and puts one card from it beside the mill. Take one of those "
    "cards, then pay {coin} for each of the others or give it back. If you gave none back, turn "
    "the wheel: every building that you own makes 1 more {leaf} until your next turn."
)
LAYOUTS = ("standard", "full art", "text only", "landscape", "playing card")
LAID_OUT = {
    "looks/game.toml": """
prototype = true
set = "Layouts"
stats = {cost = {holds = "anything"}}
types.building = {optional_stats = ["cost"], stays = true}
[theme]
places.badges = ["Wood", "Stone"]
""",
    "looks/looks.csv": f"""Name,Type,Cost,Wood,Stone,Rank,Suit,Text
Old Well,building,2,1,,7,hearts,Gain 1 {{drop}}.
Water Mill,building,X,3,2,K,spades,"{_LONG}"
Toll Gate,building,{{coin}}{{coin}},,,,,**Once a turn:** pay :heart:.<br>Take *any* card.
Gem Cutter,building,[gem],,,,,Turn 2 {{coin}} into {{gem}}.\\n<i>Score 2 * 3 if x < 4.</i>
Bad Omen,building,,,,,,{{skull}}""",
}


def draw_layouts(scratch: Path) -> None:
    source = scratch / "looks"
    marked = faces(scratch, source, ["Toll Gate", "Gem Cutter", "Bad Omen"])
    save("markup", [cut_out(path, 220) for path in marked])
    for layout in LAYOUTS:
        places = {
            "standard": 'places.strip = ["Wood", "Stone"]',
            "playing card": 'places.top_left = ["Rank", "Suit"]',
        }.get(layout, 'places.badges = ["Wood", "Stone"]')
        game = LAID_OUT["looks/game.toml"].partition("places")[0]
        (source / "game.toml").write_text(f'{game}layout = "{layout}"\n{places}\n')
        paths = faces(scratch, source, ["Old Well", "Water Mill"])
        width = 265 if layout == "landscape" else 190
        save(f"layout-{layout.replace(' ', '-')}", [cut_out(path, width) for path in paths])


def printed(scratch: Path, source: Path, *options: str) -> Path:
    """The folder of a new print."""
    output = Path(mkdtemp(dir=scratch))
    command = [sys.executable, "-m", "cardc.compiler.cli", "print", source, "-o", output]
    subprocess.run([*command, "--strict", *options], check=True, stdout=subprocess.DEVNULL)
    return output / source.name


def pictures(scratch: Path, source: Path, names: list[str], *options: str) -> dict[str, Path]:
    """The PNG files of some cards and their back, by their names in lower case."""
    chosen = [word for name in names for word in ("--card", name)]
    folder = printed(scratch, source, "--format", "png", *chosen, *options)
    return {path.stem.lower().replace("-", " "): path for path in folder.glob("png/*.png")}


def faces(scratch: Path, source: Path, names: list[str], *options: str) -> list[Path]:
    found = pictures(scratch, source, names, *options)
    return [found[name.lower()] for name in names]


def scaled(image: Image.Image, width: int) -> Image.Image:
    size = width, round(image.height * width / image.width)
    return image.convert("RGBA").resize(size, Image.Resampling.LANCZOS)


def cut_out(path: Path, width: int) -> Image.Image:
    """A card with its corners rounded."""
    card = Image.open(path).convert("RGBA")
    mask = Image.new("L", card.size)
    box, radius = (0, 0, card.width - 1, card.height - 1), card.width // 21
    ImageDraw.Draw(mask).rounded_rectangle(box, radius, fill=255)
    ImageDraw.Draw(card).rounded_rectangle(box, radius, outline="#808080", width=2)
    card.putalpha(mask)
    return scaled(card, width)


def page(pdf: pypdfium2.PdfDocument, index: int, width: int) -> Image.Image:
    sheet = scaled(pdf[index].render(scale=2).to_pil(), width)
    ImageDraw.Draw(sheet).rectangle((0, 0, sheet.width - 1, sheet.height - 1), outline="#808080")
    return sheet


def save(name: str, images: list[Image.Image]) -> None:
    """Side by side, in 255 colours and one that is clear."""
    width = sum(image.width + GAP for image in images) - GAP
    row, left = Image.new("RGBA", (width, max(image.height for image in images))), 0
    for image in images:
        row.paste(image, (left, 0))
        left += image.width + GAP
    small = row.convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    small.putpalette([*(small.getpalette() or [])[: 255 * 3], *[0] * 768][:768])
    small.paste(255, mask=row.getchannel("A").point(lambda alpha: 255 * (alpha < 128)))
    path = HERE / f"{name}.png"
    small.save(path, optimize=True, transparency=255)
    if path.stat().st_size > MOST_BYTES:
        sys.exit(f"{path.name} is over {MOST_BYTES:,} bytes")


def write_games(scratch: Path) -> None:
    """A game with no theme, and the one that standard-turn.md makes."""
    manual = (HERE.parent / "standard-turn.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```\w+\n# (pond/\S+)\n(.*?)^```", manual, re.M | re.S)
    for name, text in [*NO_THEME.items(), *LAID_OUT.items(), *blocks]:
        (scratch / name).parent.mkdir(exist_ok=True)
        with (scratch / name).open("a", encoding="utf-8") as file:
            file.write(text + "\n")


def main(scratch: Path) -> None:
    write_games(scratch)
    draw_layouts(scratch)
    shown = {
        CHEESE: ["Camembear", "Stinking Bishop", "Black Cheese", "Cheese Dreams"],
        CARDS / "gone": ["The Babysitter", "Static Annie", "The Lighthouse", "Double Dare"],
        CARDS / "fight": ["Angry Toaster", "Pile Driver", "Hamster Farm", "Moon on a String"],
        CARDS / "dvorak": ["Margin Gremlin", "Quorum", "Swivel Chair", "Brainstorm"],
        CARDS / "deck-builder": ["Banker's Draft", "Lock Keeper", "Cider Cask", "Signal Hut"],
        CARDS / "party": ["Red 1 O'Clock", "Blue 3 O'Clock", "Green About Turn", "Inspector"],
        CARDS / "duel": ["Ember Well", "Quarry Giant", "Eel Mystic", "Flick of Flame"],
        CARDS / "co-op": ["Boathook", "Wind Pump", "Brine Hag", "Slack Water"],
        scratch / "pond": ["Bullfrog", "Old Toad", "Emperor Dragonfly", "Coat of Mud"],
    }
    cards = {source.name: faces(scratch, source, names) for source, names in shown.items()}
    for game, paths in cards.items():
        save(game, [cut_out(path, 220) for path in paths])
    save("card", [cut_out(cards["cheese"][1], 330)])

    themes = [cards[game][0] for game in ("cheese", "gone", "fight", "dvorak")]
    themes += faces(scratch, scratch / "plain", ["Hill Sentry"])
    save("themes", [cut_out(path, 190) for path in themes])

    aids = pictures(scratch, CHEESE, ["Brie"], "--aids")
    extras = [aids[name] for name in ("back", "how to play", "cheesy points")]
    low_ink = faces(scratch, CHEESE, ["Brie"], "--low-ink")
    save("aids", [cut_out(path, 220) for path in extras + low_ink])

    chosen = [word for name in [*shown[CHEESE], "Brie"] for word in ("--card", name)]
    folder = printed(scratch, CHEESE, *chosen, "--duplex", "long", "--bleed", "1.5")
    pdf = pypdfium2.PdfDocument(folder / "selected.pdf")
    save("sheets", [page(pdf, index, 380) for index in (len(pdf) - 2, len(pdf) - 1)])
    pdf.close()

    [shop] = faces(scratch, CHEESE, ["Brie"], "--shop", "gamecrafter")
    [plain] = faces(scratch, CHEESE, ["Brie"])
    save("shop", [scaled(Image.open(path), Image.open(path).width // 3) for path in (plain, shop)])

    folder = printed(scratch, CHEESE, "--format", "tts", "--deck", "soft-power")
    save("tabletop", [scaled(Image.open(next(folder.glob("tts/soft-power-1-*.png"))), 640)])


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        main(Path(name))
