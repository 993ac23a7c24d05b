"""Connecting to a Dask scheduler that somebody else has started."""

import asyncio
import warnings
from concurrent.futures import ThreadPoolExecutor

from distributed import Client, Security
from distributed.comm.core import connect
from distributed.versions import VersionMismatchWarning

from corpus.errors import InputError

SECONDS_TO_CONNECT = 10


def client_of(address: str) -> Client:
    try:
        # In a thread, because a notebook's own thread runs an event loop already.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, _greet(address)).result()
        with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
            return Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except Exception as error:  # what answers may be no scheduler, or one of another version
        raise InputError(
            f"The Dask scheduler at {address} cannot be reached ({str(error) or 'no answer'}). "
            "Check the address and the port, and that `dask scheduler` is running there."
        ) from None


async def _greet(address: str) -> None:
    """Dask's own client would wait for ever on a port that is open but silent."""
    keys = Security().get_connection_args("client")
    greeting = connect(address, timeout=SECONDS_TO_CONNECT, **keys)
    await (await asyncio.wait_for(greeting, SECONDS_TO_CONNECT)).close()
