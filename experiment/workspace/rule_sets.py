"""The rule sets that a workspace can name, and which of them fit a corpus."""

import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

from corpus.errors import InputError
from corpus.languages import find_language
from experiment.text.data import Data
from experiment.workspace.folder import Workspace
from experiment.workspace.parsers import chosen_parser
from reorder.formats.files import read_trees, tree_format
from reorder.language.loader import read_rule_text
from reorder.language.shipped import SUFFIX, Shipped, shipped_for, shipped_rule_sets
from reorder.parsers.choice import DEFAULTS, find_parser
from reorder.scheme import TREES_SAMPLED, fitting_schemes

_LANGUAGE_LINE = re.compile(r'^[ \t]*language[ \t]+(?:"([^"\n]+)"|([^\s#]+))', re.MULTILINE)


def rule_sources(
    workspace: Workspace, data: Data | None = None, *, keep: str | None = None
) -> dict[str, Path | str]:
    """What `load_rules` takes for each of the user's saved sets, and for each shipped one.

    With `data`, only those that are not for other languages or other trees, and `keep`.
    """
    own = {name: workspace.path("rules", name, SUFFIX) for name in workspace.names("rules", SUFFIX)}
    shipped = {each.name: each.name for each in shipped_rule_sets() if each.name not in own}
    sources: dict[str, Path | str] = {**own, **shipped}
    if data is None:
        return sources
    fitting = {each.name for each in fitting_sets(workspace, data)} - own.keys()
    fitting |= {name for name, file in own.items() if fits(file, data)}
    return {name: source for name, source in sources.items() if name in fitting or name == keep}


def fits(file: Path, data: Data, text: str | None = None) -> bool:
    """Whether a file's rules, or a draft of them, name no other language than the corpus's.

    Only the `language` line is read, since a page asks this of every set, mistakes and all.
    """
    with suppress(InputError):
        if named := _LANGUAGE_LINE.search(read_rule_text(file) if text is None else text):
            return find_language(named[1] or named[2]).code in (n.code for n in data.languages)
    return True


def fitting_sets(workspace: Workspace, data: Data) -> list[Shipped]:
    """The shipped files for one of its languages, or for the labels of its bridge's trees."""
    return shipped_for([each.code for each in data.languages], bridge_schemes(workspace, data))


def bridge_schemes(workspace: Workspace, data: Data) -> list[str]:
    """Those of the bridge's parser, the chosen one first, and then those of the corpus's trees."""
    bridge, schemes = data.languages.bridge, []
    with suppress(InputError):  # whoever reads them will say what is wrong
        if parser := chosen_parser(workspace, bridge):
            return find_parser(parser).schemes
        for file in (source.target for source in data.sources):
            if isinstance(file, Path) and tree_format(file):
                trees = read_trees(file, encoding=data.encoding)
                schemes += fitting_schemes(islice(trees, TREES_SAMPLED))
    usual = [made.scheme for made in DEFAULTS.values() if made.language == bridge.code]
    return [*usual, *schemes] or ["ud"]
