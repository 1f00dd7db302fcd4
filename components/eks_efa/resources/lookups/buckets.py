"""Looks up the buckets that `storage` mounts or links."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from eks_efa.plan.addons.storage.buckets import UNKNOWN_REGION, buckets_to_check
from eks_efa.plan.facts import FactFields
from eks_efa.resources.lookups.invoke import Invoker, read_available
from eks_efa.spec.storage import Storage


async def read_buckets(invoker: Invoker, storage: Mapping[str, Storage]) -> FactFields:
    return {"bucket_regions": await read_available(buckets_to_check(storage), partial(_region, invoker))}


async def _region(invoker: Invoker, name: str) -> str | None:
    # By token, as importing pulumi_aws.s3 would add a quarter of a second to every run.
    token, elsewhere = "aws:s3/getBucket:getBucket", {"bucketRegion": UNKNOWN_REGION}
    found = await invoker.find_by_token("s3:ListBucket", token, {"bucket": name}, if_empty=elsewhere)
    return found.get("bucketRegion") if found else None
