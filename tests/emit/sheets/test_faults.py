import struct
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from emit.sheets.printed import BLUE, RED, Pdf, color_at, orchard, saved, tree
from PIL import Image

from cardc.compiler.emit.sheets.output.images import file_stems
from cardc.compiler.files.staging import Staging


@pytest.mark.parametrize(
    "tag",
    [(0x011A, 2, 4, b"abc\0"), (0x010F, 11, 1, b"\0\0\x80?"), (0x8769, 2, 4, b"abc\0")],
    ids=["resolution as text", "maker as a number", "pointer as text"],
)
def test_a_photo_with_a_mistyped_tag_prints_upright(write_files, cardc, tag):
    tags = sorted([(0x0112, 3, 1, b"\x03\0\0\0"), tag])
    exif = b"Exif\0\0II*\0\x08\0\0\0\x02\0" + b"".join(struct.pack("<HHI4s", *t) for t in tags)
    photo = Image.new("RGB", (800, 800), RED)
    photo.paste(BLUE, (0, 0, 400, 800))
    write_files(orchard(tree("Oak", "art: a.jpg")))
    write_files({"set/a.jpg": saved(photo, "jpeg", exif=exif + bytes(4))})
    assert cardc("print", "set", "--format", "png").exit_code == 0
    assert color_at("build/set/png/Oak.png", 10, 30) == RED


def test_a_huge_picture_is_refused_before_it_is_unpacked(write_files, cardc):
    png = saved(Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", 8100, 8000) + png[24:29]
    huge = png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    write_files(orchard(tree("Oak", "art: a.png")) | {"set/a.png": huge})
    assert "more than 64 million" in cardc("print", "set").stderr


def test_a_prototype_prints_without_its_art(write_files, cardc):
    files = orchard(*(tree(f"Oak {n}", f"art: {n}.png") for n in range(20)))
    write_files(files | {"set/game.toml": "prototype = true" + files["set/game.toml"]})
    write_files({"set/0.png": b"not a picture"})
    result = cardc("build", "set")
    assert result.exit_code == 0
    assert result.stderr.count("warning[missing-file]") == 6
    assert "and 13 more alike" in result.stderr
    assert "warning[bad-art]" in result.stderr


def test_file_names_hold_no_direction_marks_or_escapes():
    names = ["a\u202egnp", "b\x1b[31m\x9b", "\u200f\u2066c", "d\udcff", "می\u200cرود"]
    stems = file_stems(names)
    assert all(stem.isprintable() for stem in stems[:4])
    assert (stems[0], stems[2], stems[4]) == ("agnp", "c", names[4])


def test_what_a_killed_print_left_is_cleared_and_a_running_one_is_not(write_files, cardc):
    write_files(orchard())
    folder = Path("build/set")
    killed = f"""if True:
        import os, pathlib
        from {Staging.__module__} import Staging
        staging = Staging(pathlib.Path("build/set"))
        staging.add("x", b"")
        os._exit(1)"""
    with Staging(folder) as running:
        running.add("late.txt", b"whole")
        subprocess.run([sys.executable, "-c", killed])
        assert len(list(folder.glob(".cardc-*"))) == 2
        assert cardc("print", "set").exit_code == 0
        assert len(list(folder.glob(".cardc-*"))) == 1
        running.commit()
    assert (folder / "late.txt").read_bytes() == b"whole"


def test_a_prototype_has_stand_ins_for_emoji_that_no_font_has(write_files, cardc):
    write_files({"a.csv": "Name,Text\nCamp,Pay 2 🔥 and 🌳\ufe0f.\nHut,Rest for a turn.\n"})
    assert cardc("build", "a.csv", "--strict").exit_code == 0
    assert "Pay 2 and (deciduous tree)." in Pdf("build/a/proof.pdf").text()
