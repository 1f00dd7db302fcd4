import pytest

from sandbox.tools import Tools


@pytest.fixture(scope="session")
def tools():
    return Tools.install("shellcheck", "powershell")
