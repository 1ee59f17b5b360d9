"""Checks that each folder of src/ includes only those before it. Arguments: the files to check."""

import re
import sys
from pathlib import Path

# In the order of docs/architecture.md.
FOLDERS = [
    "support", "target", "spirv", "load", "cfg", "validate",
    "legalize", "interface", "wgsl", "emit", "reflect", "api",
]  # fmt: skip
# What a folder may include, where that is less than all before it.
NARROWER = {"wgsl": ["support", "target"], "reflect": ["support", "target", "spirv", "cfg", "interface"]}
# SPIRV-Tools' private headers, the optimizer's among them, are under source/.
MAY_USE_OPT = ["load", "validate"]


def complaint(folder: str, header: str) -> str | None:
    # SPIRV-Headers is under spirv/unified1/.
    other = "" if header.startswith("spirv/unified1/") else header.split("/")[0]
    if other == "source" and folder not in MAY_USE_OPT:
        return f"only {' and '.join(MAY_USE_OPT)} may include SPIRV-Tools' private headers"
    allowed = NARROWER.get(folder, FOLDERS[: FOLDERS.index(folder)])
    if other in (".", "..") or (other in FOLDERS and other not in [*allowed, folder]):
        return f"{folder}/ may include only: {', '.join([*allowed, folder])}"
    return None


def check(path: Path) -> list[str]:
    folder = path.parts[1]
    if folder not in FOLDERS:
        return [f"{path}: give {folder}/ its place in {Path(__file__).name}"]
    return [
        f"{path}:{number}: {problem}"
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if (found := re.match(r'\s*#\s*include\s*["<](.+?)[">]', line)) and (problem := complaint(folder, found[1]))
    ]


if __name__ == "__main__":
    problems = [problem for name in sys.argv[1:] for problem in check(Path(name))]
    sys.exit("\n".join(problems) or None)
