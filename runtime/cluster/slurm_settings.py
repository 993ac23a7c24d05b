"""The jobs to ask of Slurm, as a TOML file says them."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from runtime.sections import OneOrMore, Section

SlurmName = Annotated[str, Field(pattern=r"^[\w.,@-]+$")]


class Jobs(Section):
    """Jobs of one kind. Each is one worker, which runs a task on each of its cores."""

    jobs: int = Field(default=1, ge=1, le=1000)
    cores: int = Field(default=4, ge=1, le=1024)
    memory: str = Field(default="16GB", pattern=r"^[1-9]\d* ?[MGT](i?B)?$")
    walltime: str = Field(default="04:00:00", pattern=r"^(\d+-)?\d+(:\d+){0,2}$")
    queue: SlurmName | None = None
    account: SlurmName | None = None
    directives: OneOrMore[str] = ()
    """More options for `sbatch`."""
    prologue: OneOrMore[str] = ()
    """Shell commands that come before the worker's."""


class GpuJobs(Jobs):
    gpus: int = Field(default=1, ge=1, le=64)


class Slurm(Section):
    host: Annotated[str, Field(pattern=r"^\w[\w.@-]*$")] | None = None
    """What the nodes call this machine, if not by its own name."""
    cpu: Jobs | None = None
    gpu: GpuJobs | None = None

    @model_validator(mode="after")
    def _asks_for_jobs(self) -> Self:
        if not (self.cpu or self.gpu):
            raise ValueError("this asks for no jobs. Add a [cpu] or a [gpu] table.")
        return self
