"""A folder of clips to a training set, beside pybvh-ml."""

import sys
from pathlib import Path

import numpy as np

from .inputs import write_capture
from .timing import Bench, Timing, report

N_CLIPS = 250
OPTIONS = "--velocities", "--foot-contacts", "--positions", "--force"
PEER = """
import sys, pybvh_ml
pybvh_ml.preprocess_directory(
    *sys.argv[1:], include_velocities=True, include_foot_contacts=True, include_positions=True)
"""


def check_agreement(ours: Path, theirs: Path) -> None:
    with np.load(ours) as own, np.load(theirs) as other:
        assert set(own) == set(other)
        contacts = {key for key in own if key.endswith("foot_contacts")}
        # Footing has contacts of its own for the few clips in which pybvh misses a standing foot.
        assert np.mean([np.array_equal(own[key], other[key]) for key in contacts]) > 0.95
        for key in set(own) - contacts:
            if own[key].dtype.kind != "U":
                np.testing.assert_allclose(own[key], other[key], rtol=0, atol=1e-6, err_msg=key)


def run(bench: Bench) -> None:
    sources, many = bench.folder / "in", bench.folder / "many"
    sources.mkdir()
    many.mkdir()
    for index in range(N_CLIPS):
        write_capture(sources / f"{index}.bvh", 0.4, seed=index)
        for copy in range(10):
            (many / f"{index}-{copy}.bvh").symlink_to(sources / f"{index}.bvh")

    def time_ours(folder: Path, output: Path) -> Timing:
        return bench.time_cli("dataset", folder, "-o", output, *OPTIONS)

    for ending in ("npz", "hdf5"):
        ours, theirs = (bench.folder / f"{name}.{ending}" for name in ("ours", "theirs"))
        report(
            f"Make a .{ending} of {N_CLIPS} clips, with velocities, contacts and positions",
            time_ours(sources, ours),
            {"pybvh-ml": bench.time_command(sys.executable, "-c", PEER, sources, theirs)},
        )
        if ending == "npz":
            check_agreement(ours, theirs)
        ours.unlink()
        theirs.unlink()

    # Four gigabytes would not fit in every machine's memory.
    discarded = bench.folder / "discarded.npz"
    discarded.symlink_to("/dev/null")
    report(f"The same for {10 * N_CLIPS} clips, to /dev/null", time_ours(many, discarded), {})
