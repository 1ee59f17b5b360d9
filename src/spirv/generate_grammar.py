"""Writes the tables of grammar.cc from SPIRV-Headers' JSON grammars.

usage: generate_grammar.py INCLUDE/spirv/unified1 OUTPUT
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# The grammar's classes that OpClass has. Any other is kOther.
CLASSES = {
    "Annotation", "Arithmetic", "Atomic", "Barrier", "Bit", "Composite", "Constant-Creation",
    "Control-Flow", "Conversion", "Debug", "Derivative", "Extension", "Function", "Group", "Image",
    "Memory", "Mode-Setting", "Non-Uniform", "Relational_and_Logical", "Type-Declaration",
}  # fmt: skip
KINDS = {
    "LiteralString": "kString",
    "LiteralContextDependentNumber": "kNumber",
    "LiteralSpecConstantOpInteger": "kOpcode",
    "PairLiteralIntegerIdRef": "kNumberAndId",
    "PairIdRefLiteralInteger": "kIdAndLiteral",
    "PairIdRefIdRef": "kIdAndId",
}
CATEGORIES = {"Id": "kId", "ValueEnum": "kEnumerant", "BitEnum": "kMask"}
QUANTITIES = {"": "kOne", "?": "kOptional", "*": "kAny"}


def class_of(instruction: Json) -> str:
    # The grammar files some vendors' types under the vendor.
    name = "Type-Declaration" if instruction["opname"].startswith("OpType") else instruction["class"]
    return "k" + re.sub(r"[-_]", "", name.title()) if name in CLASSES else "kOther"


class Operands:
    """One array that holds each distinct list of operands once."""

    def __init__(self, kinds: list[Json]) -> None:
        self.kinds = {kind["kind"]: (number, kind) for number, kind in enumerate(kinds)}
        self.rows: list[str] = []
        self.starts: dict[tuple[str, ...], int] = {}

    def row(self, operand: Json) -> str:
        number, kind = self.kinds[operand["kind"]]
        ours = KINDS.get(kind["kind"], CATEGORIES.get(kind["category"], "kLiteral"))
        # A list is named as "'Argument 0', +\n'Argument 1', +\n...".
        name = re.sub(r"['~]", "", str(operand.get("name", kind["kind"])).split(",")[0])
        quantity = QUANTITIES[operand.get("quantifier", "")]
        return f"{{{json.dumps(name)}, OperandKind::{ours}, Quantity::{quantity}, {number}}}"

    def add(self, operands: list[Json]) -> str:
        rows = tuple(self.row(o) for o in operands if not o["kind"].startswith("IdResult"))
        if rows not in self.starts:
            self.starts[rows] = len(self.rows)
            self.rows += rows
        return f"{{{self.starts[rows]}, {len(rows)}}}"


def table(declaration: str, rows: list[str]) -> str:
    return f"constexpr {declaration}[] = {{\n" + "".join(f"    {row},\n" for row in rows) + "};\n"


def generate(folder: Path) -> str:
    core = json.loads((folder / "spirv.core.grammar.json").read_bytes())
    opencl = json.loads((folder / "extinst.opencl.std.100.grammar.json").read_bytes())
    operands = Operands(core["operand_kinds"])

    # Older grammars repeat an instruction or an enumerant under each of its names.
    opcodes: dict[int, str] = {}
    for instruction in core["instructions"]:
        listed = instruction.get("operands", [])
        has_type, has_result = (
            json.dumps(any(o["kind"] == kind for o in listed)) for kind in ("IdResultType", "IdResult")
        )
        opcodes.setdefault(
            instruction["opcode"],
            f'{{"{instruction["opname"]}", spv::Op{{{instruction["opcode"]}}}, '
            f"OpClass::{class_of(instruction)}, {has_type}, {has_result}, {operands.add(listed)}}}",
        )
    parameters = {
        (number, int(str(enumerant["value"]), 0)): operands.add(enumerant["parameters"])
        for number, kind in operands.kinds.values()
        for enumerant in kind.get("enumerants", [])
        if enumerant.get("parameters")
    }
    extended = {i["opcode"]: operands.add(i["operands"]) for i in opencl["instructions"]}

    return "\n".join([
        "// Written by generate_grammar.py.\n",
        table("Operand kOperands", operands.rows),
        table("OpcodeInfo kOpcodes", [row for _, row in sorted(opcodes.items())]),
        table("Parameters kParameters",
              [f"{{{kind}, {value}U, {row}}}" for (kind, value), row in sorted(parameters.items())]),
        table("OperandList kOpenClOperands",
              [extended.get(number, "{0, 0}") for number in range(max(extended) + 1)]),
    ])  # fmt: skip


if __name__ == "__main__":
    output = Path(sys.argv[2])
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(generate(Path(sys.argv[1])), encoding="utf-8")
