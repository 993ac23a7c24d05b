"""Interlinear text as sentence pairs that carry their morphs and glosses."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from corpus.cleaning import Line, left_out, name_lines
from corpus.errors import InputError
from corpus.fieldwork.flextext import FlexText
from corpus.fieldwork.tiers import ROLES, InterlinearFile, Role, Tiers, choose_tiers
from corpus.fieldwork.toolbox_text import ToolboxText
from corpus.glosses import format_glosses
from corpus.languages import BRIDGES, Language, LanguagePair
from corpus.progress import Note, Progress, silent
from corpus.recognition import reads_as
from corpus.scripts import sample
from corpus.text import read_opening


def open_interlinear(path: Path, encoding: str = "utf-8") -> InterlinearFile:
    is_xml = read_opening(path).lstrip().startswith("<")
    return FlexText(path) if is_xml else ToolboxText(path, encoding)


def read_interlinear(
    path: Path,
    languages: LanguagePair,
    *,
    encoding: str = "utf-8",
    markers: Mapping[Role, str] | None = None,
    progress: Progress = silent,
) -> list[Line]:
    """The sentences that have a translation. `markers` overrule the guess of any tier."""
    file = open_interlinear(path, encoding)
    tiers = choose_tiers(file, path, languages, markers or {})
    _check(file, tiers, path)
    if "translation" not in (markers or {}):
        _check_bridge(file, tiers["translation"], languages.bridge, path)
    lines, faults, lacking = [], defaultdict(list), defaultdict(list)
    for number, text, translation, words, fault in file.sentences(tiers):
        text, translation = " ".join(text.split()), " ".join(translation.split())
        if text and translation:
            lines.append(Line(number, (text, translation), glosses=format_glosses(words)))
            faults[fault].append(number)
        elif text or translation:
            lacking["translation" if text else "text"].append(number)
    glossed = sum(bool(line.glosses) for line in lines)
    found = f"read {len(lines):,} pairs of interlinear text, {glossed:,} with morphs or glosses"
    progress(Note(f"{path.name}: {found}. {_described(file, tiers)}"))
    for side, numbers in lacking.items():
        progress(left_out(path.name, f"a record has no {side}", numbers))
    for fault, numbers in faults.items():
        if fault:
            progress(Note(f"{path.name}: in {len(numbers):,}, {fault} ({name_lines(numbers)})."))
    return lines


def _check(file: InterlinearFile, tiers: Tiers, path: Path) -> None:
    needed: tuple[Role, ...] = "text", "translation"
    for role in needed:
        if not tiers[role]:
            found = [name for name in file.tiers(role) if name not in tiers.values()]
            remedy = f"Name it under `markers`, from: {', '.join(map(file.label, found[:30]))}."
            cause = f"no tier of this interlinear text is known to hold the {role}."
            raise InputError(
                f"{cause} {remedy if found else 'Export it again with that tier.'}",
                path,
                option="--columns" if found else None,
            )
    if tiers["text"] == tiers["translation"]:
        cause = f"{file.label(tiers['text'])} cannot hold both the text and its translation."
        raise InputError(f"{cause} Choose another for one of them.", path)


def _check_bridge(file: InterlinearFile, name: str, bridge: Language, path: Path) -> None:
    """A translation may have been typed under the wrong language, so its words count too."""
    declared, texts = file.language_of(name), file.tiers("translation")
    if not declared or declared.code == bridge.code or declared.code not in BRIDGES.split():
        return
    if not reads_as(" ".join(sample(texts[name])), bridge):
        found = " and ".join(own.name for each in texts if (own := file.language_of(each)))
        cause = f"has translations in {found}, but none in {bridge.name}."
        raise InputError(f"{cause} Choose another bridge language.", path, option="--bridge")


def _described(file: InterlinearFile, tiers: Tiers) -> str:
    def source(role: Role) -> str:
        others = ", ".join(file.label(name) for name in file.usual(role) if name != tiers[role])
        return f"{role} from {file.label(tiers[role])}" + f" (not {others})" * bool(others)

    return f"It takes the {', '.join(source(role) for role in ROLES if tiers[role])}."
