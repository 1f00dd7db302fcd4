"""Reads the scripts, templates and other files that ship in the package."""

from pathlib import Path

PACKAGE = Path(__file__).parent


def read_package_file(path: str) -> str:
    """The text of a file, by its path in the package, such as `jobs/scripts/pod.sh`."""
    return (PACKAGE / path).read_text("utf-8")
