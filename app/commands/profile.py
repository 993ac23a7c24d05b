"""The command that gives a language's word-order profile, and rules from it."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Option, Typer

from app.commands.options import AsJson, Encoding, Tokenized
from app.commands.rule_scores import LinksFile, TargetFile, TargetLanguage
from app.commands.tree_options import OptionalTextOrTrees, ParserName, TextBridge, Workers
from app.console import note, print_lines, print_table, progress_display
from corpus.errors import InputError
from corpus.languages import DEFAULT_BRIDGE, find_language
from corpus.progress import Progress

if TYPE_CHECKING:
    from reorder.profile.findings import Finding
    from reorder.profile.pairs import LinkedPair
    from reorder.profile.tally import Tally
    from reorder.profile.traits import Answers
    from reorder.scoring.evidence import Evidence
    from reorder.source import Reading

    Sample = tuple[list[LinkedPair], str, str]
    """The pairs, their trees' scheme, and the code of their bridge."""

commands = Typer()


@commands.command()
def profile(
    context: Context,
    file: OptionalTextOrTrees = None,
    target: TargetFile = None,
    links: LinksFile = None,
    language: TargetLanguage = None,
    corpus: Annotated[
        str | None,
        Option(metavar="NAME_OR_FILE", help="Take a corpus's training pairs, with their glosses."),
    ] = None,
    settings: Annotated[
        list[str] | None,
        Option("--set", metavar="TRAIT=ANSWER", help="As in order=SOV or adjective=after."),
    ] = None,
    out: Annotated[Path | None, Option("--out", help="Write the rules to this file.")] = None,
    examples: Annotated[int, Option(min=0, max=20, help="How many to show for each trait.")] = 1,
    as_json: AsJson = False,
    bridge: TextBridge = None,
    tokenized: Tokenized = False,
    parser: ParserName = None,
    workers: Workers = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Show how a language orders its words, and write rules for it. With only --set, print them."""
    from reorder.parsers.choice import find_parser, usual_schemes
    from reorder.profile.findings import find_profile, proposals
    from reorder.profile.traits import read_answers
    from reorder.profile.writing import is_unedited, profile_rules
    from reorder.scoring.evidence import Evidence
    from reorder.source import Reading

    given = read_answers(settings or ())
    if (file and corpus) or not (file or corpus or given) or ((target or links) and not file):
        raise InputError("Give either FILE with --target, or --corpus, or only answers with --set.")
    old = out.read_text("utf-8-sig", "replace") if out and out.is_file() else ""
    if old and not is_unedited(old):
        raise InputError("this file has been edited, or is not a profile's. Name another.", out)
    reading = Reading(
        bridge=bridge, parser=parser, tokenized=tokenized, encoding=encoding, workers=workers
    )
    with progress_display() as progress:
        if file:
            pairs, scheme, code = _files(file, Evidence(links, target, language), reading, progress)
        elif corpus:
            pairs, scheme, code = _corpus(corpus, context.obj, reading, progress)
        else:
            named, model = find_language(bridge or DEFAULT_BRIDGE), parser and find_parser(parser)
            pairs, scheme = [], (model.schemes if model else usual_schemes(named))[0]
            code = model.language if model and not bridge else named.code
        findings = find_profile(pairs, scheme, progress=progress)
    answers = proposals(findings) | given
    rules = profile_rules(answers, scheme, code)
    if out or not (pairs or as_json):
        print_lines([rules.rstrip()], out)
    if as_json:
        print(json.dumps(_as_json(findings, answers, pairs, examples, rules), ensure_ascii=False))
    elif pairs:
        _print_profile(findings, answers, pairs, examples)
        note(f"The rules are in {out}." if out else "Add --out FILE to write the rules.")


def _files(file: Path, evidence: "Evidence", reading: "Reading", progress: Progress) -> "Sample":
    from lexicon.order_links import order_links
    from reorder.scheme import TREES_SAMPLED, fitting_schemes
    from reorder.scoring.evidence import read_linked

    linked = read_linked("identity", file, evidence, reading, order_links, progress=progress)
    trees = linked.trees
    if not (schemes := fitting_schemes(trees[:TREES_SAMPLED])):
        raise InputError("there is no sentence in this file.", file)
    return linked.pairs(), schemes[0], next((tree.language for tree in trees if tree.language), "")


def _corpus(name: str, folder: Path | None, reading: "Reading", progress: Progress) -> "Sample":
    from experiment.workspace.corpora import load_corpus
    from experiment.workspace.finding import workspace_of
    from experiment.workspace.folder import DEFAULT_WORKSPACE, Workspace
    from experiment.workspace.parsers import chosen_parser
    from reorder.language.syntax import RuleSet
    from runtime.cache import Cache
    from runtime.workers import available_cores
    from workbench.studio.correcting import corrections_folder
    from workbench.studio.profiles import linked_pairs
    from workbench.studio.sentences import MAX_SIZE, CorpusSentences

    workspace = Workspace(folder or workspace_of(Path(name)) or DEFAULT_WORKSPACE)
    data = load_corpus(name, workspace)
    bridge = data.languages.bridge
    parser = reading.parser or chosen_parser(workspace, bridge)
    cache = Cache(progress=progress, cores=reading.workers or available_cores())
    sentences = CorpusSentences(data, size=MAX_SIZE, parser=parser).load(cache, RuleSet())
    return linked_pairs(sentences, corrections_folder(workspace)), sentences.schemes[0], bridge.code


def _as_json(
    findings: "dict[str, Finding]",
    answers: "Answers",
    pairs: "Sequence[LinkedPair]",
    count: int,
    rules: str,
) -> dict[str, object]:
    from reorder.profile.findings import usual_order
    from reorder.profile.wording import examples

    def counts(tally: "Tally") -> dict[str, object]:
        return tally._asdict() | {"verdict": tally.verdict}

    traits = {
        name: {
            "orders": {"before": each.trait.before, "after": each.trait.after},
            "language": counts(each.in_language),
            "bridge": counts(each.in_bridge),
            "bridge_in_news": each.in_news and counts(each.in_news),
            "differs": each.differs,
            "markers": each.markers,
            "answer": answers[name],
            "examples": [example._asdict() for example in examples(each, pairs, count)],
        }
        for name, each in findings.items()
    }
    order = usual_order(findings, answers)
    return {"pairs": len(pairs), "order": order, "traits": traits, "rules": rules}


def _print_profile(
    findings: "dict[str, Finding]", answers: "Answers", pairs: "Sequence[LinkedPair]", count: int
) -> None:
    from reorder.profile.wording import bridge_in_words, caution, examples, in_words, remarks

    def marked(words: Sequence[str], places: Sequence[int]) -> str:
        return " ".join(f"[{word}]" if n in places else word for n, word in enumerate(words))

    for name, each in findings.items():
        lines = remarks(each)
        for example in examples(each, pairs, count):
            lines += [f"{example.order}: {marked(example.sentence, example.words)}"]
            lines += [marked(row, example.places) for row in (example.translation, example.glosses)]
        if count and lines:
            print_lines([name, *(f"  {line}" for line in lines if line), ""])
    print_table(
        ["Trait", "The language", "Cases", "The bridge", "Differs", "Answer"],
        (
            [
                name,
                in_words(each.trait, each.in_language),
                f"{len(each.cases):,}",
                bridge_in_words(each),
                "yes" * each.differs,
                answers[name],
            ]
            for name, each in findings.items()
        ),
    )
    if warning := caution(findings):
        note(warning)
