"""One sentence as the browser draws it: a tree for each rule that changes it."""

from itertools import pairwise

from app.pages.rules.channel import Json
from reorder.editing import addresses, reordered_tree
from reorder.engine.moves import moved_nodes
from reorder.engine.sentence import Sentence
from reorder.formats.bracketed import bracketed
from reorder.language.syntax import Rule
from workbench.studio.evaluation import Evaluation
from workbench.studio.sentences import ParsedPair


def sentence_view(evaluation: Evaluation, pair: ParsedPair) -> Json | None:
    corrected, score = evaluation.corrected(pair), evaluation.alone(pair)
    if not corrected.tree.words:
        return None
    [history], [target], rules = score.histories, score.targets, score.rule_set
    changed = [new for old, new in pairwise(history) if _differ(old.sentence, new.sentence)]
    blame: dict[object, int] = {}  # the step that last changed each thing
    stages = []
    for number, (_, _, sentence, agreement) in enumerate([history[0], *changed], -1):
        blame |= dict.fromkeys(moved_nodes(sentence), number)
        stages.append({**_stage(sentence, blame, number), "tau": target.tau(agreement)})
    fired = [rules.rules[step.rule] for step in changed]
    return {
        "text": " ".join(pair.tree.forms),
        "kind": corrected.tree.kind,
        "translation": corrected.translation,
        "glosses": [[word.morphs, word.gloss] for word in corrected.glosses],
        "links": corrected.links,
        "addresses": addresses(corrected.tree),
        "corrected": corrected != pair,
        "stages": stages,
        "steps": [{"name": _title(r), "line": r.file == rules.file and r.line} for r in fired],
    }


def _title(rule: Rule) -> str:
    chance = rule.chance
    return f"{rule.name} (optional, {100 * chance.probability:g}%)" if chance else rule.name


def _differ(old: Sentence, new: Sentence) -> bool:
    same_words = (old.before, old.after, old.dropped) == (new.before, new.after, new.dropped)
    return bool(new.edits) or not same_words or old.rewritten != new.rewritten


def _stage(sentence: Sentence, blame: dict[object, int], step: int) -> Json:
    tree = sentence.tree
    nodes: dict[int | str, Json] = {}

    def with_inserted(node: int) -> list[int | str]:
        sides: list[list[int | str]] = [[], []]
        for side, pieces in zip(sides, sentence.stuck_to(node), strict=True):
            for piece in pieces:
                side.append(name := f"inserted {len(nodes)}")
                cause = blame.setdefault((node, piece), step)
                nodes[name] = {"form": piece.shown, "inserted": True, "children": [], "step": cause}
                nodes[name]["done"] = "Copied" if piece.copied else "Inserted"
        return [*sides[0], node, *sides[1]]

    for node in [tree.root, *sentence.descendants(tree.root)]:
        category, relation, _ = sentence.roles[node]
        children = [each for child in sentence.children[node] for each in with_inserted(child)]
        nodes[node] = {"category": category, "relation": relation, "children": children}
        if node in sentence.dropped:
            nodes[node] |= {"dropped": True, "done": "Dropped"}
            nodes[node]["step"] = blame.setdefault((node, None), step)
        elif pieces := sentence.rewritten.get(node):
            replaced = [piece.form for piece in pieces] != [sentence.piece(node).form]
            done = f"“{tree.words[node].form}” replaced" if replaced else "Joined"
            nodes[node] |= {"done": done, "step": blame.setdefault((node, pieces), step)}
        elif node in blame:
            nodes[node]["step"] = blame[node]
        if node < len(tree.words):
            form, lemma, _, _, features, entity = tree.words[node]
            form = " ".join(piece.shown for piece in sentence.rewritten.get(node, ())) or form
            nodes[node] |= {"form": form, "lemma": lemma, "features": features, "entity": entity}
        else:
            nodes[node] |= {"form": "", "head": sentence.heads[node]}
    root: int | str = tree.root
    if len(top := with_inserted(tree.root)) > 1:
        nodes[root := "top"] = {**nodes[tree.root], "children": top, "head": tree.root}
    brackets = bracketed(reordered_tree(sentence))
    return {"root": root, "nodes": nodes, "text": sentence.text, "brackets": brackets}
