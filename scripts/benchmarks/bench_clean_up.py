"""Each clean-up edit on 1 and 10 minutes of motion, which should differ tenfold."""

from .bench_floor import RATE, write_long_walk
from .timing import Bench

RECIPES = [
    "",
    "--speed 1.1 --reverse",
    "--mirror",
    "--rotate lShldr:0,0,10 --move rHand:0,50,0",
    "--smooth 6",
    "--loop",
    "--find-loop",
    "--in-place --centre --turn 30",
    "--to-up z --euler-order XYZ",
    "--append {path}",
]


def run(bench: Bench) -> None:
    paths = [bench.folder / "short.bvh", bench.folder / "long.bvh"]
    write_long_walk(paths[0], 1)
    write_long_walk(paths[1], 10)

    print(f"\n{f'CPU seconds to convert at {RATE} fps':<46}   1 min   10 min    growth")
    for recipe in RECIPES:
        short, long = (
            bench.time_cli(
                "convert", path, "-o", "-", *(word.format(path=path) for word in recipe.split())
            ).cpu
            for path in paths
        )
        title = recipe.format(path="itself") or "no edit"
        print(f"  {title:<44}{short:8.3f} {long:8.3f} {long / short:8.1f}×", flush=True)
