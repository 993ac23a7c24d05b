"""The stage that lets a lexicon serve for translation into the language."""

from corpus.languages import LanguagePair
from corpus.token import is_marker
from experiment.stages.lexicons import LexiconFolder
from lexicon.lexicon import Lexicon
from lexicon.spelling import join_morphs
from runtime.cache import Work, stage


@stage(LexiconFolder, version=1)
def turn_lexicon(work: Work[LexiconFolder], lexicon: LexiconFolder) -> None:
    """The first choices that are whole words, with the language in the bridge's role."""
    known, entries = lexicon.load(), []
    for entry in known.best_entries():
        words = join_morphs(entry.translation.split(), known.morphology)
        if words and not is_marker(entry.bridge):
            entries.append(entry._replace(bridge=" ".join(words), translation=entry.bridge))
    Lexicon(entries, None, LanguagePair(*known.languages[::-1])).save(work.out.path)
