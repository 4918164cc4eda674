"""Building a site over the last one."""

import errno
from dataclasses import replace

import matplotlib as mpl
import pytest

from lecturekit import files
from lecturekit.explore import Explorer, Panel, Scene, points, still
from lecturekit.teach import pages
from lecturekit.teach.publish import upload
from lecturekit.teach.publish.stills import Stills
from lecturekit.teach.publish.stored import Store

PANEL = Panel([points([1, 2], [1, 2])], (0, 3), (0, 3), "Dose")


def showing(panel=PANEL, readout="r < 1", description='Two "points".'):
    def scene():
        return Scene([panel], readout)

    scene.__doc__ = description
    return Explorer(scene, {})


def handout(site, explorer, last_site):
    (site / "assets").mkdir(parents=True)
    html = Stills(Store(site, "Übung 1"), last_site / "a.html").html(explorer)
    files.write(site / "a.html", f'<div class="frames"><figure>{html}</figure></div>')
    return contents(site)


def contents(site):
    return {path.relative_to(site): path.read_bytes() for path in site.rglob("*.*")}


class Painted(Exception):
    pass


@pytest.fixture
def last(tmp_path, monkeypatch):
    """A site with one picture. Painting another is then an error."""

    def refuse(*_):
        raise Painted

    handout(tmp_path / "last", showing(), tmp_path / "none")
    monkeypatch.setattr(still, "html", refuse)
    return tmp_path / "last"


def test_a_picture_of_the_same_scene_is_carried_over(last, tmp_path):
    assert handout(tmp_path / "new", showing(), last) == contents(last)


def test_any_change_to_a_scene_or_its_look_is_painted(last, tmp_path):
    changed = [
        showing(readout="r = 1"),
        showing(description="Points."),
        showing(replace(PANEL, xlabel="Age")),
        showing(replace(PANEL, marks=[points([1, 2], [1, 2.001])])),
        showing(replace(PANEL, marks=[points([1, 2], [1, 2], "fit")])),
    ]
    for i, explorer in enumerate(changed):
        with pytest.raises(Painted):
            handout(tmp_path / str(i), explorer, last)
    with mpl.rc_context({"axes.grid": True}), pytest.raises(Painted):
        handout(tmp_path / "grid", showing(), last)


def test_a_damaged_or_missing_picture_is_painted(last, tmp_path):
    (picture,) = last.glob("assets/*")
    picture.write_bytes(picture.read_bytes()[:100])
    with pytest.raises(Painted):
        handout(tmp_path / "damaged", showing(), last)
    picture.unlink()
    with pytest.raises(Painted):
        handout(tmp_path / "missing", showing(), last)


def built(folder, page, text=""):
    for name in ("assets/00-picture.png", "assets/course.js", "assets/site.css"):
        files.write(folder / name, name)
    files.write(folder / page, pages.page("A lesson", text))
    return folder


def test_only_what_has_changed_is_written(tmp_path, monkeypatch):
    out, write, written = built(tmp_path / "out", "a.html"), files.write, []
    new = built(tmp_path / "new", "a.html", "Changed")
    monkeypatch.setattr(files, "write", lambda *given: written.append(write(*given)))
    upload.replace_site(out, new)
    assert written == [out / "a.html"] and contents(out) == contents(new)


@pytest.mark.parametrize("room", [1, 2, 3])
def test_a_copy_that_fills_the_disk_leaves_no_broken_page_and_can_be_done_again(
    tmp_path, monkeypatch, room
):
    out, new, write = tmp_path / "out", built(tmp_path / "new", "00-first.html"), files.write

    def while_there_is_room(path, content):
        if len(contents(out)) == room:
            raise OSError(errno.ENOSPC, "No space left")
        return write(path, content)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(files, "write", while_there_is_room)
        upload.replace_site(out, new)
    assert not list(out.glob("*.html"))
    upload.check_place(out)
    upload.replace_site(out, new)
    assert contents(out) == contents(new)


def test_a_page_whose_name_changes_only_in_case_is_not_lost(tmp_path):
    out, new = built(tmp_path / "out", "Ward.html"), built(tmp_path / "new", "ward.html", "New")
    if not (out / "ward.html").exists():  # as on a Mac or a memory stick: one file with two names
        (out / "ward.html").symlink_to("Ward.html")
    upload.replace_site(out, new)
    assert "New" in (out / "ward.html").read_text("utf-8")
