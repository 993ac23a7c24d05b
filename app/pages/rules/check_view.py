"""The translation check: a line under tau, and its details in the panel."""

from app.pages.rules.actions import Controller
from app.pages.rules.channel import Json
from corpus.errors import InputError
from corpus.files import explained
from experiment.check.change import Change
from workbench.studio.checking import BASELINES, Baseline


def check_view(controller: Controller) -> Json | None:
    """None where the sentences have no translations."""
    if not (check := controller.check):
        return {} if controller.translation_check else None
    outdated = bool(controller.studio.error) or not check.is_for(controller.evaluation)
    try:
        result = check.work.result()
    except (InputError, OSError) as error:
        return {"error": str(explained(error) if isinstance(error, OSError) else error)}
    if result is None:
        return {"running": check.work.task or "Reading the pairs"}
    changes = [_change(name, change) for name, change in result.changes.items()]
    return {"outdated": outdated, "method": result.method, "changes": changes}


def _change(baseline: Baseline, change: Change) -> Json:
    return {
        "against": BASELINES[baseline],
        "verdict": change.verdict(BASELINES[baseline]),
        **change.as_json(),
    }
