"""The examples in the README and docs/, and the files that they speak of."""

import re
import shutil

import generated
import numpy as np
from made_models import make_mesh_body
from places import ROOT, SAMPLES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def commands(page):
    """Each line of its shell examples, as (command, comment)."""
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    return [tuple(part.strip() for part in line.partition("  # ")[::2]) for line in lines]


def lay_out_clips(folder):
    sit, walk = SAMPLES / "ground-sit.bvh", SAMPLES / "walk.bvh"
    for name in ("walk.bvh", "dance.bvh", "hero.bvh"):
        shutil.copyfile(walk, folder / name)
    shutil.copyfile(sit, folder / "sit.bvh")
    for name in ("clips", "dances", "mocap"):
        (folder / name).mkdir()
        shutil.copyfile(sit, folder / name / "sit.bvh")
        shutil.copyfile(walk, folder / name / "walk.bvh")
    (folder / "samples").mkdir()
    for name in ("sample.npy", "samples/wave.npy"):
        np.save(folder / name, generated.pose({"left_elbow": [("Y", np.linspace(0, -90, 20))]}, 20))
    (folder / "studio.map").write_text("[Footing Map]\nversion=1\nleft-toes=none\n")
    shutil.copyfile(SAMPLES / "character.glb", folder / "hero.glb")
    (folder / "body.dae").write_text(make_mesh_body("mPelvis", "BELLY"))
    (folder / "heels.dae").write_text(make_mesh_body("L_FOOT", "mAnkleRight"))
