"""Export: the report, the tables and the figures, as they stand on this page."""

from functools import partial

import streamlit as st

from app.pages.compare.scores import chosen_lengths, pick_metrics
from app.pages.compare.view import View
from app.pages.session import progress_bar
from app.report import formats, summary, tables
from app.report.document import as_document
from app.report.figures import all_figures
from app.report.plots import on_paper, toolbar
from experiment.comparing.reordering import word_order_taus


def render(view: View) -> None:
    comparison, sample, taus = view.comparison, view.comparison.sample, None
    buttons = st.container(horizontal=True, vertical_alignment="center")
    if sample.source and st.checkbox("Also group by reordering, which aligns the words first"):
        with progress_bar() as progress:
            taus = word_order_taus(sample, progress)
    breakdowns = sample.breakdowns(chosen_lengths(view), taus)

    def latex() -> str:
        return formats.as_latex(tables.all_tables(comparison, breakdowns), comparison)

    download = partial(buttons.download_button, icon=":material/download:", on_click="ignore")
    download(
        "HTML report", partial(as_document, comparison, breakdowns, view.colours), "report.html"
    )
    download("LaTeX tables", latex, "tables.tex")
    scores = partial(summary.score_rows, comparison, breakdowns)
    download("Scores as CSV", lambda: formats.as_csv(scores()), "scores.csv")
    sentences = partial(summary.sentence_rows, comparison)
    download("Sentences as CSV", lambda: formats.as_csv(sentences()), "sentences.csv")

    metrics = pick_metrics(view)
    st.caption("The figures as they will print. The camera on each saves it as SVG.")
    with st.container(horizontal=True):
        for number, plot in enumerate(all_figures(comparison, breakdowns, view.colours, metrics)):
            config = toolbar(plot) | {"displayModeBar": True}
            st.plotly_chart(
                on_paper(plot), theme=None, width=640, config=config, key=f"paper-{number}"
            )
