"""Whatever is done to the window, in whatever order, it neither crashes, hangs nor litters."""

import os
import shutil
import subprocess

import pytest
from places import BUILD

SHORT = [(1, 100)]
LONG = [pytest.param(seed, 600, marks=pytest.mark.slow) for seed in (9, 10, 12, 20)]


@pytest.fixture
def folder(tmp_path, cli, walk, sit):
    originals = tmp_path / "originals"
    originals.mkdir()
    shutil.copyfile(walk, originals / "walk.bvh")
    shutil.copyfile(sit, originals / "sit.bvh")
    shutil.copyfile(sit.with_name("character.glb"), originals / "hiker.glb")
    cli("convert", sit, "-o", originals / "舞 & <b>.bvh", "--fps", "5", "--to-up", "z")
    cli("convert", walk, "-o", originals / "walk.anim", "--retarget", "second-life")
    skeleton, motion = walk.read_text().split("MOTION")
    for name, rows in (("no-frames", []), ("one-frame", motion.splitlines()[-1:])):
        lines = [f"{skeleton}MOTION", f"Frames: {len(rows)}", "Frame Time: 0.04", *rows]
        (originals / f"{name}.bvh").write_text("\n".join(lines) + "\n")
    shutil.copytree(originals, tmp_path / "clips")
    return tmp_path


@pytest.mark.parametrize(("seed", "n_steps"), SHORT + LONG)
def test_random_actions(folder, seed, n_steps):
    private = {f"XDG_{kind}_HOME": str(folder / kind) for kind in ("CONFIG", "DATA", "STATE")}
    quick = {"GSK_RENDERER": "cairo", "GTK_A11Y": "none", "ASAN_OPTIONS": "detect_leaks=0"}
    if seed % 2 == 0:
        # Drawing takes most of the time, and a computer may have no OpenGL.
        quick |= {"GDK_DEBUG": "gl-disable", "GDK_DISABLE": "gl"}
    with (folder / "steps.log").open("w") as steps:
        done = subprocess.run(
            [BUILD / "tests/window/random-actions", str(seed), str(n_steps)],
            cwd=folder,
            env={**os.environ, **private, **quick},
            stdout=steps,
            stderr=subprocess.PIPE,
            text=True,
            timeout=120 + n_steps,
            check=False,
        )
    last_steps = (folder / "steps.log").read_text().splitlines()[-20:]
    report = "\n".join([*last_steps, done.stderr])
    assert done.returncode == 0, report
    assert "runtime error:" not in report
    assert last_steps[-1].startswith("0 steps left"), report
    assert list(folder.rglob("*.part")) == []
    assert list(folder.rglob("*.recovery*")) == []
