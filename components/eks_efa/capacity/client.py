"""Calls AWS's read-only APIs. An error becomes an `Unknown`, so that the other answers still count."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from eks_efa.capacity.model import Unknown

_T = TypeVar("_T")

Json = dict[str, Any]

CONFIG = Config(connect_timeout=5, read_timeout=20, retries={"mode": "standard", "total_max_attempts": 4})
AWS_ERRORS = (BotoCoreError, ClientError)

_DENIALS = ("AccessDenied", "AccessDeniedException", "UnauthorizedOperation")
_THROTTLES = ("RequestLimitExceeded", "Throttling", "ThrottlingException", "TooManyRequestsException")


class RegionClient:
    """One region's clients. Make it on the main thread: clients are thread-safe, and a session is not."""

    def __init__(self, session: Any, region: str) -> None:
        self.region = region
        self.unknown: list[Unknown] = []
        self._ec2 = session.client("ec2", region, config=CONFIG)
        self._quotas = session.client("service-quotas", region, config=CONFIG)

    def ec2(self, method: str, path: str, /, *, empty_on: str = "", **arguments: Any) -> list[Json] | Unknown:
        """The items at a JMESPath, from every page. The error code `empty_on` means that there are none."""

        def read() -> list[Json]:
            try:
                if not self._ec2.can_paginate(method):
                    return list(getattr(self._ec2, method)(**arguments).get(path, ()))
                return list(filter(None, self._ec2.get_paginator(method).paginate(**arguments).search(path)))
            except ClientError as error:
                if error.response["Error"].get("Code") != empty_on:
                    raise
                return []

        return self._answer(f"ec2:{self._ec2.meta.method_to_api_mapping[method]}", read)

    def quota(self, code: str) -> int | Unknown:
        """The value of one of EC2's quotas."""

        def read() -> Json | None:
            try:
                return dict(self._quotas.get_service_quota(**key))
            except self._quotas.exceptions.NoSuchResourceException:  # The account has no value of its own.
                return None

        key = {"ServiceCode": "ec2", "QuotaCode": code}
        answer = self._answer("servicequotas:GetServiceQuota", read) or self._answer(
            "servicequotas:GetAWSDefaultServiceQuota",
            lambda: dict(self._quotas.get_aws_default_service_quota(**key)),
        )
        return answer if isinstance(answer, Unknown) else int(answer["Quota"]["Value"])

    def give_up(self, action: str, reason: str) -> Unknown:
        if (unknown := Unknown(action, reason)) not in self.unknown:
            self.unknown.append(unknown)
        return unknown

    def _answer(self, action: str, read: Callable[[], _T]) -> _T | Unknown:
        try:
            return read()
        except AWS_ERRORS as error:
            return self.give_up(action, describe_error(error))


def describe_error(error: Exception) -> str:
    if not isinstance(error, ClientError):
        return str(error).rstrip(".")
    code, message = (error.response["Error"].get(part, "") for part in ("Code", "Message"))
    if code in _DENIALS:
        return "denied"
    return "throttled" if code in _THROTTLES else f"{code}: {message}".rstrip(".")
