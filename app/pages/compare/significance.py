"""Is it real? Every system against the baseline, by each test."""

import streamlit as st

from app.pages.compare.view import View, show_verdicts
from app.pages.text import alert
from app.report import tables

METHOD = """
- **Paired bootstrap** draws new test sets from this one. The brackets hold 95% of the
  differences. Its p is two-sided, and so about twice sacreBLEU's.
- **Approximate randomisation** swaps the two systems' sentences at random, and counts how often
  the difference is still as large.
- **The sign test** (Collins et al. 2005) puts one sentence of the system into the baseline's
  output, and sees whether the corpus score rises or falls.
- **The test over seeds** appears where a system was trained several times. The other three ask
  whether other *sentences* would give another answer; this one also asks it of another *training*.

The verdict needs all of them but the sign test to agree. The p-values are not adjusted for testing
many systems.
"""


def render(view: View) -> None:
    comparison = view.comparison
    if len(comparison.systems) < 2:
        alert("Choose or upload a second system to test it against this one.", "info")
        return
    show_verdicts(comparison.contrasts(), view.trained)
    for each in comparison.tested:
        for metric in each.quality_metrics:
            with st.container(horizontal=True, gap="medium"):
                view.table(tables.significance(each, metric))
                if len(each.systems) > 2:
                    view.table(tables.all_pairs(each, metric))
    with st.expander("How to read this"):
        st.markdown(METHOD)
