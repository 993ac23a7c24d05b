"""Makes the soak's workers save checkpoints often, as its trainings last only a second."""

import sys

if "--multiprocessing-fork" in sys.orig_argv:
    from nmt.neural import loop

    loop.SECONDS_BETWEEN_CHECKPOINTS = 0.15
