"""Checks a bucket that is mounted or linked."""

from __future__ import annotations

from collections.abc import Mapping

from eks_efa.findings import Findings
from eks_efa.plan.facts import Facts
from eks_efa.spec.aws import S3Location
from eks_efa.spec.storage import Storage

UNKNOWN_REGION = ""
"""A bucket's region if it is another one or the bucket may not be listed: the provider reports both alike."""


def buckets_to_check(storage: Mapping[str, Storage]) -> list[str]:
    """Those that are mounted or linked, less directory buckets, which the provider cannot look up."""
    uris = [spec.s3 for spec in storage.values() if spec.s3]
    uris += [spec.lustre.link.uri for spec in storage.values() if spec.lustre and spec.lustre.link]
    return sorted({place.bucket for place in map(S3Location.of, uris) if not place.is_directory_bucket})


def check_bucket(uri: str, facts: Facts, findings: Findings, *, is_linked: bool) -> None:
    """Both Mountpoint and a link to a file system need the bucket in the cluster's region."""
    findings.unchecked("that the buckets under storage exist, in the cluster's region")
    bucket = S3Location.of(uri).bucket
    region = facts.bucket_regions.get(bucket, facts.region)
    copy = f"copy the data to a bucket in {facts.region}"
    if region is None:
        fix = "check its name, unless this run creates it."
        findings.warn("bucket-not-found", uri, f"There is no bucket named {bucket}.", fix)
    elif region == UNKNOWN_REGION:
        reason = f"The bucket is not in {facts.region}, where it must be, or else you may not list it."
        fix = f"{copy}, or allow yourself s3:ListBucket on it."
        # Either cause stops a link. A mount uses the driver's role, not the deployer's.
        findings.add("error" if is_linked else "warning", "bucket-other-region", uri, reason, fix)
    elif region != facts.region:
        reason = f"The bucket is in {region}, and must be in the cluster's region."
        findings.error("bucket-other-region", uri, reason, f"{copy}.")
