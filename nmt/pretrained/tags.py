"""How a multilingual model is told which languages it reads and writes."""

import re
from collections.abc import Collection

from babel.core import get_global

from corpus.languages import Language

_FORMS = (
    re.compile(r"(?P<code>[a-z]{3})_(?P<script>[A-Z][a-z]{3})"),  # NLLB
    re.compile(r"__(?P<code>[a-z]{2,3})__(?P<script>)"),  # M2M-100
    re.compile(r"(?P<code>[a-z]{2})_[A-Z]{2}(?P<script>)"),  # mBART
)


def language_tags(added_tokens: Collection[str]) -> list[str]:
    """Those among a tokeniser's added tokens. A model for one pair of languages has none."""
    return sorted(token for token in added_tokens if _parts(token))


def tag_for(language: Language, tags: Collection[str]) -> str | None:
    """Of a language in several scripts, the tag of its own."""
    aliases = get_global("language_aliases")  # they lead from Standard Arabic to Arabic
    scripts = {}
    for tag in tags:
        code, script = _parts(tag) or ("", "")
        if code == language.iso or aliases.get(code, code) == language.code:
            scripts[tag] = script
    return max(scripts, key=lambda tag: scripts[tag][:3] == language.script[:3], default=None)


def _parts(token: str) -> tuple[str, str] | None:
    found = next(filter(None, (form.fullmatch(token) for form in _FORMS)), None)
    return (found["code"], found["script"]) if found else None
