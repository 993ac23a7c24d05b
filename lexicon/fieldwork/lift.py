"""LIFT, the XML in which FLEx, ELAN and WeSay exchange dictionaries."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from corpus.languages import Language, LanguagePair, find_language
from corpus.limits import check_held
from corpus.xml import read_elements
from lexicon.fieldwork.headwords import Attachment, FieldDictionary, Form, Headword, Meaning

UNMARKED = "(no language)"

_ATTACHMENTS: dict[str, Attachment] = {
    "suffix": "suffix", "enclitic": "suffix", "suffixing interfix": "suffix",
    "prefix": "prefix", "proclitic": "prefix", "prefixing interfix": "prefix",
    "infix": "inside", "infixing interfix": "inside", "circumfix": "inside",
    "simulfix": "inside", "suprafix": "inside",
}  # fmt: skip
_PHONETIC = re.compile(r"[-_](?:fonipa|fonxsamp|ipa|etic|emic)\b", re.IGNORECASE)
_AUDIO = re.compile(r"-(?:zxxx|x-audio)\b", re.IGNORECASE)


class LiftDictionary(FieldDictionary):
    def usual_gloss_tier(self) -> str | None:
        tiers = [tier for tier, _ in self.gloss_tiers.most_common()]
        return next((n for n in tiers if n == UNMARKED or _is_in(n, self.languages.bridge)), None)

    def usual_form_tiers(self) -> list[str]:
        tiers = [tier for tier, _ in self.form_tiers.most_common()]
        tiers = [tier for tier in tiers if _is_in(tier, self.languages.language)] or tiers
        tiers = [tier for tier in tiers if not _is_in(tier, self.languages.bridge)] or tiers
        return [tier for tier in tiers if not _PHONETIC.search(tier)] or tiers


def read_lift(path: Path, languages: LanguagePair) -> LiftDictionary:
    """Deleted entries are left out. One that is only a variant joins the entry that it varies."""
    words, by_id, variants = list[Headword](), dict[str, Headword](), list[tuple[str, Headword]]()
    for line, entry in read_elements(path, inside="lift"):
        if entry.tag != "entry" or entry.get("dateDeleted"):
            continue
        word = Headword(line, list(_forms(entry)), list(_senses(entry)), _attachment(entry))
        main = entry.find("relation/trait[@name='variant-type']/..")
        if main is not None and not any(word.senses):
            variants.append((main.get("ref", ""), word))
        else:
            words.append(word)
            by_id |= {each.get("id", ""): word for each in (entry, *entry.findall("sense"))}
        check_held(len(words) + len(variants), 0, path)
    for reference, variant in variants:
        if reference and reference in by_id:
            by_id[reference].forms += (form._replace(kind="variant") for form in variant.forms)
        else:
            words.append(variant)
    _mark_the_unmarked(words)
    return LiftDictionary(path, languages, words)


def _forms(entry: Element) -> Iterator[Form]:
    yield from (Form("citation", *found) for found in _texts(entry, "citation/form"))
    yield from (Form("lexeme", *found) for found in _texts(entry, "lexical-unit/form"))
    yield from (Form("variant", *found) for found in _texts(entry, "variant/form"))


def _senses(parent: Element) -> Iterator[list[Meaning]]:
    for sense in parent:
        if sense.tag in ("sense", "subsense"):
            yield [
                *(Meaning("gloss", *found) for found in _texts(sense, "gloss")),
                *(Meaning("definition", *found) for found in _texts(sense, "definition/form")),
                *(Meaning("reversal", *found) for found in _texts(sense, "reversal/form")),
            ]
            yield from _senses(sense)


def _texts(parent: Element, where: str) -> Iterator[tuple[str, str]]:
    """Each writing system with its text, spans included and annotations not."""
    for form in parent.findall(where):
        tier, inner = form.get("lang") or UNMARKED, form.find("text")
        text = (form.text or "") if inner is None else "".join(inner.itertext())
        if text.strip() and not _AUDIO.search(tier):
            yield tier, " ".join(text.split())


def _attachment(entry: Element) -> Attachment:
    """Without a type of morph, a hyphen tells, as in WeSay."""
    for trait in entry.findall("trait"):
        if trait.get("name", "").lower() in ("morph-type", "morphtype"):
            return _ATTACHMENTS.get(trait.get("value", "").lower(), "free")
    form = next((text for _, text in _texts(entry, "lexical-unit/form")), "")
    return "suffix" if form.startswith(("-", "=")) else "free"


def _mark_the_unmarked(words: list[Headword]) -> None:
    """ELAN leaves the language off some glosses, which are then in that of the others."""
    senses = [sense for word in words for sense in word.senses]
    marked = Counter(m.tier for sense in senses for m in sense if m.kind == "gloss")
    if marked.pop(UNMARKED, 0) and marked:
        [(usual, _)] = marked.most_common(1)
        for sense in senses:
            sense[:] = (m._replace(tier=usual) if m.tier == UNMARKED else m for m in sense)


def _is_in(tier: str, language: Language) -> bool:
    """A tag opens with a code, but ELAN's may open with a name, as in `english-lang-prop`."""
    return any(find_language(n).code == language.code for n in (tier, re.split("[-_]", tier)[0]))
