"""A language's word-order profile in a workspace: the evidence, the answers, and their rule set."""

from dataclasses import dataclass
from pathlib import Path

from corpus.languages import LanguagePair
from corpus.progress import Progress, silent
from experiment.settings import read_settings, write_settings
from experiment.workspace.folder import Workspace, name_from
from reorder.language.loader import parse_rules
from reorder.profile.findings import Finding, find_profile
from reorder.profile.pairs import LinkedPair
from reorder.profile.traits import Answer, Answers
from reorder.profile.writing import is_unedited
from reorder.scoring.score import Score
from reorder.scoring.scorer import Scorer, rescore
from runtime.sections import Section
from workbench.studio import rule_sets
from workbench.studio.document import RuleDocument, rules_lock
from workbench.studio.evaluation import Evaluation
from workbench.studio.sentences import SentenceSet


def linked_pairs(sentences: SentenceSet, corrections: Path) -> list[LinkedPair]:
    """With the user's corrections of trees and links."""
    corrected = Evaluation(sentences, corrections).corrected
    return [LinkedPair(*corrected(sentences.pair(n))) for n in range(len(sentences.trees))]


@dataclass(frozen=True)
class CorpusProfile:
    pairs: list[LinkedPair]
    scheme: str
    findings: dict[str, Finding]
    unchanged: Score

    @classmethod
    def of(
        cls, sentences: SentenceSet, corrections: Path, progress: Progress = silent
    ) -> "CorpusProfile":
        pairs, scheme = linked_pairs(sentences, corrections), sentences.schemes[0]
        scorer = Scorer([pair.tree for pair in pairs], [pair.links for pair in pairs])
        return cls(pairs, scheme, find_profile(pairs, scheme, progress=progress), scorer.unchanged)

    def tau(self, rules: str) -> float | None:
        return rescore(self.unchanged, parse_rules(rules)).tau


class _Stored(Section):
    rules: str = ""
    """The name of the rule set that was last written."""
    answers: dict[str, Answer] = {}  # noqa: RUF012 - pydantic copies it


class SavedProfile:
    """The user's answers for one language and bridge. They outlast any one corpus."""

    def __init__(self, workspace: Workspace, languages: LanguagePair) -> None:
        name = name_from("-".join(language.code for language in languages))
        self._workspace, self.file = workspace, workspace.path("profiles", name, ".toml")

    @property
    def answers(self) -> dict[str, Answer]:
        return self._read().answers

    @property
    def rule_set(self) -> str:
        """The one that was last written, if it is still there."""
        name = self._read().rules
        return name if name in rule_sets.rule_set_names(self._workspace) else ""

    @property
    def is_rule_set_edited(self) -> bool:
        if not (name := self.rule_set):
            return False
        document = RuleDocument(self._workspace, name)
        return not (document.is_saved and is_unedited(document.text))

    def answer(self, answers: Answers) -> None:
        """The other answers stay, even those that another tab has given meanwhile."""
        with rules_lock(self._workspace):
            self._change(answers={**self.answers, **answers})

    def forget_answers(self) -> None:
        with rules_lock(self._workspace):
            self._change(answers={})

    def write_rules(self, answers: Answers, text: str) -> str:
        """Confirm the answers, and return the rule set's name. An edited set is left alone."""
        with rules_lock(self._workspace):
            if (name := self.rule_set) and not self.is_rule_set_edited:
                document = RuleDocument(self._workspace, name)
                document.edit(text)
                document.save()
            else:
                name = rule_sets.create(self._workspace, rule_sets.FIRST_NAME, text, exact=False)
            self._change(answers=dict(answers), rules=name)
        return name

    def _read(self) -> _Stored:
        return read_settings(self.file, _Stored) if self.file.exists() else _Stored()

    def _change(self, **fields: object) -> None:
        write_settings(self.file, self._read().model_copy(update=fields))
