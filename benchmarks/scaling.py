"""Every feature through Python, the command and the page, at usual and ten times the usual size.

    python benchmarks/scaling.py [FEATURE...] [--through python command page] [--again]

Needs tanaka/, kyoto/, ntrex/, metrics/ and dictionaries/ in REORDERLAB_DATA, Chromium, and Linux or
macOS. Inputs and figures are kept in --work, so a second call measures only what is missing.
"""

import argparse
import json
import shlex
import subprocess
import sys
from itertools import product
from pathlib import Path

from platformdirs import user_cache_path
from scale import calls, meters, visits
from scale.features import FEATURES, SCALES, SIZES

INTERFACES = ("python", "command", "page")


def python(statement: str) -> list[str]:
    here = str(Path(__file__).resolve().parent)
    return [sys.executable, "-P", "-c", f"import sys; sys.path.append({here!r}); {statement}"]


def measure(work: Path, feature: str, interface: str, size: str) -> meters.Cost | None:
    """None if the feature has no such interface."""
    folder, keep = work / size, SIZES["lines"] * SCALES[size] // 8
    with meters.scratch_folder(work) as scratch:
        out = str(scratch / "out")
        if interface == "page":
            visit = getattr(visits, feature, None)
            return visit and meters.of_page(visit, folder, scratch, from_launch=feature == "start")
        if interface == "python":
            if not hasattr(calls, feature):
                return None
            command = python(f"from scale import calls; calls.{feature}(calls.Path({out!r}))")
        else:
            words = shlex.split(FEATURES[feature].command)
            filled = ({"OUT": out, "KEEP": str(keep)}.get(word, word) for word in words)
            command = [meters.REORDERLAB, "--workspace", "workspace", *filled]
        return meters.of_command(command, folder, scratch)


def summary(figures: dict[str, list[float]]) -> dict[str, dict[str, float]]:
    """Growth from the usual size to ten times that, and CPU time beside Python's at ten times."""
    found = {}
    for feature, interface in product(FEATURES, INTERFACES):
        usual, tenfold = (figures.get(f"{feature} {interface} {size}") for size in SCALES)
        if usual and tenfold:
            ratios = {"cpu_growth": tenfold[1] / usual[1], "memory_growth": tenfold[2] / usual[2]}
            if base := figures.get(f"{feature} python tenfold"):
                ratios["cpu_over_python"] = tenfold[1] / base[1]
            found[f"{feature} {interface}"] = {name: round(x, 1) for name, x in ratios.items()}
    return found


def print_table(figures: dict[str, list[float]], features: list[str]) -> None:
    print("| Feature | Usual size | Through | CPU s | Growth | × Python | Wall s | Peak MB |")
    print("|---" * 8 + "|")
    for name, ratios in summary(figures).items():
        feature, interface = name.split()
        if feature in features:
            wall, cpu, peak = zip(*(figures[f"{name} {size}"] for size in SCALES), strict=True)
            unit = FEATURES[feature].unit
            cells = [feature, f"{SIZES[unit]:,} {unit}", interface, "{:.1f} → {:.1f}".format(*cpu)]
            cells += [ratios["cpu_growth"], ratios.get("cpu_over_python", "")]
            cells += ["{:.1f} → {:.1f}".format(*wall), "{} → {}".format(*peak)]
            print(f"| {' | '.join(map(str, cells))} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("features", nargs="*", help=f"of: {', '.join(FEATURES)}")
    parser.add_argument("--through", nargs="*", choices=INTERFACES, default=INTERFACES)
    parser.add_argument("--sizes", nargs="+", choices=SCALES, default=SCALES)
    parser.add_argument("--again", action="store_true", help="measure anew what was measured")
    parser.add_argument("--work", type=Path, default=user_cache_path("reorderlab") / "scaling")
    options = parser.parse_args()
    work, features = options.work.resolve(), options.features or list(FEATURES)
    if unknown := set(features) - FEATURES.keys():
        parser.error(f"no such feature: {', '.join(unknown)}")
    if not (stored := work / "figures.json").exists():
        # In a process of its own: a child's peak memory starts from its parent's.
        build = f"from scale import inputs; inputs.build(inputs.Path({str(work)!r}))"
        subprocess.run(python(build), check=True)
        stored.write_text("{}")
    figures = json.loads(stored.read_text())
    for case in product(features, options.through, options.sizes):
        if (options.again or " ".join(case) not in figures) and (cost := measure(work, *case)):
            print(*case, f"{cost.cpu:.1f} s", file=sys.stderr)
            figures[" ".join(case)] = cost
            stored.write_text(json.dumps(figures, indent=0))
    print_table(figures, features)
    print(json.dumps(summary(figures)))


if __name__ == "__main__":
    main()
