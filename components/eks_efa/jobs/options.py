"""A job's options. Each field is a keyword of `build_job`, and with a `Flag` an option of the commands."""

# ruff: noqa: RUF012  # pydantic copies mutable defaults.
from __future__ import annotations

import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, ValidationError, field_validator

from eks_efa.findings import Refusal
from eks_efa.spec.base import DNS_LABEL, Invalid, List, Model, matching
from eks_efa.spec.errors import as_finding

Launcher = Literal["torchrun", "mpirun", "none"]
DURATION = "DURATION"  # The metavar of a number of seconds that may be written with units.


@dataclass(frozen=True)
class Flag:
    """How `--help` shows a field."""

    metavar: str | None
    help: str


def _check_text(text: object) -> object:
    if not isinstance(text, str) or re.search(r"[\x00\ud800-\udfff]", text):
        raise Invalid(
            "Kubernetes takes only UTF-8 text with no NUL.", "pass a string, and encode binary data."
        )
    return text


def _check_sizes(variables: Mapping[str, str]) -> Mapping[str, str]:
    sizes = [len(f"{name}={value}".encode()) for name, value in variables.items()]
    if max(sizes, default=0) >= 2**17 or sum(sizes) > 2**20:  # Linux's limit, and that of a Secret.
        raise Invalid("A variable holds less than 128 KiB, and all of them 1 MiB.", "put the data in a file.")
    return variables


def _seconds(duration: object) -> int:
    text = str(int(duration.total_seconds()) if isinstance(duration, timedelta) else duration).strip().lower()
    if not re.fullmatch(r"[0-9]{1,10}|([0-9]{1,10}[dhms])+", text):
        raise Invalid("This is not a duration.", "write it like 90s, 20m, 1h30m or 21d.")
    seconds = sum(int(count) * _UNITS[unit] for count, unit in re.findall(r"([0-9]+)([dhms]?)", text))
    if not 1 <= seconds <= _MOST_DAYS * _UNITS["d"]:
        raise Invalid(f"A duration is from 1s to {_MOST_DAYS}d.", "change it, or leave it out.")
    return seconds


def _check_folder(path: str) -> str:
    if not path.startswith("/"):
        raise Invalid("This is not an absolute path.", "write it like /mnt/data/logs.")
    return posixpath.normpath("/" + path.lstrip("/"))


_UNITS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}
_MAY_BE_SECRET = (("env",), ("command",), ("secret",), ("pull_secret",))
_MOST_DAYS = 24855  # Kubernetes counts seconds in 32 bits.
_DURATION = BeforeValidator(_seconds)
_Text = Annotated[str, BeforeValidator(_check_text)]
_POSITIVE = Field(strict=True, ge=1, lt=2**31)
_SUBDOMAIN = rf"{DNS_LABEL}(\.{DNS_LABEL})*"
_SUBDOMAIN_FIX = "use lower-case letters, digits, inner hyphens and dots."
_Secrets = Annotated[
    List[Annotated[str, matching(_SUBDOMAIN, "a Secret's name", _SUBDOMAIN_FIX)]],
    AfterValidator(lambda names: list(dict.fromkeys(names))),
]
_Folder = Annotated[_Text, AfterValidator(_check_folder)]
_VARIABLE = matching(
    r"[A-Za-z_][A-Za-z0-9_]*",
    "the name of a variable",
    "use letters, digits and underscores, and start with no digit.",
)


