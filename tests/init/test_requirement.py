"""The inputs are forms of direct_url.json, as PEP 610 defines it."""

import json

import pytest
from packaging.requirements import Requirement

from eks_efa import Refusal
from eks_efa.init.requirement import requirement_from

GIT = {"vcs_info": {"vcs": "git", "requested_revision": "main", "commit_id": "0a1b"}}
WHEEL = {"archive_info": {"hashes": {"sha256": "2c3d"}}}


def requirement(url, origin):
    return requirement_from(json.dumps({"url": url} | origin))


@pytest.mark.parametrize(
    ("url", "origin", "expected"),
    [
        ("file:///my%20src", {"dir_info": {}}, "file:///my%20src"),
        ("https://example.com/e.whl", WHEEL, "https://example.com/e.whl#sha256=2c3d"),
        ("https://example.com/e", GIT, "git+https://example.com/e@0a1b"),
        ("ssh://git@example.com/e", GIT, "git+ssh://git@example.com/e@0a1b"),
        ("https://${TOKEN}@example.com/e", GIT, "git+https://${TOKEN}@example.com/e@0a1b"),
        (
            "https://example.com/e",
            GIT | {"subdirectory": "a"},
            "git+https://example.com/e@0a1b#subdirectory=a",
        ),
    ],
)
def test_the_requirement_names_the_origin(url, origin, expected):
    found = requirement(url, origin)

    assert (Requirement(found.line).name, Requirement(found.line).url) == ("eks-efa", expected)
    assert "login" not in str(found.notes)


def test_an_editable_install_stays_editable(tmp_path):
    found = requirement(tmp_path.as_uri(), {"dir_info": {"editable": True}})

    assert found.line == f"--editable {tmp_path.as_uri()}"
    assert "only on this machine" in found.notes[0]


def test_a_wheel_that_was_deleted_is_noted(tmp_path):
    assert "no longer exists" in requirement((tmp_path / "e.whl").as_uri(), WHEEL).notes[0]


@pytest.mark.parametrize(
    "url",
    [
        "https://me:SECRET@example.com/e",
        "https://SECRET@example.com/e",
        "https://me:SECRET@SECRET@example.com/e",
        "https://${USER}:SECRET@example.com/e",
        "ssh://git:SECRET@example.com/e",
        "https://example.com/e?X-Amz-Signature=SECRET",
    ],
)
def test_no_credential_is_copied(url):
    found = requirement(url, GIT)

    assert "SECRET" not in str(found)
    assert found.line.endswith("example.com/e@0a1b")
    assert "leaves out the login" in found.notes[0]


def test_an_install_with_no_origin_is_refused():
    with pytest.raises(Refusal, match="install-source"):
        requirement_from(None)
