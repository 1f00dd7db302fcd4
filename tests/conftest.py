import asyncio
import functools
import gc
import os
from pathlib import Path

import pytest

from eks_efa.garbage import collect_less_often
from sandbox.engine.fast_start.server import drop_diagnostics
from sandbox.tools import TEST_PACKAGES, Tools

TESTS = Path(__file__).parent
# From the slowest down. These go first, so that no worker is left with a long file at the end.
LONGEST_BY_FOLDER = {
    "pods": "restarts launchers verify command researchers",
    "sandbox": "edit_table stacks day_two examples status losses capacity security languages storage_updates "
    "submit command whole_path",
}
LONGEST = [
    TESTS / folder / f"test_{name}.py"
    for folder, names in LONGEST_BY_FOLDER.items()
    for name in names.split()
]
# The longest of the files that `--fast` keeps.
LONG = [TESTS / name for name in ("losses", "own", "test_edits.py", "windows_script", "plan")]
SLOW = [
    TESTS / name
    for name in ("pods", "sandbox", "jobs", "resources", "test_docs.py", "test_golden.py", "released")
]


def pytest_addoption(parser):
    parser.addoption("--fast", action="store_true", help="Leave out the slow tests, for the edit loop.")


def pytest_ignore_collect(collection_path, config):
    return True if config.getoption("--fast") and collection_path in SLOW else None


def pytest_collection_modifyitems(items):
    order = [*LONGEST, *SLOW, *LONG]

    @functools.cache
    def rank(file):
        return next((index for index, path in enumerate(order) if file.is_relative_to(path)), len(order))

    items.sort(key=lambda item: rank(item.path))


def pytest_collection_finish():
    gc.freeze()  # The SDKs and the tests stay to the end, so no collection need scan them.


def pytest_configure():
    collect_less_often(1_000_000)  # A collection during a run under mocks finds little to free.
    drop_diagnostics()


@pytest.fixture(scope="session", autouse=True)
def _no_other_programs_if_fast(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.config.getoption("--fast"):
            patch.setattr(Tools, "install", lambda *names: pytest.skip(f"--fast: needs {', '.join(names)}"))
        yield


@pytest.fixture(scope="session", autouse=True)
def _no_aws_account():
    """Hides the developer's credentials, and keeps boto3 from asking a metadata address for some."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        for name in ("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "BOTO_CONFIG"):
            patch.setenv(name, os.devnull)
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        yield


@pytest.fixture(scope="session")
def tools():
    return Tools.install(*TEST_PACKAGES)


@pytest.fixture(autouse=True)
def _no_event_loop():
    """Makes an Output outside `run` fail always, and not only after a test that closed the main loop."""
    asyncio.set_event_loop(None)
