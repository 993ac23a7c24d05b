"""Keeping the page's address as the server last set it.

Each request from the browser carries the address, and Streamlit believes it. But a timer or a quick
click may send one before the browser has heard of a change, which would undo that change.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from urllib.parse import parse_qsl

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

Address = dict[str, str]
_CLOCK = count()


@dataclass
class _Visit:
    page: str
    addresses: list[Address]
    """From the last one that the browser is known to have had, to the one that it should have."""
    is_drawn: bool = False
    """If not, the next request may be the server's own, which says nothing of the browser."""
    began: int = field(default_factory=_CLOCK.__next__)

    def add(self, address: Address) -> None:
        if address != self.addresses[-1]:
            self.addresses.append(address)


@contextmanager
def latest_address(page: str) -> Iterator[None]:
    """Draw a page inside this. Links and the browser's Back button still lead where they say."""
    context = get_script_run_ctx()
    assert context
    with context.session_state.query_params() as query:  # before any callback changed it
        sent = {key: values[-1] for key, values in query._initial_query_params.items()}
        is_bound = query.is_bound  # to a widget, which alone may set it
    visit, last = _Visit(page, [sent]), st.session_state.get("visit")
    if last and last.page == page and sent in last.addresses and not context.is_history_navigation:
        had = max(n for n, address in enumerate(last.addresses) if address == sent)
        visit.addresses = last.addresses[had if last.is_drawn else 0 :]
    changed = st.query_params.to_dict()
    wanted = _rebased(sent, changed, visit.addresses[-1])
    if not wanted == changed == sent:  # Streamlit drops what an interrupted run tells the browser
        st.query_params.from_dict({k: value for k, value in wanted.items() if not is_bound(k)})
    visit.add(wanted)
    st.session_state["visit"] = visit
    try:
        yield
        visit.is_drawn = True
        st.session_state["last drawn"] = visit.began
    finally:
        visit.add(dict(parse_qsl(context.query_string, keep_blank_values=True)))


def on_real_change(callback: Callable[[], None]) -> Callable[[], None]:
    """For the `on_change` of a widget that sets the address, and stands in no fragment.

    A request may still carry the value of a widget that the server has just removed, by drawing
    the page without it. Streamlit takes that for a change.
    """
    made = next(_CLOCK)

    def guarded() -> None:
        is_on_page = made > st.session_state.get("last drawn", -1)
        if is_on_page and (context := get_script_run_ctx()) and not context.fragment_ids_this_run:
            callback()

    return guarded


def _rebased(sent: Address, changed: Address, latest: Address) -> Address:
    """`latest`, with the changes that this request's callbacks made to `sent`."""
    kept = {key: value for key, value in latest.items() if key in changed or key not in sent}
    return kept | {key: value for key, value in changed.items() if value != sent.get(key)}
