"""What designers call their columns and sheets, where no game says what those hold."""

import re
import unicodedata
from functools import lru_cache

#: Tried in this order, against a heading's plain words without "card".
_HEADINGS = {
    "art": r"(\w+ )?(art|artwork|image|img|picture|pic|illustration|graphic|bild|imagen|imagem)s?"
    r"( (file|filename|name|path|url|link|src))*|file ?name",
    "id": r"(\w+ )?(id|uid|uuid|guid)|#|no|nr|num|number|nummer|numero|index|idx|code"
    r"|(\w+ )?key|slug|row number|serial|(collector|set) (number|no|#)|version",
    "name": r"|s|names?|titles?|nom|nombre|nome|naam|namn|navn|nazwa|nazev|titel|titre|titulo"
    r"|titolo|kartenname|название|имя|名前|名称|名字|卡名|カード名|이름",
    "type": r"types?|type ?line|typ|tipo|kartentyp|тип|类型|類型|種類|タイプ",
    "copies": r"((number|no|num|nb|#) (of )?)?(item )?(copies|copy|qty|quantity|count)"
    r"( (in|per) deck)?"
    r"|(number|no|num|#) (of|in deck)|deck count|anzahl|cantidad|quantite|quantidade|quantita"
    r"|aantal|antal|количество|数量|枚数",
    "flavor": r"flavou?r ?(text)?|quote|snark|lore|fluff|citation",
    "artist": r"artist|illustrator|art credit",
    "rarity": r"rarity",
    "tags": r"tags?",
    "text": r"(text|effects?|rules?|abilit(y|ies)|(rules?|effect|ability|game|body|main|oracle)"
    r" ?text|texte|texto|testo|tekst|effekt|effet|efecto|efeito|effetto|текст|эффект|效果"
    r"|効果|テキスト|효과)( ?\d)?",
    "description": r"(description|desc|descr|body|wording|content|prompt|beschreibung|descripcion"
    r"|descricao|descrizione|opis|описание|描述|说明|説明)( ?\d)?",
    "notes": r"((design|designer|designer s|dev|playtest|balance|art|my|internal|editor) )?"
    r"(notes?|comments?|remarks?|to ?do|feedback|change ?log|changes|ideas?)( ?\d)?"
    r"|notizen|kommentar|commentaires?|notas|备注|備考|implemented|done",
    "sum": r"(est|estimated|sum|average|avg|ratio|percent|percentage|subtotal|totals?)( .*)?",
    "class": r"kind|category|class|deck|suit|faction|pile|group|kategorie|categorie|categoria",
    "stat": r"cost|price|mana|energy|level|lvl|tier|rank|value|points?|vp|power|attack|atk|damage"
    r"|dmg|strength|defen[cs]e|def|health|hp|life|toughness|speed|range|gold|colou?r|sub ?type"
    r"|keywords?|traits?|set|size|back|front|question|answer|action|amount|icon|element",
}
_PATTERNS = {holds: re.compile(pattern) for holds, pattern in _HEADINGS.items()}
#: Counts of copies, but only if the numbers under them look like that.
MAYBE_COPIES = re.compile(r"#|n|no|nr|nb|num|number|amount|amt|freq|frequency|x")
DISCARDED_SHEET = re.compile(
    r"(old|removed|cut|unused|scrapped|rejected|deleted|retired|deprecated|obsolete|archived?"
    r"|backup|template|scratch)( (s|ideas|version|stuff|list|\d+))*|copy of .*"
    r"|.* (old|backup|archive|unused|removed|deprecated)"
)
ASIDE_SHEET = re.compile(
    r"(.* )?(notes?|ideas|to ?do|stats|statistics|summary|totals?|counts|sums|economy|balance"
    r"|balancing|maths?|calc|calculations?|analysis|distribution|pivot|settings|config|read ?me"
    r"|change ?log|playtests?|lookups?|legend|glossary|rules|instructions|credits|"
    r"overview|brainstorm|validation)( .*)?"
)


def plain_words(heading: str) -> str:
    """`cardName`, `Card_Name:` and `Name (English)` all give `name`."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"(?<=\w) *[(\[].*", "", heading[:80]))
    text = re.sub("(?<=[a-z])[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))
    words = re.findall(r"#|[^\W_]+", unicodedata.normalize("NFC", text))
    return " ".join(filter(None, (word.removeprefix("card") for word in words)))


@lru_cache(4096)
def usual_meaning(heading: str) -> str | None:
    """What a column with this heading mostly holds: a key of `_HEADINGS`."""
    if len(heading) > 40 or not any(mark.isalpha() or mark == "#" for mark in heading):
        return None
    words = plain_words(heading)
    return next((holds for holds, pattern in _PATTERNS.items() if pattern.fullmatch(words)), None)
