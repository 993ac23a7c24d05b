"""One exchange with the sentence editor: it sends its changes, and gets a page of sentences."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import ValidationError

from corpus.errors import InputError
from experiment.postediting.drafts import Draft
from experiment.workspace.accepted import one_line
from experiment.workspace.folder import Workspace
from runtime.sections import Section
from workbench.translations.accepting import accepted_sentences, place_to_accept
from workbench.translations.translation import DocumentTranslation, Edit, find_translation

SENTENCES_A_PAGE = 25


class Change(Section):
    text: str
    typed: int
    accept: bool | None = None


class Listing(Section):
    only: Literal["all", "flagged", "open", "accepted"] = "all"
    order: Literal["document", "confidence"] = "document"
    search: str = ""
    page: int = 1


class EditorRequest(Section):
    key: str
    changes: dict[int, Change]
    listing: Listing | None = None
    """Asks for a new page of sentences."""
    shown: list[int]
    """Otherwise, these are answered for. They stay, though they may no longer fit the filter."""
    whole: bool = False
    """Asks for the translated document, which is plain text."""


def exchange(workspace: Workspace, body: bytes) -> dict[str, Any]:
    try:
        asked = EditorRequest.model_validate_json(body)
    except ValidationError:
        raise InputError("An edit is not saved: it holds a broken character.") from None
    if not (translation := find_translation(workspace, asked.key)):
        raise InputError("This translation has been removed. Look in the trash on the Start page.")
    refusal = _change(translation, asked.changes) if asked.changes else None
    drafts, edits = translation.drafts, translation.edits()
    texts, in_corpus = translation.texts(), accepted_sentences(translation)
    accepted = {number for number, text in in_corpus.items() if text == one_line(texts[number])}
    answer: dict[str, Any] = {
        "counts": {
            "all": len(texts),
            "flagged": sum(bool(draft.flags) for draft in drafts.sentences),
            "open": len(texts) - len(accepted),
            "accepted": len(accepted),
        },
        "refusal": refusal,
    }
    shown = [number for number in asked.shown if 0 <= number < len(texts)]
    if asked.listing:
        found = _listed(asked.listing, drafts.sentences, texts, accepted)
        pages = max(1, -(-len(found) // SENTENCES_A_PAGE))
        page = min(max(1, asked.listing.page), pages)
        shown = found[(page - 1) * SENTENCES_A_PAGE : page * SENTENCES_A_PAGE]
        answer |= {"page": page, "pages": pages, "drafts": [_draft(translation, n) for n in shown]}
    if asked.whole:
        answer["whole"] = translation.translated().decode()
    answer["states"] = {
        n: {"text": texts[n], "typed": edits[n].typed if n in edits else 0}
        | {"accepted": n in accepted, "in_corpus": in_corpus.get(n)}
        for n in shown
    }
    return answer


def _change(translation: DocumentTranslation, changes: dict[int, Change]) -> str | None:
    """Gives the reason if the edits are saved, but the corpus cannot take them."""
    translation.edit({number: Edit(each.text, each.typed) for number, each in changes.items()})
    try:
        for number, change in changes.items():
            source = translation.drafts.sentences[number].source
            if change.accept:
                place_to_accept(translation).accept([(source, change.text)])
            elif change.accept is not None:
                place_to_accept(translation).withdraw(source)
    except InputError as error:
        return f"Saved, but not accepted. {error}"
    return None


def _listed(
    listing: Listing, drafts: Sequence[Draft], texts: Sequence[str], accepted: set[int]
) -> list[int]:
    def fits(number: int) -> bool:
        is_in = {"flagged": drafts[number].flags, "open": number not in accepted}
        is_wanted = (is_in | {"all": True, "accepted": number in accepted})[listing.only]
        return bool(is_wanted) and search in f"{drafts[number].source}\n{texts[number]}".casefold()

    def trust(number: int) -> tuple[bool, int, int]:
        draft = drafts[number]
        return draft.is_exact, draft.confidence or 0, -len(draft.flags)

    search = listing.search.strip().casefold()
    found = list(filter(fits, range(len(drafts))))
    return sorted(found, key=trust) if listing.order == "confidence" else found


def _draft(translation: DocumentTranslation, number: int) -> dict[str, Any]:
    draft = translation.drafts.sentences[number]
    return vars(draft) | {"number": number, "entries": translation.drafts.entries_for(draft)}
