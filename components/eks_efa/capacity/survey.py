"""Signs in as the AWS CLI would, and asks all the regions at once."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import boto3

from eks_efa.capacity.client import AWS_ERRORS, CONFIG, RegionClient, describe_error
from eks_efa.capacity.model import Request, Survey
from eks_efa.capacity.region import survey_region
from eks_efa.findings import Refusal

ALL_REGIONS = "all"

_MOST_THREADS = 20


def survey(request: Request, regions: Sequence[str], profile: str | None) -> Survey:
    """With no `regions`, asks the configured one.

    Raises:
        Refusal: There is no region, or there are no credentials that work.
    """
    try:
        session = boto3.Session(profile_name=profile)
        home = _home_region(session, regions)
        account = session.client("sts", home, config=CONFIG).get_caller_identity()["Account"]
    except AWS_ERRORS as error:
        fix = "sign in so that `aws sts get-caller-identity` works, or pass --profile."
        raise Refusal.of(
            "aws-unreachable", f"The AWS account cannot be read: {describe_error(error)}.", fix
        ) from None
    names = [name for region in regions or [home] for name in _expand(region, session, home)]
    clients = [RegionClient(session, name) for name in dict.fromkeys(names)]
    with ThreadPoolExecutor(_MOST_THREADS) as pool:
        found = pool.map(lambda client: survey_region(client, request, account), clients)
        return Survey(request, account, tuple(found))


def _home_region(session: Any, regions: Sequence[str]) -> str:
    """Where to ask about the account itself."""
    named = [region for region in regions if region != ALL_REGIONS]
    if session.region_name and (session.region_name in named or not named):
        return str(session.region_name)
    if not named:
        fix = "pass --region with a region's name, or set AWS_DEFAULT_REGION."
        raise Refusal.of("aws-unreachable", "No AWS region is configured.", fix)
    return named[0]


def _expand(region: str, session: Any, home: str) -> list[str]:
    """`all` is each region that the account has enabled, with the configured one first."""
    if region != ALL_REGIONS:
        return [region]
    try:
        enabled = session.client("ec2", home, config=CONFIG).describe_regions()["Regions"]
    except AWS_ERRORS as error:
        fix = "allow ec2:DescribeRegions, or name each region with --region."
        raise Refusal.of(
            "aws-unreachable", f"The account's regions cannot be listed: {describe_error(error)}.", fix
        ) from None
    return [home, *sorted(item["RegionName"] for item in enabled)]
