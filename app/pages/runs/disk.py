"""Disk use, and clean-up."""

import streamlit as st

from app.job_text import disk_rows, size
from app.pages import session
from app.pages.removal import show_trash
from app.pages.text import alert, literal, plain, table
from experiment.disk.cleanup import clean_up, disk_use
from runtime.cache import default_root


def show_disk() -> None:
    workspace, top = session.workspace(), st.container()
    finished = st.checkbox(
        "Also the cache of finished runs",
        help="They stay whole. Their clones will have to parse and train again.",
    )
    uploads = st.checkbox("Also move uploads that are no longer used to the trash")
    if st.button("Clean up", type="primary", icon=":material/mop:"):
        freed = clean_up(workspace, finished=finished, uploads=uploads)
        alert(f"Freed {size(freed)}.", "success")

    use = disk_use(workspace)
    with top:
        table(["What", "Size", "By clean-up"], disk_rows(use))
        st.caption(f"All of your workspaces share the cache in {literal(str(default_root()))}")
    show_trash()
    if use.uploads:
        with st.expander("Uploads that are no longer used"):
            files = use.uploads.items()
            plain("\n".join(f"{path.rpartition('/')[2]}: {size(n)}" for path, n in files))
    if use.runs:
        with st.expander("Runs by size"):
            largest = sorted(use.runs.items(), key=lambda run: -run[1])
            plain("\n".join(f"{name}: {size(count)}" for name, count in largest))
