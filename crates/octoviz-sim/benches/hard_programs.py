"""Times `octoviz part2` beside Z3's optimiser, on the programs that backtracking cannot solve.

    pip install z3-solver
    python3 crates/octoviz-sim/benches/hard_programs.py target/release/octoviz [EVERY]

EVERY takes only every so-many-th program. Both are timed in CPU seconds. Z3 is given the program
unrolled on 64-bit vectors, which spares it the proof that no longer A works, and only its `check`
is timed. octoviz is timed as a whole process.
"""

import csv
import importlib
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

z3: Any = importlib.import_module("z3")  # It has no type hints.

BITS = 64
CASES = Path(__file__).parent.parent / "tests" / "sim" / "hard-programs.tsv"


def prints(program: list[int], target: list[int], first_a: Any) -> Any:
    """The condition that the program prints the target. Every loop of it must print."""
    zero = z3.BitVecVal(0, BITS)
    successes = []
    # A path: its address, A, B and C, how much it printed, its conditions, and whether A is 0.
    paths = [(0, first_a, zero, zero, 0, [first_a != 0], False)]
    while paths:
        address, a, b, c, printed, conditions, is_spent = paths.pop()
        while address + 1 < len(program) and printed <= len(target):
            opcode, operand = program[address : address + 2]
            literal = z3.BitVecVal(operand, BITS)
            combo = {4: a, 5: b, 6: c}.get(operand, literal)
            address += 2
            if opcode == 0:
                a = z3.LShR(a, combo)
            elif opcode == 1:
                b = b ^ literal
            elif opcode == 2:
                b = combo & 7
            elif opcode == 3 and not is_spent:
                paths.append((address, zero, b, c, printed, [*conditions, a == 0], True))
                conditions.append(a != 0)
                address = operand
            elif opcode == 4:
                b = b ^ c
            elif opcode == 5:
                if printed < len(target):
                    conditions.append(combo & 7 == target[printed])
                printed += 1
            elif opcode == 6:
                b = z3.LShR(a, combo)
            elif opcode == 7:
                c = z3.LShR(a, combo)
        if printed == len(target):
            successes.append(z3.And(conditions))
    return z3.Or(successes)


def by_z3(program: str, target: str) -> tuple[str, float]:
    a = z3.BitVec("a", BITS)
    optimiser = z3.Optimize()
    optimiser.add(prints(numbers(program), numbers(target), a))
    optimiser.minimize(a)
    start = time.process_time()
    result = optimiser.check()
    seconds = time.process_time() - start
    return (str(optimiser.model()[a]) if result == z3.sat else "none"), seconds


def by_octoviz(binary: str, program: str, target: str) -> tuple[str, float]:
    command = [binary, "part2", "--program", program, "--target", target]
    start = children_seconds()
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    return ("none" if run.returncode == 3 else run.stdout.strip()), children_seconds() - start


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def numbers(text: str) -> list[int]:
    return [int(number) for number in text.split(",")]


def main(binary: str, every: str = "1") -> None:
    with CASES.open() as lines:
        cases = list(csv.DictReader(lines, delimiter="\t"))[:: int(every)]
    ours = theirs = 0.0
    for case in cases:
        our_answer, our_seconds = by_octoviz(binary, case["program"], case["target"])
        their_answer, their_seconds = by_z3(case["program"], case["target"])
        if not our_answer == their_answer == case["smallest"]:
            sys.exit(f"{case}: octoviz says {our_answer}, and Z3 {their_answer}")
        ours += our_seconds
        theirs += their_seconds
    print("| Programs | Z3 | octoviz | Times faster |\n|--:|--:|--:|--:|")
    print(f"| {len(cases)} | {theirs:.1f} s | {ours:.2f} s | {theirs / ours:.0f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
