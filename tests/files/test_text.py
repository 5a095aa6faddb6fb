import codecs
import os
import unicodedata

import pytest

from cardc.compiler.diagnostics import InputError
from cardc.compiler.files import check_writable, write_atomically
from cardc.compiler.files.text import encoding_note, read_text, write_text
from cardc.compiler.sources import is_ignored

TEXT = "cheese “Comté”\n  flavor: CAFÉ’S best — truly\n"
SAVED = {
    "utf-8": TEXT.encode(),
    "marked": codecs.BOM_UTF8 + TEXT.encode(),
    "utf-16-le": codecs.BOM_UTF16_LE + TEXT.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16-be": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "unmarked utf-16": TEXT.encode("utf-16-le"),
    "utf-32": TEXT.encode("utf-32"),
    "windows": TEXT.replace("\n", "\r\n").encode("cp1252"),
    "cr": TEXT.replace("\n", "\r").encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_each_encoding_is_read_and_written_back(tmp_path, form):
    path = tmp_path / "a.cards"
    path.write_bytes(SAVED[form])
    assert read_text(path) == TEXT
    write_text(path, TEXT)
    assert path.read_bytes() == SAVED[form]


@pytest.mark.parametrize(
    "data",
    [
        unicodedata.normalize("NFD", TEXT).encode(),
        TEXT.replace("flavor", "\ufeffflavor\u200b").encode(),
        TEXT.encode() + b"\x1a",
        "cheese “Comté”\n".encode() + "  flavor: CAFÉ’S best — truly\n".encode("cp1252"),
        codecs.BOM_UTF8 + TEXT.encode("cp1252"),
        TEXT.encode("cp1252") + b"\x1a",
    ],
    ids=["decomposed", "invisible", "end mark", "two encodings", "wrong mark", "Windows end mark"],
)
def test_what_looks_the_same_reads_the_same(tmp_path, data):
    (tmp_path / "a").write_bytes(data)
    assert read_text(tmp_path / "a") == TEXT


@pytest.mark.parametrize(
    ("data", "code", "line"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not-text", 1),
        (b"\1\2\3\4\xff" * 9, "bad-encoding", 1),
        (b"PK\x03\x04abc", "not-text", 1),
        (b"{\\rtf1 cheese}", "not-text", 1),
        (b"one\ntwo\x07\n", "not-text", 2),
        (TEXT.encode("utf-16")[:-1], "bad-encoding", 1),
    ],
)
def test_what_would_be_misread_is_refused(tmp_path, data, code, line):
    (tmp_path / "a").write_bytes(data)
    with pytest.raises(InputError) as raised:
        read_text(tmp_path / "a")
    assert [(d.code, d.place.line) for d in raised.value.diagnostics] == [(code, line)]


@pytest.mark.parametrize(
    ("text", "encoding", "named"),
    [
        ("é", "cp1252", "Windows-1252"),
        ("3 Gruyère\n", "cp1252", "Windows-1252"),
        ("3 Comté\n", "cp1252", "Windows-1252"),
        ("3 Éowyn\n", "cp1252", "Windows-1252"),
        ('cheese "Пармезан"\n  level: 2\n', "cp1251", "Cyrillic"),
        ('thing "Déjà Vu"\n  draw 1\n', "cp1252", "Windows-1252"),
        ("3 à la carte\n", "cp1252", "Windows-1252"),
        ("3 Comté", "cp1252", "Windows-1252"),
        ('cheese "火の玉"\n  flavor: カードを二枚引く。\n', "cp932", "Japanese"),
        ('cheese "火球术"\n  flavor: 造成三点伤害，抽两张牌。\n', "gb18030", "Chinese"),
        ("name,cost\nBrie,3\n", "ascii", None),
        ("page\f\n", "ascii", None),
        ("OTTO,a card\nMZ,é\n", "utf-8", None),
        ("name\nПармезан\n", "cp1251", "Cyrillic"),
        ("名前,テキスト\n火の玉,カードを二枚引く。\n", "cp932", "Japanese"),
        ("name,cost\nBrie,€3\n", "utf-8", None),
        ("★★★★,♥♥♥\n\ue000,😀😀😀\n", "utf-8", None),
        (TEXT, "utf-16", None),
        ("3 Brie\n2 Gouda\n", "utf-16-le", None),
        ("3 Brie\n2 \ua9c3\n", "utf-16", None),
    ],
)
def test_an_encoding_that_is_not_unicode_is_named(tmp_path, text, encoding, named):
    path = tmp_path / "a.csv"
    path.write_bytes(text.encode(encoding))
    assert read_text(path) == text
    assert named in encoding_note(path) if named else encoding_note(path) is None


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputError, match=r"can't read gone\.csv: no such file"):
        read_text(tmp_path / "gone.csv")
    with pytest.raises(InputError, match="not an ordinary file"):
        read_text(tmp_path)


def test_plain_letters_are_taken_for_utf8(tmp_path):
    (tmp_path / "a").write_text("3 Brie\n")
    write_text(tmp_path / "a", "3 Comté\n")
    assert (tmp_path / "a").read_bytes() == "3 Comté\n".encode()


def test_text_that_outgrows_its_encoding_is_saved_as_utf8(tmp_path):
    path = tmp_path / "a"
    path.write_bytes(SAVED["windows"])
    write_text(path, "チーズ\n")
    assert path.read_bytes() == codecs.BOM_UTF8 + "チーズ\r\n".encode()


@pytest.mark.skipif(os.name == "nt", reason="modes and links are POSIX")
def test_writing_keeps_the_mode_and_the_link(tmp_path):
    real, link, plain = tmp_path / "real", tmp_path / "link", tmp_path / "plain"
    real.write_bytes(b"old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o640)
    assert link.is_symlink()
    plain.touch()
    write_atomically(tmp_path / "new", b"")
    assert (tmp_path / "new").stat().st_mode == plain.stat().st_mode


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "a").write_text("old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(InputError, match="no space left"):
        write_text(tmp_path / "a", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a", "old")]


def test_a_file_is_tried_without_being_made(tmp_path):
    check_writable(tmp_path / "a")
    with pytest.raises(FileNotFoundError, match=r"gone.a'$"):
        check_writable(tmp_path / "gone" / "a")
    assert list(tmp_path.iterdir()) == []


def test_all_of_a_draft_is_on_the_disk_before_it_replaces_the_file(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append(os.fstat(file).st_size))
    write_atomically(tmp_path / "a", b"new")
    assert synced == [3]


def test_hidden_and_lock_files_are_ignored(tmp_path):
    names = ["~$set.xlsx", ".~lock.set.ods#", "._set.csv", ".git", "set.csv", "~set.csv"]
    assert [name for name in names if not is_ignored(tmp_path / name)] == ["set.csv", "~set.csv"]
