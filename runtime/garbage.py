"""Making Python spend less time looking for reference cycles, of which we make few."""

import atexit
import gc

OBJECTS_BETWEEN_COLLECTIONS = 20_000


def collect_rarely() -> None:
    """For the start of a process. By default, imports and long lists are walked over and over."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # and once more at the end, when the system frees it all anyway
