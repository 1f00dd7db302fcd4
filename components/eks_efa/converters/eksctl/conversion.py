"""From an eksctl file to a stack file and a report."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from eks_efa.converters.eksctl.cluster import read_cluster, read_region
from eks_efa.converters.eksctl.leftovers import list_leftovers
from eks_efa.converters.eksctl.review import review
from eks_efa.converters.eksctl.source import Key, Ledger
from eks_efa.converters.eksctl.stack_file import write_stack
from eks_efa.findings import Finding, Refusal
from eks_efa.yaml_file import Document, read_documents
from eks_efa.yaml_file.source import name_of


@dataclass(frozen=True, kw_only=True)
class Conversion:
    stack: str  # A name that is safe in a path, and that Pulumi accepts.
    text: str
    # By their keys in the stack file:
    todos: list[Finding]
    warnings: list[Finding]
    # By their keys in the eksctl file:
    not_carried: list[Finding]
    differences: list[Finding]


def convert(path: Path) -> Conversion:
    """Converts the first ClusterConfig in a file.

    Raises:
        Refusal: The file is not YAML, holds no ClusterConfig, or is past a limit.
    """
    ledger = Ledger()
    config = _find_config(path, ledger)
    region, draft = read_region(config), read_cluster(config)
    list_leftovers(config)
    reviewed = review(region, draft, _by_line(ledger.decisions.values()))
    text, todos = write_stack(reviewed)
    return Conversion(
        stack=_stack_name(draft.get("name"), path.stem),
        text=text,
        todos=todos,
        warnings=reviewed.warnings,
        not_carried=_by_line(ledger.skipped),
        differences=_by_line(ledger.differences),
    )


def _find_config(path: Path, ledger: Ledger) -> Key:
    documents = read_documents(path)
    found = next(filter(_is_cluster_config, documents), None)
    if found is None:
        reason = f"{name_of(path)}: No document has `kind: ClusterConfig`."
        fix = "give the file that `eksctl create cluster -f` takes."
        raise Refusal.of("eksctl-file", reason, fix)
    for document in documents:
        if document is not found:
            reason = "Only the first ClusterConfig is converted. Put another in a file of its own."
            reason = reason if _is_cluster_config(document) else "This document is not a ClusterConfig."
            ledger.skipped.append(
                Finding("warning", (), None, reason, "", line=document.lines[()], id="eksctl-file")
            )
    config = Key(ledger).load(found, found.data)
    config["apiVersion"].accept()
    config["kind"].accept()
    return config


def _is_cluster_config(document: Document) -> bool:
    entries = document.data.items() if isinstance(document.data, dict) else ()
    return any(
        key.lower() == "kind" and str(kind).strip().lower() == "clusterconfig" for key, kind in entries
    )


def _stack_name(*candidates: object) -> str:
    texts = (text for text in candidates if isinstance(text, str))
    names = (re.sub(r"[^\w-]+", "-", text, flags=re.ASCII).strip("-")[:100] for text in texts)
    return next(filter(None, names), "cluster")


def _by_line(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.line or 0)
