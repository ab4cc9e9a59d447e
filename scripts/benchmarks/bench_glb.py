"""A folder of clips to GLB, beside running `assimp export` on each."""

import subprocess

from .inputs import write_capture
from .timing import Bench, report

N_CLIPS = 200


def run(bench: Bench) -> None:
    sources, ours, theirs = (bench.folder / name for name in ("in", "ours", "theirs"))
    sources.mkdir()
    theirs.mkdir()
    for index in range(N_CLIPS):
        write_capture(sources / f"{index}.bvh", 0.4, seed=index)

    def convert_with_assimp() -> None:
        for source in sources.iterdir():
            command = ["assimp", "export", str(source), f"{theirs / source.stem}.glb", "-fglb2"]
            subprocess.run(command, check=True, capture_output=True)

    report(
        f"Convert {N_CLIPS} clips of 0.4 MB to GLB",
        bench.time_cli("convert", sources, "-o", ours, "--format", "glb", "--force"),
        {"assimp export on each": bench.time_call(convert_with_assimp)},
    )
    for folder in (ours, theirs):
        assert [path.read_bytes()[:4] for path in folder.iterdir()] == [b"glTF"] * N_CLIPS
