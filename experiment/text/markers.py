"""The setting that names the tiers of interlinear text."""

from collections.abc import Sequence

from corpus.fieldwork.tiers import ROLES, Tiers
from corpus.tables.columns import Column
from runtime.sections import Section


class Markers(Section):
    """Toolbox's markers or FLEx's writing systems. An empty one leaves its tier unread."""

    text: str | None = None
    morphs: str | None = None
    glosses: str | None = None
    translation: str | None = None


def named_tiers(markers: Markers | None, columns: Sequence[Column] | None) -> Tiers:
    """`columns` name the translation and the text, as they do in a table."""
    named: Tiers = {"translation": str(columns[0]), "text": str(columns[1])} if columns else {}
    given = ((role, getattr(markers, role, None)) for role in ROLES)
    return named | {role: name for role, name in given if name is not None}
