"""Is it real? Every system against the baseline, by three tests."""

import streamlit as st

from app.pages.compare.view import View
from app.pages.text import alert
from app.report import tables

METHOD = """
- **Paired bootstrap** draws new test sets from this one, as sacreBLEU does. The brackets hold
  95% of the differences.
- **Approximate randomisation** swaps the two systems' sentences at random, and counts how often
  the difference is still as large. The verdict needs both tests to agree.
- **The sign test** (Collins et al. 2005) puts one sentence of the system into the baseline's
  output, and sees whether the corpus score rises or falls.

All three ask whether other *sentences* would give another answer. Another *seed* may too: train
several, and the tests use their mean. The p-values are not adjusted for testing many systems.
"""


def render(view: View) -> None:
    comparison = view.comparison
    if len(comparison.systems) < 2:
        alert("Choose or upload a second system to test it against this one.", "info")
        return
    for contrast in comparison.contrasts():
        alert(contrast.verdict, "info")
    for metric in comparison.quality_metrics:
        with st.container(horizontal=True, gap="medium"):
            view.table(tables.significance(comparison, metric))
            if len(comparison.systems) > 2:
                view.table(tables.all_pairs(comparison, metric))
    with st.expander("How to read this"):
        st.markdown(METHOD)
