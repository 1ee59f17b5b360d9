#!/usr/bin/env python3
"""Measures how the command's CPU time and memory grow with each shape of gen_scale.py.

Fails if ten times the size costs more than 15 times as much without validation, if any run takes
10 s or 2 GB, or if a shape is refused for anything but its nesting. Needs spirv-as and GNU time.
"""
from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GENERATOR = ROOT / "test/robustness/gen_scale.py"
NESTED = ["nest", "elseif"]
SHAPES = ["straight", "ifs", *NESTED, "loops", "switch", "fallthrough", "functions", "names", "struct", "dag",
          "specdag"]
SIZES = [100, 1000, 10000]
MAX_GROWTH = 15
MAX_SECONDS = 10
MAX_MEGABYTES = 2048


@dataclass
class Cost:
    seconds: float
    megabytes: float
    status: int

    def __str__(self) -> str:
        return f"{self.seconds * 1000:.0f} ms, {self.megabytes:.0f} MB" + (", refused" if self.status else "")


def measure(command: list[str]) -> Cost:
    # A child's peak memory starts from its parent's, so the small `time` stands between us.
    with subprocess.Popen(["/usr/bin/time", "-f", "%M", *command], stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, text=True) as child:
        assert child.stderr
        kilobytes = int(child.stderr.read().split()[-1])
        _, status, usage = os.wait4(child.pid, 0)
    return Cost(usage.ru_utime + usage.ru_stime, kilobytes / 1024, os.waitstatus_to_exitcode(status))


def faults(shape: str, costs: list[Cost], validated: Cost) -> list[str]:
    checks = {
        "superlinear": any(large.seconds > MAX_GROWTH * small.seconds or large.megabytes > MAX_GROWTH * small.megabytes
                           for small, large in pairwise(costs) if not large.status),
        "too costly": any(cost.seconds >= MAX_SECONDS or cost.megabytes >= MAX_MEGABYTES
                          for cost in [*costs, validated]),
        "crashed": any(cost.status > 1 for cost in [*costs, validated]),
        "refused": any(cost.status for cost in costs[:1 if shape in NESTED else 2]),
    }
    return [name for name, failed in checks.items() if failed]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", default=SHAPES)
    parser.add_argument("--command", default=str(ROOT / "build/spv2wgsl"))
    parser.add_argument("--runs", type=int, default=3, help="the least time of these counts, without validation")
    args = parser.parse_args()
    print("| Shape |", " | ".join(f"{size:,}" for size in SIZES), f"| {SIZES[-1]:,}, validated |")
    print("|---" * (len(SIZES) + 2) + "|")
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        module = f"{folder}/module.spv"
        for shape in args.shapes:
            costs = []
            for size in SIZES:
                text = subprocess.check_output([sys.executable, GENERATOR, "--shape", shape, "--size", str(size)])
                subprocess.run(["spirv-as", "--target-env", "spv1.3", "-o", module, "-"], input=text, check=True)
                runs = [measure([args.command, "--no-validate", module]) for _ in range(args.runs)]
                costs.append(min(runs, key=lambda cost: cost.seconds))
            validated = measure([args.command, module])
            found = faults(shape, costs, validated)
            failed |= bool(found)
            print(f"| `{shape}` |", " | ".join(map(str, [*costs, validated])), "|", *found, flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
