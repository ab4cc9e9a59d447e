"""No command replaces a file that it reads, but for a clip that is converted onto itself."""

import shutil

import pytest

# The file that is read, and a command whose output is OUT.
CLASHES = {
    "render-input": ("clip.bvh", "render clip.bvh -o OUT"),
    "render-target": ("other.bvh", "render clip.bvh --retarget other.bvh -o OUT"),
    "render-preset": ("preset.png", "render clip.bvh --preset ./preset.png -o OUT"),
    "convert-target": ("other.bvh", "convert clip.bvh --retarget other.bvh -o OUT"),
    "convert-joined": ("other.bvh", "convert clip.bvh --append other.bvh -o OUT"),
    "convert-map": ("map.bvh", "convert clip.bvh --retarget second-life --map map.bvh -o OUT"),
    "convert-preset": ("preset.bvh", "convert clip.bvh --preset ./preset.bvh -o OUT"),
    "batch-target": ("other.bvh", "convert clip.bvh --retarget other.bvh -o . --name OUT"),
    "batch-joined": ("other.bvh", "convert clip.bvh --append other.bvh -o . --name OUT"),
    "batch-map": (
        "map.bvh",
        "convert clip.bvh --retarget second-life --map map.bvh -o . --name OUT",
    ),
    "batch-preset": ("preset.bvh", "convert clip.bvh --preset ./preset.bvh -o . --name OUT"),
    "dataset-input": ("clip.npz", "dataset clip.npz -o OUT"),
    "dataset-target": ("other.npz", "dataset clip.bvh --retarget other.npz -o OUT"),
    "dataset-joined": ("other.npz", "dataset clip.bvh --append other.npz -o OUT"),
    "dataset-map": ("map.npz", "dataset clip.bvh --retarget second-life --map map.npz -o OUT"),
    "dataset-preset": ("preset.npz", "dataset clip.bvh --preset ./preset.npz -o OUT"),
    "dataset-labels": ("labels.npz", "dataset clip.bvh --labels labels.npz -o OUT"),
}
TEXTS = {
    "map": "[Footing Map]\nversion=1\n",
    "preset": "[Footing Preset]\nfps=10\n",
    "labels": "clip,1\n",
}


@pytest.fixture
def folder(tmp_path, monkeypatch, walk):
    monkeypatch.chdir(tmp_path)
    shutil.copy(walk, "clip.bvh")
    return tmp_path


@pytest.mark.parametrize("link", [None, "symlink_to", "hardlink_to"])
@pytest.mark.parametrize("clash", CLASHES)
def test_even_force_spares_a_file_that_is_read(cli, folder, walk, clash, link):
    name, command = CLASHES[clash]
    read = output = folder / name
    read.write_text(TEXTS.get(read.stem, walk.read_text()))
    if link is not None:
        output = folder / f"link{read.suffix}"
        getattr(output, link)(read)
    before = read.read_bytes()
    done = cli(*command.replace("OUT", output.name).split(), "--force", status=3)
    assert "one of the sources" in done.stderr
    assert read.read_bytes() == output.read_bytes() == before


@pytest.mark.parametrize("clash", [clash for clash in CLASHES if not clash.startswith("render")])
def test_the_same_command_replaces_any_other_file(cli, folder, walk, clash):
    name, command = CLASHES[clash]
    read = folder / name
    read.write_text(TEXTS.get(read.stem, walk.read_text()))
    output = shutil.copy(read, folder / f"copy{read.suffix}")
    cli(*command.replace("OUT", output.name).split(), "--force")
    assert output.read_bytes() != read.read_bytes()


@pytest.mark.parametrize("output", ["clip.bvh", "."])
def test_a_clip_replaces_itself_only_with_force(cli, folder, walk, output):
    cli("convert", "clip.bvh", "-o", output, "--fps=10", status=3)
    assert (folder / "clip.bvh").read_bytes() == walk.read_bytes()
    cli("convert", "clip.bvh", "-o", output, "--fps=10", "--force")
    assert cli.json("info", "clip.bvh")[0]["fps"] == 10
