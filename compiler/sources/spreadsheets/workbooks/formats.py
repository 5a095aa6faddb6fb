"""A number or a date as its XLSX format shows it: `50%`, `$5`, `+1` or `2-4`."""

import datetime
import re
from fractions import Fraction

#: The formats that a file names by number only. Excel shows a typed `2-4` in format 16.
BUILT_IN = {
    **{"1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"},
    **{"5": "$#,##0", "6": "$#,##0", "7": "$#,##0.00", "8": "$#,##0.00"},
    **{"12": "# ?/?", "13": "# ??/??", "15": "d-mmm-yy", "16": "d-mmm", "17": "mmm-yy"},
    **{"20": "h:mm", "21": "h:mm:ss"},
}
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^]-]*)[^]]*\]|\[[^]]*\]|[_*].'
    r"|(?P<code>[#0?][#0?,./ ]*(?<=[#0?])|General|y+|m+|d+|h+|s+)|(?P<plain>.)",
    re.IGNORECASE,
)
_LONGEST_FORMAT = 255


def formatted(value: object, code: str) -> str:
    """Empty for a format that says nothing, or more than is understood here."""
    if (
        not code
        or isinstance(value, bool)
        or re.search(r"\[[<>=]|E[-+]|AM/PM|@", code.split(";")[0])
    ):
        return ""
    sections, sign = code[:_LONGEST_FORMAT].split(";"), ""
    section = sections[0]
    if isinstance(value, int | float):
        if value < 0:
            section, sign = (sections[1], "") if sections[1:] else (section, "-")
        elif value == 0 and sections[2:]:
            section = sections[2]
    elif not isinstance(value, datetime.date | datetime.time):
        return ""
    tokens = list(_TOKEN.finditer(section))
    if sum(token["code"] is not None for token in tokens) > 1 and isinstance(value, int | float):
        return ""
    scale = 100 if any(token["plain"] == "%" for token in tokens) else 1
    parts = [sign]
    for token in tokens:
        if not token["code"]:
            parts.append(token[token.lastgroup] if token.lastgroup else "")
        elif isinstance(value, int | float):
            parts.append(_number(abs(value) * scale, token["code"]))
        else:
            is_minutes = ":" in section[max(0, token.start() - 1) : token.end() + 1]
            parts.append(_date_part(value, token["code"].lower(), is_minutes))
    return "".join(parts).strip()


def _number(value: float, code: str) -> str:
    if code[0] not in "#0?" or not value < 1e15:
        return f"{value:.10g}"
    if "/" in code:
        whole, rest = divmod(Fraction(value).limit_denominator(99), 1)
        return " ".join(str(part) for part in (whole, rest) if part) or "0"
    digits, _, decimals = code.partition(".")
    # Spreadsheets round a half up, where Python rounds it to even.
    text = f"{value * (1 + 1e-14):{',' if ',' in digits else ''}.{len(decimals)}f}"
    before, _, after = text.partition(".")
    after = after.rstrip("0").ljust(decimals.count("0"), "0")
    return before.zfill(digits.count("0")) + (f".{after}" if after else "")


def _date_part(value: datetime.date | datetime.time, code: str, is_minutes: bool) -> str:
    named = {"mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "yy": "%y", "yyyy": "%Y"}
    numbered = {"d": "%d", "m": "%M" if is_minutes else "%m", "h": "%H", "s": "%S"}
    text = value.strftime(named.get(code) or numbered.get(code[0], ""))
    return text.removeprefix("0") if len(code) == 1 else text
