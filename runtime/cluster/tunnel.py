"""What a Slurm job runs: a Dask worker on loopback, joined by SSH to the scheduler's machine.

python -P -m runtime.cluster.tunnel HOST SCHEDULER_PORT [OPTIONS OF DASK WORKER]
"""

import re
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

LOOPBACK = "127.0.0.1"
SSH_OPTIONS = (
    "BatchMode=yes",
    "ConnectTimeout=30",
    "ControlPath=none",
    "ExitOnForwardFailure=yes",
    "LogLevel=INFO",  # at which it names the port that it was given
    "ServerAliveInterval=60",
)


def main(host: str, scheduler_port: str, *options: str) -> int:
    with socket.create_server((LOOPBACK, 0)) as one, socket.create_server((LOOPBACK, 0)) as other:
        scheduler, worker = (f"{LOOPBACK}:{each.getsockname()[1]}" for each in (one, other))
    forwards = ["-L", f"{scheduler}:{LOOPBACK}:{scheduler_port}", "-R", f"{LOOPBACK}:0:{worker}"]
    with _tunnel(host, forwards) as port_there:
        return subprocess.call(
            [
                *(sys.executable, "-P", "-m", "distributed.cli.dask_worker", f"tls://{scheduler}"),
                *("--listen-address", f"tls://{worker}"),
                *("--contact-address", f"tls://{LOOPBACK}:{port_there}"),
                *("--dashboard-address", f"{LOOPBACK}:0", "--no-dashboard", "--no-nanny"),
                *options,
            ]
        )


@contextmanager
def _tunnel(host: str, forwards: list[str]) -> Iterator[str]:
    """Gives the port of `host` that leads back here."""
    command = ["ssh", "-N", *(f"-o{option}" for option in SSH_OPTIONS), *forwards, host]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, errors="replace") as ssh:
        assert ssh.stderr
        for line in ssh.stderr:
            if port := re.search(r"Allocated port (\d+)", line):
                break
            sys.stderr.write(line)
        else:
            sys.exit(f"The nodes must be able to run `ssh {host}` without a password.")
        Thread(target=sys.stderr.writelines, args=[ssh.stderr], daemon=True).start()
        try:
            yield port[1]
        finally:
            ssh.terminate()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
