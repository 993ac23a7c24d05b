"""Dependency trees from a spaCy model, over the tokens that it is given."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import spacy
from spacy.language import Language
from spacy.pipeline import AttributeRuler, Lemmatizer
from spacy.tokens import Doc
from thinc.api import NumpyOps

from corpus.contractions import contractions_of
from corpus.errors import InputError
from reorder.parsers.arcs import Arc
from reorder.parsers.asides import parse_around_asides, parse_with_full_stops
from reorder.parsers.contracted import parse_as_written
from reorder.parsers.names import parse_with_short_names
from reorder.parsers.quotes import parse_without_quotes
from reorder.parsers.spelling import restore_case
from reorder.scheme import RENAMED
from reorder.tree import NO_NODE, Tree, Word, dependency_tree

BATCH_SIZE = 64
MAX_REMEMBERED = 100_000
UNUSED = ("senter", "entity_linker", "textcat", "spancat")
FOR_ENTITIES = ("ner", "entity_ruler")

_ANNOTATIONS: list[int | str] = ["TAG", "DEP", "POS", "MORPH", "LEMMA", "ENT_TYPE"]
_OPEN_CLASSES = ("noun", "verb", "adj", "adv")
_SUFFIXED = re.compile(r"([A-Z]\w+)-(?:in|on|to)")
_Key = tuple[str, tuple[int, ...]]
_Analysis = tuple[Word, str]  # a word and its relation


class SpacyParser:
    def __init__(self, folder: Path, entities: bool) -> None:
        self._folder, self._unused = folder, UNUSED if entities else UNUSED + FOR_ENTITIES
        self._load()

    def _load(self) -> None:
        try:
            self._nlp = nlp = spacy.load(self._folder, exclude=self._unused)
        except (OSError, ValueError, ImportError) as error:
            raise InputError(f"spaCy cannot load this model: {error}", self._folder) from None
        if "parser" not in nlp.pipe_names:
            raise InputError("this spaCy model has no parser. Name another.", self._folder)
        self._is_common = lru_cache(MAX_REMEMBERED)(_dictionary(nlp))
        # Look-up tables at the pipeline's end take a third of its time, and say the same of a
        # word each time that it has the same labels. So they see each such word only once.
        self._tables: list[Callable[[Doc], Doc]] = []
        for name, component in reversed(nlp.pipeline):
            if isinstance(component, AttributeRuler | Lemmatizer):
                self._tables.insert(0, nlp.remove_pipe(name)[1])
            elif name != "ner":  # which reads no labels
                break
        self._analyses: dict[_Key, _Analysis] = {}
        self._split = lru_cache(MAX_REMEMBERED)(self._pieces_of)
        for _, component in nlp.pipeline:
            for layer in component.model.walk() if hasattr(component, "model") else ():
                if type(layer.ops) is NumpyOps:
                    layer.ops = NumpyOps(use_blis=False)  # numpy multiplies matrices faster

    def __call__(self, sentences: list[list[str]]) -> list[Tree]:
        if len(self._analyses) > MAX_REMEMBERED:
            self._load()  # spaCy never forgets a word, so memory would grow with the corpus
        if self._nlp.lang == "en":
            cased = [restore_case(tokens, self._is_common) for tokens in sentences]
            plain = partial(parse_with_full_stops, self._arcs)
            plain = partial(parse_with_short_names, plain, self._is_common)
            parsed = parse_around_asides(partial(parse_without_quotes, plain), cased)
        else:
            contractions = contractions_of(self._nlp.lang or "")
            determiner = "nk" if "nk" in self._nlp.pipe_labels["parser"] else "det"
            parsed = parse_as_written(self._arcs, sentences, contractions, determiner)
        return [dependency_tree(*zip(*arcs, strict=True)) for arcs in parsed]

    def _arcs(self, sentences: list[list[str]]) -> list[list[Arc]]:
        pieces = [list(map(self._split, tokens)) for tokens in sentences]
        docs = self._nlp.pipe(map(self._doc, pieces), batch_size=BATCH_SIZE)
        keys, governors = [], []
        for doc, sentence in zip(docs, pieces, strict=True):
            table = doc.to_array(["HEAD", *_ANNOTATIONS])
            governors.append((table[:, 0].astype(np.int64) + np.arange(len(doc))).tolist())
            forms = (piece for token in sentence for piece in token)
            keys.append(list(zip(forms, map(tuple, table[:, 1:].tolist()), strict=True)))
        self._analyse([*{key for row in keys for key in row if key not in self._analyses}])
        return [
            _by_token(sentence, [self._analyses[key] for key in row], heads)
            for sentence, row, heads in zip(pieces, keys, governors, strict=True)
        ]

    def _pieces_of(self, token: str) -> tuple[str, ...]:
        """The model was trained on its own tokens, in which "well-known" is three."""
        if contractions_of(self._nlp.lang or "").is_elided(token):
            return (token,)  # its tokeniser knows l' only before a word
        if (name := _SUFFIXED.fullmatch(token)) and not self._is_common(name[1].lower()):
            return (token,)  # the end of Sanzen-in is no preposition
        return tuple(piece.text for piece in self._nlp.make_doc(token)) or (token,)

    def _doc(self, pieces: Sequence[Sequence[str]]) -> Doc:
        words = [piece for token in pieces for piece in token]
        spaces = [at == len(token) for token in pieces for at in range(1, len(token) + 1)]
        return Doc(self._nlp.vocab, words, spaces)

    def _analyse(self, keys: Sequence[_Key]) -> None:
        if not keys:
            return
        # A filler after each word keeps patterns over two words from joining strangers.
        doc = Doc(self._nlp.vocab, [form for key in keys for form in (key[0], ".")])
        table: Any = np.array([labels for _, labels in keys], dtype=np.uint64).repeat(2, axis=0)
        doc.from_array(_ANNOTATIONS, table)
        for look_up in self._tables:
            doc = look_up(doc)
        renamed = {"ROOT": "root", **RENAMED.get(self._nlp.lang or "", {})}
        for at, key in enumerate(keys):
            token = doc[2 * at]
            labels = token.lemma_, token.tag_, token.pos_, str(token.morph), token.ent_type_
            word = Word(key[0], *labels)
            self._analyses[key] = word, renamed.get(token.dep_, token.dep_)


def _dictionary(nlp: Language) -> Callable[[str], bool]:
    """Whether a word is a form of one that the model's lemmatiser knows. Most names are not."""
    lemmatizer = next((part for _, part in nlp.pipeline if isinstance(part, Lemmatizer)), None)
    if lemmatizer is None or lemmatizer.mode != "rule":
        return lambda word: True

    def entries(name: str) -> list[Any]:
        table = lemmatizer.lookups.get_table(name, {})
        return [entry for word_class in _OPEN_CLASSES for entry in table.get(word_class, ())]

    known = {*entries("lemma_index"), *entries("lemma_exc"), *nlp.Defaults.stop_words}
    endings = [("", ""), *entries("lemma_rules")]
    return lambda word: any(
        word.removesuffix(old) + new in known for old, new in endings if word.endswith(old)
    )


def _by_token(
    pieces: Sequence[Sequence[str]], analyses: list[_Analysis], heads: list[int]
) -> list[Arc]:
    """Join each token's pieces again. The piece nearest the root speaks for the token."""
    owners = [position for position, token in enumerate(pieces) for _ in token]
    arcs, start = [], 0
    for token in pieces:
        main = start
        if len(token) > 1:
            main = min(range(start, start + len(token)), key=lambda at: _depth(at, heads))
        word, relation = analyses[main]
        if len(token) > 1 and "-" in token:
            lemmas = [word.lemma if at == main else piece for at, piece in enumerate(token, start)]
            word = word._replace(lemma="".join(lemmas))
        arcs.append(Arc(word, NO_NODE if heads[main] == main else owners[heads[main]], relation))
        start += len(token)
    return arcs


def _depth(piece: int, heads: Sequence[int]) -> int:
    depth = 0
    while heads[piece] != piece:
        piece, depth = heads[piece], depth + 1
    return depth
