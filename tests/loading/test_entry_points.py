"""Entry points are found just as `importlib.metadata` finds them."""

import sys
from importlib import metadata
from zipfile import ZipFile

import pytest

from fracas.registry.entry_points import declared

POINTS = """
[console_scripts]
other = json:loads

[fracas.probe]
# A comment.
whole = json
inner=os.path : join.__name__ [extra]
"""
FIELDS = "Metadata-Version: 2.1\nName: Probe.Kit\nVersion: 2.0rc1\n\nName: in the README\n"


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize(
    ("folder", "fields"), [("probe_kit-2.dist-info", "METADATA"), ("Probe.egg-info", "PKG-INFO")]
)
def test_each_way_of_installing(tmp_path, monkeypatch, is_zipped, folder, fields):
    with ZipFile(tmp_path / "site.zip", "w") as archive:
        archive.writestr(f"{folder}/entry_points.txt", POINTS)
        archive.writestr(f"{folder}/{fields}", FIELDS)
        archive.extractall(tmp_path / "site")
    monkeypatch.syspath_prepend(tmp_path / ("site.zip" if is_zipped else "site"))
    ((name, (version, points)),) = declared(["fracas.probe"]).items()
    assert (name, version) == ("Probe.Kit", "2.0rc1")
    loaded = {each.name: each.load() for each in points}
    assert loaded == {"whole": sys.modules["json"], "inner": "join"}


def test_everything_that_is_installed_here():
    groups = ("fracas.plugins", "console_scripts", "pytest11")
    ours = {point for _, points in declared(groups).values() for point in points}
    theirs = (each for group in groups for each in metadata.entry_points(group=group))
    assert ours == {(each.group, each.name, each.value) for each in theirs}
