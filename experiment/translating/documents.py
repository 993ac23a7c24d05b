"""Translating the sentences of a document."""

from functools import cache

from corpus.documents.document import Document
from corpus.documents.marks import Glosses, no_glosses
from corpus.errors import InputError
from corpus.languages import Language
from corpus.progress import Progress, silent
from corpus.tokenise import Tokeniser
from experiment.translating.translator import Translated, Translator
from nmt.engine import Lookup


def translate_document(
    translator: Translator,
    document: Document,
    *,
    beam: int | None = None,
    candidates: int = 1,
    threads: int | None = None,
    progress: Progress = silent,
) -> list[Translated]:
    """One translation for each of `document.sentences`. A repeated one is translated once."""
    lines = dict(document.sentences)
    try:
        found = translator.translate(
            lines, beam=beam, candidates=candidates, threads=threads, progress=progress
        )
    except InputError as error:
        line = error.line and list(lines.values())[error.line - 1]
        raise InputError(error.message, error.file, line, option=error.option) from None
    translations = dict(zip(lines, found, strict=True))
    return [translations[text] for text, _ in document.sentences]


def glosses_of(translator: Translator) -> Glosses:
    """For `Document.write`, which finds by them the words that a bold word or a link became."""
    if translator.lexicon is None:
        return no_glosses
    return glosses_by(cache(translator.lexicon.to_bridge), translator.facts.source)


def glosses_by(lookup: Lookup, language: Language) -> Glosses:
    reader = Tokeniser(language)
    return lambda phrase: " ".join(lookup(word) or "" for word in reader.fold(reader.split(phrase)))
