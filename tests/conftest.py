"""Fixtures that every area shares."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from hypothesis import settings

REPO = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def repo():
    return REPO


@pytest.fixture(scope="session")
def screens():
    """Our own screenshots, in the folders ok/, blocked/, blank/ and black/."""
    return REPO / "samples" / "screens"


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("FLUENCY_REFERENCE", REPO.parent / "shared")).resolve()
    if not folder.is_dir():
        pytest.skip("there is no reference folder: see FLUENCY_REFERENCE in docs/development.md")
    return folder


@pytest.fixture(scope="session")
def command():
    """The installed `fluency` command."""
    return shutil.which("fluency", path=sysconfig.get_path("scripts"))


@pytest.fixture
def cli(command, tmp_path):
    """Run the installed command, in English, in the test's own folder."""

    def run(*args, cwd=tmp_path, env=None, timeout=300):
        return subprocess.run(
            [command, *map(str, args)],
            cwd=cwd,
            env={**os.environ, "LC_ALL": "C.UTF-8", "PYTHONIOENCODING": "utf-8", **(env or {})},
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
            check=False,
        )

    return run


@pytest.fixture(scope="module")
def browser():
    """A real Chromium: the one on PATH, else Playwright's own."""
    from playwright.sync_api import sync_playwright

    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=found)
        yield chromium
        chromium.close()
