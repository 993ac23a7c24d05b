"""A workbook's values as the text that a spreadsheet shows for them."""

import datetime
import re
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")  # how a workbook stores a control character
_LITERAL = (
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].'
)
_NUMBER = re.compile(
    rf"{_LITERAL}|(?P<code>General|@|[#0?][#0?,. ]*/[?\d]+|[#0?][#0?,.]*(?:E\+0+)?)"
)
_DATE = re.compile(rf"{_LITERAL}|(?P<code>(?i:AM/PM|y+|m+|d+|h+|s+))")
_DATE_CODES = {
    "yy": "%y", "yyyy": "%Y", "m": "%m", "mm": "%m", "mmm": "%b", "mmmm": "%B", "d": "%d",
    "dd": "%d", "ddd": "%a", "dddd": "%A", "h": "%H", "hh": "%H", "s": "%S", "ss": "%S",
    "am/pm": "%p",
}  # fmt: skip
_LOCAL_DATES = {"mm-dd-yy": "yyyy-mm-dd"}  # the built-in format that each country shows its way


def shown(value: object, number_format: str) -> str:
    match value:
        case str():
            return _ESCAPE.sub(_unescaped, value)
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, number_format)
        case datetime.date() | datetime.time():
            return _date(value, _LOCAL_DATES.get(number_format, number_format).split(";")[0])
    return "" if value is None else str(value)


def _unescaped(found: re.Match[str]) -> str:
    return " " if int(found[1], 16) < ord(" ") else found[0]


def _literal(found: re.Match[str]) -> str:
    return found["quoted"] or found["escaped"] or found["currency"] or ""


def _number(value: float, number_format: str) -> str:
    positive, *negative = number_format.split(";")
    has_own_sign = value < 0 and negative and negative[0] != "@"
    pattern = negative[0] if has_own_sign else positive
    size = Decimal(f"{abs(value):.15g}") * (100 if "%" in _NUMBER.sub("", pattern) else 1)
    if sum(bool(found["code"]) for found in _NUMBER.finditer(pattern)) != 1:
        return f"{value:.15g}"
    text = _NUMBER.sub(lambda f: _digits(size, f["code"]) if f["code"] else _literal(f), pattern)
    return f"-{text}" if value < 0 and not has_own_sign else text


def _digits(size: Decimal, code: str) -> str:
    if code in ("General", "@"):
        return f"{float(size):.15g}"
    if "/" in code:
        under = code.rpartition("/")[2]
        fraction = Fraction(size).limit_denominator(int(under.replace("?", "9")) or 1)
        whole = int(fraction) if " " in code else 0
        return " ".join(str(part) for part in (whole, fraction - whole) if part) or "0"
    before, _, after = code.partition("E")[0].partition(".")
    if "E" in code:
        return f"{float(size):.{len(after)}E}"
    rounded = size.scaleb(len(after)).to_integral_value(ROUND_HALF_UP).scaleb(-len(after))
    units, _, decimals = f"{rounded:{',' * (',' in before)}.{len(after)}f}".partition(".")
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return units.zfill(before.count("0")) + f".{decimals}" * bool(decimals)


def _date(value: datetime.date | datetime.time, pattern: str) -> str:
    def part(found: re.Match[str]) -> str:
        if not found["code"]:
            return _literal(found)
        code = found["code"].lower()
        directive = _DATE_CODES.get(code, "%Y" if "y" in code else "%b")
        if code[0] == "m" and ":" in pattern[max(0, found.start() - 1) : found.end() + 1]:
            directive = "%M"
        elif code[0] == "h" and "AM/PM" in pattern.upper():
            directive = "%I"
        text = value.strftime(directive)
        return text.removeprefix("0") if len(code) == 1 else text

    return (
        _DATE.sub(part, pattern) if _DATE.search(pattern) and pattern != "General" else str(value)
    )
