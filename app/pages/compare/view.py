"""What all the tabs look at, and the pieces that they are built from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import streamlit as st

from app.pages import navigation
from app.pages.text import alert, literal
from app.report.formats import as_html
from app.report.plots import Figure, toolbar
from app.report.tables import ScoreTable
from corpus.ngrams import Integers
from eval.comparison import Comparison
from eval.contrast import Contrast
from eval.selection import ALL
from experiment.comparing.runs import RunSystem

TAB, SPLIT = "tab", "set"
SENTENCES_TAB = "Side by side"

Bucket = tuple[str, Integers]
"""A name for some sentences, and their indices."""


@dataclass(frozen=True)
class View:
    comparison: Comparison
    colours: Mapping[str, str]
    trained: Sequence[RunSystem] = ()
    """Those of the systems that come from runs."""
    split: str | None = None
    """dev or test, where the sentences are a run's."""

    def key(self, name: str) -> str:
        """For a widget whose value means nothing in another comparison."""
        sample = self.comparison.sample
        return f"{name}-{sample.name}-{sample.digest}"

    @property
    def bucket_key(self) -> str:
        """Near-duplicates and word frequencies depend on the amount of data."""
        return self.key(f"bucket-{self.comparison.pairs}")

    def table(self, table: ScoreTable) -> None:
        st.html(as_html(table, self.colours), width="content")

    def chart(self, plot: Figure, key: str, bucket: Callable[[int], Bucket] | None = None) -> None:
        """With `bucket`, a click opens the sentences of the bucket at that place."""
        # A new key after each click forgets the selection, so the same bucket can open again.
        key = f"{key}-{st.session_state.get('bucket-clicks', 0)}"
        st.plotly_chart(
            plot,
            key=key,
            config=toolbar(plot),
            on_select=partial(self._open, key, bucket) if bucket else "ignore",
            selection_mode="points",
            alt=plot["layout"]["title"]["text"],
        )

    def _open(self, key: str, bucket: Callable[[int], Bucket]) -> None:
        for point in st.session_state[key].selection.points[:1]:
            st.session_state[self.bucket_key] = bucket(round(point["x"]))
            st.session_state[self.key("search")] = ""
            st.session_state[self.key("only")] = ALL
            st.session_state["bucket-clicks"] = st.session_state.get("bucket-clicks", 0) + 1
            st.session_state[TAB] = SENTENCES_TAB


def kept(key: str) -> dict[str, Any]:
    """The settings of a widget whose value outlasts a visit to another tab or page."""
    return {"key": key, "persist_state": "session"}


def show_verdicts(contrasts: Sequence[Contrast], trained: Sequence[RunSystem]) -> None:
    """Where a verdict rests on a run's only seed, a link offers to train with more."""
    for contrast in contrasts:
        alert(contrast.verdict, "info")
    lone = {name for contrast in contrasts for name in contrast.with_one_seed}
    for run in dict.fromkeys(each.run for each in trained if each.name in lone):
        if len(run.seeds) == 1:
            st.page_link(
                navigation.page("runs"),
                label=literal(f"Train '{run.name}' again with three seeds →"),
                query_params={"clone": run.name, "seeds": "3"},
            )


@lru_cache(maxsize=16)
def remembered(comparison: Comparison) -> Comparison:
    """The first comparison equal to this one, with all that it has worked out since."""
    return comparison
