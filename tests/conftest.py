import pytest

from sandbox.tools import TEST_PACKAGES, Tools


@pytest.fixture(scope="session")
def tools():
    return Tools.install(*TEST_PACKAGES)
