"""What the product leaves on disk: a private store, and exports that destroy nothing."""

import resource

import pytest

from newstext import Problem
from tests.timelines import news
from timelines.formats.files import export
from timelines.reading import views
from timelines.service import Service


def open_to_others(home):
    return [path.name for path in home.iterdir() if path.stat().st_mode & 0o077]


def test_the_store_and_its_locks_are_private_in_a_folder_that_is_not(settings):
    settings.home.mkdir(exist_ok=True)
    settings.home.chmod(0o755)
    with Service(settings) as service:
        news.follow(service, news.story()[:1])
        assert open_to_others(settings.home) == []
        for path in settings.home.iterdir():
            path.chmod(0o777 if path.is_dir() else 0o666)
        with Service(settings):
            assert open_to_others(settings.home) == []


def test_a_failed_export_leaves_the_file_that_was_there(service, tmp_path):
    timeline = views.timeline(service, news.follow(service))
    (folder := tmp_path / "out").mkdir()
    (path := folder / "quill.json").write_text("the last export")
    path.chmod(0o640)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(Problem, match="cannot be written: File too large"):
            export(timeline, path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert ([*folder.iterdir()], path.read_text()) == ([path], "the last export")
    export(timeline, path)
    assert "resigned" in path.read_text() and path.stat().st_mode & 0o777 == 0o640