class JobOptions(Model):
    """None takes the value from the stack."""

    model_config = ConfigDict(alias_generator=None)

    image: Annotated[
        str,
        matching(r"[!-~]+", "an image", "write it like public.ecr.aws/docker/library/python:3.13."),
        # With an empty variable, `--image $IMAGE` takes the next option as its value.
        matching(r"[^-].*", "an image, but an option", "give --image a value. Is a shell variable empty?"),
        Flag("IMAGE", "The container image."),
    ]
    nodes: Annotated[
        int | None, _POSITIVE, Flag("N", "Default: the group's size, if it has a fixed one.")
    ] = None
    gpus: Annotated[
        int | None, _POSITIVE, Flag("N", "Run one pod with N GPUs or Neuron devices, not whole nodes.")
    ] = None
    launcher: Annotated[
        Launcher | None, Flag(None, "Required on several nodes. none runs COMMAND once on each.")
    ] = None
    namespace: Annotated[
        str | None,
        matching(
            DNS_LABEL, "a namespace's name", "use up to 63 lower-case letters, digits and inner hyphens."
        ),
    ] = None
    service_account: Annotated[
        str | None,
        matching(_SUBDOMAIN, "a service account's name", _SUBDOMAIN_FIX),
        Flag("NAME", "Default: the namespace's default one."),
    ] = None
    name: Annotated[
        str | None,
        # A Service's name starts with a letter. 57 leaves room for the pod's index in its host name.
        matching(
            r"[a-z]([-a-z0-9]{0,55}[a-z0-9])?",
            "a name that Kubernetes accepts for a job",
            "use up to 57 lower-case letters, digits and hyphens, and start with a letter.",
        ),
        Flag("NAME", "Default: the group's, with a random suffix."),
    ] = None
    code: Annotated[Path | None, Flag("DIR", "Copy this folder into each pod, less what git ignores.")] = None
    workdir: Annotated[
        _Folder | None, Flag("PATH", "Where COMMAND starts. With --code, the code goes there: /code.")
    ] = None
    scratch: Annotated[_Folder | None, Flag("PATH", "An empty folder, on local NVMe if there is any.")] = None
    env: Annotated[
        Mapping[Annotated[str, _VARIABLE], _Text],
        AfterValidator(_check_sizes),
        Flag("NAME[=VALUE]", "Set a variable, by default to your shell's value. Repeatable."),
    ] = {}
    secret: Annotated[_Secrets, Flag("NAME", "Set each key of this Secret as a variable. Repeatable.")] = []
    pull_secret: Annotated[_Secrets, Flag("NAME", "A Secret with a registry's login. Repeatable.")] = []
    user: Annotated[
        int | None,
        Field(strict=True, ge=0, lt=2**31),
        Flag("UID", "Run as this user, as a restricted namespace needs."),
    ] = None
    processes_per_node: Annotated[int | None, _POSITIVE, Flag("N", "Default: one for each GPU or core.")] = (
        None
    )
    priority: Annotated[str | None, Flag("NAME", "low, normal or high, if the queue has priorities.")] = None
    time_limit: Annotated[
        int | None, _DURATION, Flag(DURATION, "End the job this long after it starts, such as 90s or 21d.")
    ] = None
    restarts: Annotated[
        int | None,
        Field(strict=True, ge=0, lt=2**31),
        Flag("N", "Start again up to N times, whatever the cause. Needs JobSet."),
    ] = None
    hang_timeout: Annotated[
        int | None, _DURATION, Flag(DURATION, "End an attempt when pod 0 prints nothing for this long.")
    ] = None
    grace_period: Annotated[
        int | None, _DURATION, Flag(DURATION, "The time to save after SIGTERM. With --restarts, 3m.")
    ] = None
    log_dir: Annotated[
        _Folder | None,
        Flag("PATH", "Also write each pod's output to this folder on a claim."),
    ] = None
    command: Sequence[_Text]

    @property
    def working_folder(self) -> str | None:
        """None leaves it to the image."""
        return self.workdir or ("/code" if self.code else None)

    @field_validator("command", mode="before")
    @classmethod
    def _check_program(cls, command: object) -> object:
        if isinstance(command, str) or not (isinstance(command, Sequence) and command and command[0]):
            raise Invalid("The job has no program.", "list it, and then each argument.")
        return command


def parse_options(values: Mapping[str, Any]) -> JobOptions:
    """Validates the options, and raises a `Refusal` that lists every invalid one."""
    try:
        return JobOptions.model_validate(values)
    except ValidationError as error:
        findings = [replace(as_finding(details, JobOptions), id="job-option") for details in error.errors()]
    # A variable or an argument may hold a secret, and one may be given in place of a Secret's name.
    raise Refusal(
        replace(finding, value=None) if finding.path[:1] in _MAY_BE_SECRET else finding
        for finding in findings
    )
