"""Toolbox dictionaries, with the markers of the Multi-Dictionary Formatter (MDF)."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from unicodedata import digit

from corpus.fieldwork.sfm import Field, read_fields, records
from corpus.languages import LanguagePair, find_language
from corpus.recognition import bridge_likeness
from corpus.scripts import sample
from lexicon.fieldwork.headwords import Attachment, FieldDictionary, Form, Headword, Meaning

ENGLISH, NATIONAL, REGIONAL, HEADWORD = "\\ge", "\\gn", "\\gr", "\\lx"

# A letter for the kind of meaning, then MDF's letter for its language, or a code as FLEx writes it.
_MEANING = re.compile(r"(?P<kind>[gdr])(?:(?P<letter>[enrsfp])|[enr]?_(?P<code>\w+))")
_NO_MEANINGS = ("rf", "rs", "rp", "ds", "df", "dp")
_OWN_LETTERS = {"s": "es", "f": "fr", "p": "pt"}
_FORM = re.compile(r"(?P<kind>lx|se|lc|va|a)(?P<tier>_\w+)?")
_STYLE = re.compile(r"\|\w{1,3}\{([^{}]*)\}|(?<!\w)\|[bi]|\|r\b|\b(?:f[vensrl]|u[cbi]|sc):(?=\S)")
_NUMBERED = re.compile(r"(.*[^\d\s.])[\s.]?([1-9₁-₉¹²³])")
_OPEN_CLASS = re.compile(r"(?:n|v|adj|adv|s|sust)(?:\b|[it]\b|oun|erb|om)", re.IGNORECASE)
_PREFIX = re.compile(r"pr[eé]f|pfx|aff?i|procl", re.IGNORECASE)


class ToolboxDictionary(FieldDictionary):
    def usual_gloss_tier(self) -> str | None:
        """MDF keeps English in `\\ge`, but a dictionary with no English may use it for another."""
        tiers, bridge = self.gloss_tiers, self.languages.bridge
        if named := [tier for tier in tiers if _language_of(tier) == bridge.code]:
            return named[0]
        texts = defaultdict[str, list[str]](list)
        for word in sample(self.headwords):
            for meaning in (meaning for sense in word.senses for meaning in sense):
                texts[meaning.tier].append(meaning.text)

        def lead_over_english(tier: str) -> float:
            text = " ".join(texts[tier])
            return bridge_likeness(text, bridge) - bridge_likeness(text, find_language("en"))

        if bridge.code == "en":
            return None
        if others := [tier for tier in (NATIONAL, REGIONAL) if tier in tiers]:
            return max(others, key=lambda tier: round(lead_over_english(tier), 1))
        return ENGLISH if lead_over_english(ENGLISH) > 0 else None

    def usual_form_tiers(self) -> list[str]:
        tiers = self.form_tiers
        return [HEADWORD] if HEADWORD in tiers else [tiers.most_common(1)[0][0]]


def read_toolbox(path: Path, languages: LanguagePair, encoding: str) -> ToolboxDictionary:
    """A subentry is a headword of its own."""
    found = records(read_fields(path, encoding=encoding), "lx")
    words = [word for record in found for word in _headwords(record)]
    _drop_homonym_numbers(words)
    return ToolboxDictionary(path, languages, words)


def _headwords(record: list[Field]) -> Iterator[Headword]:
    word, part_of_speech = Headword(record[0].line, senses=[[]]), ""
    for line, marker, marked in record:
        text = " ".join(_STYLE.sub(r"\1", marked).replace("_", " ").split())
        if marker == "se" and text:
            yield _with_attachment(word, part_of_speech)
            word, part_of_speech = Headword(line, senses=[[]]), ""
        if marker in ("sn", "ps"):
            word.senses.append([])
            part_of_speech = part_of_speech or text * (marker == "ps")
        elif text and (form := _FORM.fullmatch(marker)):
            word.forms.append(_form(form["kind"], HEADWORD + (form["tier"] or ""), text))
        elif text and marker not in _NO_MEANINGS and (found := _MEANING.fullmatch(marker)):
            tier = f"\\g{found['letter'] or '_' + found['code']}"
            word.senses[-1].append(_meaning(found["kind"], tier, text))
    yield _with_attachment(word, part_of_speech)


def _form(marker: str, tier: str, text: str) -> Form:
    if marker in ("va", "a"):
        return Form("variant", tier, text)
    return Form("citation" if marker == "lc" else "lexeme", tier, text)


def _meaning(letter: str, tier: str, text: str) -> Meaning:
    if letter == "d":
        return Meaning("definition", tier, text)
    return Meaning("gloss" if letter == "g" else "reversal", tier, text)


def _with_attachment(word: Headword, part_of_speech: str) -> Headword:
    """A noun or a verb with a hyphen is a bound stem, as Swahili `-soma` is."""
    form = next((form.text for form in word.forms if form.kind == "lexeme"), "")
    before, after = form.startswith(("-", "=")), form.endswith(("-", "="))
    attachment: Attachment = "free"
    if before and not _OPEN_CLASS.match(part_of_speech):
        attachment = "inside" if after and "inf" in part_of_speech.lower() else "suffix"
    elif after and _PREFIX.search(part_of_speech):
        attachment = "prefix"
    word.attachment = attachment
    return word


def _drop_homonym_numbers(words: list[Headword]) -> None:
    """Homonyms are counted from 1, or from 2 after a bare form. Numbers for tones are not."""
    texts = {form.text for word in words for form in word.forms}
    numbered = {text: found for text in texts if (found := _NUMBERED.fullmatch(text))}
    numbers = {(found[1], digit(found[2])) for found in numbered.values()}
    counted = sum(n == 1 or (base, n - 1) in numbers or base in texts for base, n in numbers)
    inside = sum(any(map(str.isdigit, found[1])) for found in numbered.values())
    if counted - inside >= 0.8 * len(numbers):
        for word in words:
            word.forms = [
                form._replace(text=found[1]) if (found := numbered.get(form.text)) else form
                for form in word.forms
            ]


def _language_of(tier: str) -> str | None:
    if "_" in tier:
        return find_language(tier.partition("_")[2].lower()).code
    return "en" if tier == ENGLISH else _OWN_LETTERS.get(tier[-1])
