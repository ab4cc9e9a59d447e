import argparse
import importlib
import os
import platform
import tempfile
from pathlib import Path

from .timing import Bench

IN_MEMORY = Path("/dev/shm")


def main() -> None:
    modules = sorted(Path(__file__).parent.glob("bench_*.py"))
    names = [module.stem.removeprefix("bench_") for module in modules]
    parser = argparse.ArgumentParser("scripts/bench", description="Time Footing beside its peers.")
    parser.add_argument("names", nargs="*", metavar="BENCHMARK", help=f"any of {', '.join(names)}")
    parser.add_argument("--runs", type=int, default=5, help="how many to take the best of")
    parser.add_argument(
        "--folder",
        type=Path,
        default=IN_MEMORY if IN_MEMORY.is_dir() else None,
        help="where to make the inputs; it needs about 1.4 GB (default: %(default)s)",
    )
    options = parser.parse_args()
    if unknown := set(options.names) - set(names):
        parser.error(f"there is no benchmark {', '.join(sorted(unknown))}")
    if options.runs < 1:
        parser.error("--runs must be at least 1")

    print(f"{platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    print(f"Best of {options.runs} runs. A ratio above 1 means that Footing is faster.")
    for name in options.names or names:
        with tempfile.TemporaryDirectory(prefix="footing-bench-", dir=options.folder) as folder:
            bench = Bench(Path(os.environ["FOOTING_BUILD"]), Path(folder), options.runs)
            importlib.import_module(f"{__package__}.bench_{name}").run(bench)


main()
