"""What Reorderlab does, and the way through it."""

import streamlit as st

from app.pages import session
from app.pages.navigation import page
from app.pages.removal import show_trash
from app.pages.text import literal, table
from workbench.workspace_summary import summarise, usual_bridge

EXAMPLE = {
    "A plain sentence": "The child fed the goat .",
    "Reordered by rules": "child `_va0` goat `_va2` fed .",
    "Translated word by word": "子供 は ヤギ を 養った 。",
}
STEPS = {
    "data": "Bring sentence pairs and plenty of {bridge}, or fetch a public corpus.",
    "rules": "Write rules that put {bridge} in the other language's order, and see if they help.",
    "lexicon": "Check the dictionary that translates the reordered {bridge} word by word.",
    "runs": "Train models with and without your rules. They go on if you close this tab.",
    "compare": "See which translates better, by sentence length and side by side.",
    "translate": "Draft a document, see what to distrust, and train on your corrections.",
}


def render() -> None:
    bridge = literal(usual_bridge(session.workspace()).name)
    st.title("Reorderlab", anchor=False)
    st.write(
        f"Translate a language that has little parallel text and a word order far from {bridge}. "
        f"Your rules turn plain {bridge} into more training data:"
    )
    table(list(EXAMPLE), [list(EXAMPLE.values())])
    so_far, columns = _so_far(), st.columns(len(STEPS), border=True)
    for number, (column, name) in enumerate(zip(columns, STEPS, strict=True), 1):
        column.page_link(page(name), label=f"**{number}. {page(name).title}** →")
        column.write(STEPS[name].format(bridge=bridge))
        if so_far.get(name):
            column.caption(so_far[name])

    sample, real = st.columns(2, border=True)
    sample.subheader("Try it on the built-in sample", anchor=False)
    sample.write(
        "Model-written and generated pairs for Japanese. Nothing to bring, and the "
        "systems train in a minute or two. Its scores are only a demonstration."
    )
    sample.page_link(page("rules"), label="Write a first rule →", query_params={"corpus": "sample"})
    sample.page_link(
        page("runs"), label="Run the demonstration →", query_params={"corpus": "sample"}
    )
    real.subheader("Use real data", anchor=False)
    real.write(
        "The Tanaka corpus has 50,000 real pairs for Japanese, a download of 5 MB. "
        "Or bring a spreadsheet in your own language."
    )
    real.page_link(page("runs"), label="Run on Tanaka →", query_params={"corpus": "tanaka"})
    real.page_link(page("data"), label="Add your own corpus →", query_params={"new": ""})
    real.page_link(
        page("runs"), label="Repeat our experiments →", query_params={"experiment": "tanaka-3k"}
    )
    show_trash()
    st.caption(f"Your work is kept as plain files in {literal(str(session.workspace().root))}")


def _so_far() -> dict[str, str]:
    """What the workspace has at each step, for those who come back."""
    summary = summarise(session.workspace())
    counts = {
        "data": (summary.corpora, "own corpus", "own corpora"),
        "rules": (summary.rule_sets, "own rule set", "own rule sets"),
        "lexicon": (summary.lexicons, "language edited", "languages edited"),
        "compare": (summary.runs.pop("finished", 0), "finished run", "finished runs"),
    }
    found = {step: f"{n} {one if n == 1 else more}" for step, (n, one, more) in counts.items() if n}
    return found | {"runs": ", ".join(f"{n} {state}" for state, n in summary.runs.items())}
