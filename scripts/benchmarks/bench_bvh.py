"""Reading and writing a large BVH file, beside NumPy, which handles only its rows."""

import numpy as np

from .inputs import write_capture
from .timing import Bench, report


def run(bench: Bench) -> None:
    source, ours, theirs = (bench.folder / name for name in ("in.bvh", "out.bvh", "out.txt"))
    n_header_lines = write_capture(source, 50)
    size = source.stat().st_size

    load = bench.time_cli("info", source)
    numpy_load = bench.time_call(lambda: np.loadtxt(source, skiprows=n_header_lines))
    report(
        f"Load {size / 1e6:.0f} MB of BVH", load, {f"numpy {np.__version__} loadtxt": numpy_load}
    )
    assert load.peak_bytes is not None
    print(f"  Footing's peak memory is {load.peak_bytes / size:.2f} times the file.")

    def resize_with_numpy() -> None:
        rows = np.loadtxt(source, skiprows=n_header_lines)
        rows[:, :3] *= 0.3
        np.savetxt(theirs, rows, fmt="%.6f")

    resize = bench.time_cli("convert", source, "-o", ours, "--scale", 0.3, "--force")
    report(
        "Load, scale and save it", resize, {"loadtxt, savetxt": bench.time_call(resize_with_numpy)}
    )
    # A race counts only if both sides did the same work.
    np.testing.assert_allclose(
        np.loadtxt(ours, skiprows=n_header_lines), np.loadtxt(theirs), rtol=0, atol=1e-6
    )
