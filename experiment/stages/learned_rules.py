"""The stages that learn a run's rules from its own training pairs."""

from functools import partial
from pathlib import Path

from corpus.files import write_lines, write_text
from corpus.links import format_links, read_links, swap_links
from corpus.progress import Note
from experiment.stages.alignment import AlignedPairs, meanings_of, settle_links
from experiment.stages.trees import Treebank
from experiment.text.prepared import Bitext, read_tokens
from experiment.workspace.corrections import Corrections
from lexicon.glossed import glossed_links
from lexicon.order_links import order_links
from reorder.language.loader import parse_rules
from reorder.learning.rule_set import learn_rule_set, sample_of
from reorder.profile.pairs import LinkedPair
from runtime.cache import Cache, Work, one_file, stage

LEARNED = "learned"
"""What an experiment says in place of a rule set's name."""

UNLEARNED = parse_rules('rule "Yet to be learned" at self move self first')
"""It stands for the learned rules while a run is planned. It has a rule that does nothing, so
that it is given one sort of tree as any set is, and shares no stage with `identity`."""


def links_for_order(cache: Cache, pairs: Bitext, own_links: Path, corrections: Corrections) -> Path:
    """From the source to the target. A person's links overrule the automatic ones."""
    found = AlignedPairs(pairs, link_for_order(cache, pairs), None)
    return settle_links(cache, pairs, found, own_links, Corrections(links=corrections.links))


@stage(one_file, version=1)
def link_for_order(work: Work[Path], pairs: Bitext) -> None:
    link = partial(order_links, progress=work.progress)
    links = glossed_links(list(pairs.turned().pairs()), meanings_of(pairs.glosses), link)
    write_lines(work.out, (format_links(sorted(swap_links(own))) for own in links))


@stage(lambda folder: folder / f"{LEARNED}.rules", version=4)
def learn_rules_from_pairs(
    work: Work[Path], trees: Treebank, translations: Path, links: Path
) -> None:
    """`links` lead from the words of the trees to those of their translations."""
    rows = zip(trees, read_tokens(translations), read_links(links), strict=True)
    wanted = set(sample_of([len(tree.words) for tree in trees]))
    pairs = [LinkedPair(*row) for number, row in enumerate(rows) if number in wanted]
    learned = learn_rule_set(pairs, progress=work.progress)
    write_text(work.out, f"{learned.text}\n")
    for note in (learned.summary, *parse_rules(learned.text).notes):
        work.progress(Note(note))
