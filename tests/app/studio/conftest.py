from itertools import count

import pytest
from studio_page import HEADER, Studio

from experiment.workspace.folder import Workspace
from workbench.studio.rule_sets import create

numbers = count()


@pytest.fixture
def unopened(page, workbench):
    name = create(Workspace.open(workbench.workspace), f"set-{next(numbers)}", HEADER)
    return Studio(page, name)


@pytest.fixture
def studio(unopened):
    return unopened.open()
