#!/usr/bin/env python3
"""Compiles real shaders with Wavesmith and with llc, counts their instructions beside ACO's, and runs them.

Exits with 1 if a shader does not compile, or exports or stores something else than llc's code.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean

from radv import FAMILIES, Radv

ROOT = Path(__file__).resolve().parents[3]
WAVES = 6
# A loop that the seed counts may outlast all the first waves.
MORE_WAVES = 48
INCONCLUSIVE = 2
INSTRUCTION = re.compile(r"^\s+((?:[sv]|ds|t?buffer|image|global|flat|scratch|lds)_\w+|exp|export)\b", re.MULTILINE)


def output(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if "shade" in command and done.returncode == INCONCLUSIVE:
        if command[-1] == f"--count={WAVES}":
            return output(*command[:-1], f"--count={MORE_WAVES}")
        print(f"{command[2]} was not compared, since no wave ended", file=sys.stderr)
    elif done.returncode != 0:
        raise RuntimeError((done.stdout + done.stderr).strip().splitlines()[0])
    return done.stdout


def instructions(assembly: Path) -> int:
    return sum(name != "s_code_end" for name in INSTRUCTION.findall(assembly.read_text()))


def defined(source: Path) -> Path:
    """A copy with zero for what is undefined, which two compilers may otherwise fill differently."""
    copy = source.with_suffix(".defined")
    copy.write_text(re.sub(r"\b(undef|poison)\b(?!, (align|section))", "zeroinitializer", source.read_text()))
    return copy


def by_llc(source: Path, gpu: str, kind: str) -> Path:
    result = source.with_suffix(f".llc.{'s' if kind == 'asm' else 'o'}")
    if not result.exists():
        output("llc-22", f"-mcpu={gpu}", f"-filetype={kind}", source, "-o", result)
    return result


def check_values(source: Path, gpu: str, project: Path) -> None:
    plain, ours = defined(source), source.with_suffix(".ours.o")
    output(project / "bin/llc", f"-mcpu={gpu}", "-filetype=obj", "-verify-machineinstrs", plain, "-o", ours)
    lanes = 32 if "+wavefrontsize32" in source.read_text() else 64
    output(
        project / "wavesmith",
        "shade",
        ours,
        by_llc(plain, gpu, "obj"),
        f"--features=+wavefrontsize{lanes}",
        f"--count={WAVES}",
    )


def measure(sources: list[Path], gpu: str, project: Path, runs: bool) -> int:
    """Prints a row of the table, and returns the number of failures."""
    ours, aco, failures = [], [], 0
    for source in sources:
        try:
            peer = instructions(by_llc(source, gpu, "asm"))
        except RuntimeError as failure:
            print(f"{gpu} {source.stem} is left out, since llc fails: {failure}", file=sys.stderr)
            continue
        try:
            output(project / "bin/llc", f"-mcpu={gpu}", source, "-o", source.with_suffix(".ours.s"))
            ours.append(instructions(source.with_suffix(".ours.s")) / peer)
            # The driver sometimes divides a pipeline into other programs for ACO.
            name = source.name.split(".")[0]
            if len(list(source.parent.glob(f"{name}.*.aco"))) == len(list(source.parent.glob(f"{name}.*.ll"))):
                aco.append(instructions(source.with_suffix(".aco")) / peer)
            if runs:
                check_values(source, gpu, project)
        except RuntimeError as failure:
            print(f"{gpu} {source.stem}: {failure}", file=sys.stderr)
            failures += 1
    print(f"| {gpu} | {len(ours)} | {failures} | {geometric_mean(ours):.3f} | {geometric_mean(aco):.3f} |", flush=True)
    return failures


def check_random(count: int, gpu: str, project: Path, folder: Path) -> int:
    """Compiles random pixel shaders at each level and wave size in turn, and returns the number of failures."""
    failures = 0
    for seed in range(count):
        source = folder / f"random-{gpu}-{seed}.ll"
        source.write_text(output(project / "wavesmith", "fuzz", "--print-shader", f"--target={gpu}", f"--seed={seed}"))
        lanes = f"+wavefrontsize{32 if seed // 4 % 2 and gpu != 'gfx900' else 64}"
        flags: list[str | Path] = [f"-mcpu={gpu}", f"-mattr={lanes}", "-filetype=obj", source, "-o"]
        try:
            output(project / "bin/llc", f"-O{seed % 4}", "-verify-machineinstrs", *flags, source.with_suffix(".ours.o"))
            output("llc-22", *flags, source.with_suffix(".llc.o"))
            output(
                project / "wavesmith",
                "shade",
                source.with_suffix(".ours.o"),
                source.with_suffix(".llc.o"),
                f"--features={lanes}",
                f"--count={WAVES}",
            )
        except RuntimeError as failure:
            print(f"{source}: {failure}", file=sys.stderr)
            failures += 1
    print(f"{gpu}: {count - failures} of {count} random shaders agree")
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the driver and the shaders are kept")
    parser.add_argument("--target", choices=FAMILIES, action="append")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take one shader in N")
    parser.add_argument("--count-only", action="store_true", help="do not run the shaders")
    parser.add_argument("--random", type=int, metavar="N", help="check N random pixel shaders instead")
    parser.add_argument("--project", type=Path, default=ROOT)
    options = parser.parse_args()
    if options.random:
        folder = options.folder / "random"
        folder.mkdir(parents=True, exist_ok=True)
        return min(
            sum(check_random(options.random, gpu, options.project, folder) for gpu in options.target or FAMILIES), 1
        )
    Radv(options.folder).capture()
    print("| GPU | shaders | failures | Wavesmith ÷ llc | ACO ÷ llc |\n|---|---|---|---|---|")
    failures = sum(
        measure(
            sorted((options.folder / gpu).glob("*.ll"))[:: options.every], gpu, options.project, not options.count_only
        )
        for gpu in options.target or FAMILIES
    )
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
