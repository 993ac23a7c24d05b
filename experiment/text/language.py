"""A corpus's own settings for a language, which are proposed from its text once and then kept."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from corpus.apostrophes import APOSTROPHES
from corpus.errors import InputError
from corpus.files import write_text
from corpus.languages import Language, find_language
from corpus.progress import Note, Progress
from corpus.scripts import SCRIPTS
from experiment.settings import format_settings, read_settings
from runtime.sections import File, OneOrMore, Section

LANGUAGE_SUFFIX = ".language.toml"
MOST_MARKS = 40
_EXPLANATION = "# Proposed from the training text. Edit it, or remove it for a new proposal.\n"


def _marks(typed: str) -> str:
    marks = sorted(set("".join(typed.split())))
    if spelt := [mark for mark in marks if mark.isalnum() and mark not in APOSTROPHES]:
        raise ValueError(f"'{spelt[0]}' is a letter or digit in any language. List only marks.")
    if len(marks) > MOST_MARKS:
        raise ValueError(f"list at most {MOST_MARKS} marks.")
    return "".join(marks)


def _script(name: str) -> str:
    if name not in ("", "Other", *SCRIPTS):
        raise ValueError(f"'{name}' is not a script. Write it like Latin or Arabic.")
    return name


def _sets_of_letters(typed: str) -> str:
    sets = typed.split()
    if any(len(each) < 2 for each in sets) or len(set("".join(sets))) < len("".join(sets)):
        raise ValueError("give sets of two or more letters, such as `ae dt`, with none twice.")
    return " ".join(sets)


Marks = Annotated[str, AfterValidator(_marks)]


class Cutting(Section):
    """The settings that decide where a language's tokens begin and end."""

    letters: Marks | None = None
    separators: Marks | None = None
    dotless_i: bool | None = None

    @model_validator(mode="after")
    def _no_mark_is_both(self) -> Self:
        if both := set(self.letters or "") & set(self.separators or ""):
            raise ValueError(f"{min(both)} is both a letter and a separator. Remove one.")
        return self

    @classmethod
    def of(cls, language: Language) -> Self:
        known = language.stored().items()
        return cls.model_construct(
            **{key: value for key, value in known if key in cls.model_fields}
        )

    @property
    def stated(self) -> dict[str, Any]:
        return self.model_dump(exclude={"propose"}, exclude_none=True)


class LanguageSettings(Cutting):
    """`Language` explains the keys. One that is left out is proposed, or else as is listed."""

    name: Annotated[str, Field(min_length=1, max_length=100)] | None = None
    script: Annotated[str, AfterValidator(_script)] | None = None
    capitals: bool | None = None
    suffixing: bool | None = None
    alternations: Annotated[str, AfterValidator(_sets_of_letters)] | None = None
    citation_endings: OneOrMore[Annotated[str, Field(min_length=1)]] | None = None
    contractions: bool | None = None
    propose: bool = True
    file: File | None = Field(default=None, exclude=True)
    """Where a proposal is stored, for settings that are not ours to write in."""

    @classmethod
    def settled(cls, language: Language) -> "LanguageSettings":
        """All that a text can tell of `language`, so that nothing is proposed again."""
        return cls.of(language).model_copy(
            update={"name": None, "contractions": None, "propose": False}
        )

    @property
    def is_complete(self) -> bool:
        never_proposed = {"name", "contractions", "propose", "file"}
        return self.stated.keys() >= type(self).model_fields.keys() - never_proposed

    @property
    def digest(self) -> str:
        """For cache keys, which must not need the file to be there yet."""
        return self.model_dump_json()

    def __eq__(self, other: object) -> bool:
        """A run's copy of a corpus is still that corpus."""
        return isinstance(other, LanguageSettings) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)


AS_LISTED = LanguageSettings(propose=False)


class _Proposal(Section):
    source_language: str
    language: LanguageSettings


def stored_proposal(file: Path | None, label: str) -> dict[str, Any]:
    """The settings in `file`, unless they were proposed for another language."""
    if not (file and file.exists()):
        return {}
    stored = read_settings(file, _Proposal)
    is_same = find_language(stored.source_language).code == find_language(label).code
    return stored.language.stated if is_same else {}


def store_proposal(settings: LanguageSettings, label: str, progress: Progress) -> None:
    if not (file := settings.file) or settings.propose or stored_proposal(file, label):
        return
    own = LanguageSettings(**settings.stated)
    text = format_settings(_Proposal(source_language=label, language=own))
    try:
        write_text(file, _EXPLANATION + text.replace("propose = true\n", ""))
        progress(Note(f"Stored the language's settings in {file.name}.", passing=True))
    except (OSError, InputError):
        cause = f"{file} cannot be written, so the language's settings are not stored."
        progress(Note(f"{cause} Name another place as `file` under `language`."))
