import os
import shutil
import subprocess
import sys

import pytest

from tests.support.recordings import ROOT

EXAMPLE = ROOT / "examples" / "column"


@pytest.fixture(scope="session")
def column_site(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-index",
        "--no-build-isolation",
        "--no-compile",
    ]
    subprocess.run([*install, "--target", site, EXAMPLE], check=True, capture_output=True)
    return site


@pytest.fixture
def column(column_site, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(column_site), prepend=os.pathsep)


@pytest.fixture
def plug_in(column_site, tmp_path, monkeypatch):
    """Installs the example under another name, with texts of its files replaced. Gives its folder."""
    site = tmp_path / "site"
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)

    def install(name, *replacements):
        folder = shutil.copytree(
            column_site / "unheard_column", site / f"unheard_{name}", ignore=lambda *_: ["__pycache__"]
        )
        texts = {path: path.read_text().replace("column", name) for path in folder.iterdir()}
        for old, new in replacements:
            assert any(old in text for text in texts.values()), old
            texts = {path: text.replace(old, new) for path, text in texts.items()}
        for path, text in texts.items():
            path.write_text(text)
        (record := site / f"{name}-1.dist-info").mkdir()
        (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}-package\nVersion: 1\n")
        (record / "entry_points.txt").write_text(f"[voice_magician.tricks]\n{name} = unheard_{name}:TRICK\n")
        return folder

    return install
