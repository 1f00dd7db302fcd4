"""Runs the planner on a draft: its errors become to-dos, and it must refuse every to-do."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from eks_efa.catalog import snapshot
from eks_efa.converters.eksctl.draft import Draft, Todo, resolved
from eks_efa.findings import Finding, KeyPath, Refusal, one_of, prefixes
from eks_efa.plan import versions, zones
from eks_efa.plan.cluster.planner import plan_cluster
from eks_efa.plan.facts import Facts
from eks_efa.spec import ClusterSpec, NodeGroupSpec
from eks_efa.spec.fields import keys_of
from eks_efa.spec.parse import validate
from eks_efa.yaml_file.pulumi import check_values

MARK = "<TODO>"  # In place of a value.
DECISIONS = "TODO"  # A key that no spec has, so the file is refused until it is deleted.
REGION = "aws:region"

_FIXES = {
    REGION: "write the region, such as us-east-1.",
    "version": f'write a version from "{versions.OLDEST}" to "{versions.NEWEST}".',
    "vpcId": "write the VPC's id.",
    "subnetIds": "write the id of a private subnet.",
    "instanceType": "write an instance type. `eks-efa types` lists those with EFA.",
    "os": "write al2023, bottlerocket, al2 or windows.",
    "capacity": "write on-demand, spot, {reservation: ID} or {blocks: [ID]}.",
    "block": "write the Capacity Block's id.",
    "blocks": "write the Capacity Block's id.",
    "reservation": "write the reservation's id.",
    "localDisks": "write raid0 or none.",
    "taints": "write the taint as key=value:Effect.",
}
# Valid values to plan with, so that an open to-do hides no error and causes none. They are never written.
# A to-do at any other key is left out of the plan.
_STAND_INS = {
    "version": versions.NEWEST,
    "vpcId": "vpc-0",
    "subnetIds": "subnet-{}",
    "nodeSubnets": "subnet-0",
    "name": "todo-{}",
    "instanceType": "todo.large",
    "size": "1",
    "min": "0",
    "max": "1",
    "existing": "todo",
    "block": "cr-0",
    "blocks": "cr-0",
    "reservation": "cr-0",
    "id": "ami-0",
}
_SHAPE_THE_GROUP = ("instanceType", "os", "efa", "size")  # With one open, no other finding is certain.
_MOST_REGIONS_LISTED = 20
_MOST_TODOS = 5000


@dataclass(frozen=True)
class Review:
    region: str
    cluster: Draft  # With a mark for each value to fill in.
    todos: list[Finding]
    warnings: list[Finding]


def review(region: str | Todo, draft: Draft, decisions: list[Finding]) -> Review:
    todos: dict[KeyPath, Todo] = {(REGION,): region} if isinstance(region, Todo) else {}
    facts = Facts(region=MARK if isinstance(region, Todo) else region)

    def mark(path: KeyPath, todo: Todo) -> str:
        todos[path] = todo
        return MARK

    cluster = resolved(draft, mark)
    if (count := len(todos) + len(decisions)) > _MOST_TODOS:
        reason = f"The stack would have {count:,} to-dos, past the limit of {_MOST_TODOS:,}."
        fix = "fill in the placeholders first, as with envsubst."
        raise Refusal.of("eksctl-file", reason, fix)
    errors, warnings = list(check_values(cluster)), []
    for finding in _plan(_with_stand_ins(draft), facts):
        if _follows_from(todos, finding):
            continue
        if finding.level == "warning":
            warnings.append(finding)
        elif zone := _lacking_zone(finding, cluster):
            cluster["nodeGroups"][zone[1]] = _with_zone(cluster["nodeGroups"][zone[1]])
            todos.setdefault(zone, Todo(finding.reason))
        else:
            errors.append(finding)
    marked = [_as_finding(path, todo, cluster, facts) for path, todo in todos.items()]
    pending = [f"{finding.where}: {finding.reason} Fix: {finding.fix}" for finding in decisions]
    reminders = [f"Fill in {finding.key}." for finding in _unrefused(marked, cluster)]
    if pending or reminders:
        cluster = {DECISIONS: reminders + pending} | cluster
    decided = [
        replace(finding, path=(DECISIONS, index), reason=f"eksctl's {finding.where}: {finding.reason}")
        for index, finding in enumerate(decisions, len(reminders))
    ]
    return Review(facts.region, cluster, [*marked, *decided, *errors], warnings)


def _plan(cluster: Draft, facts: Facts) -> list[Finding]:
    spec, invalid = validate(ClusterSpec, cluster)
    return list(plan_cluster(spec, facts).findings) if spec else invalid


def _look_up(table: dict[str, str], path: KeyPath, default: str) -> str:
    """By the path's last key, or else by that of the list or table that holds it."""
    return next((table[name] for name in reversed(path[-2:]) if name in table), default)


def _with_stand_ins(value: Any, path: KeyPath = ()) -> Any:
    """The draft as it can be planned. None leaves a value out. A list goes whole, so no index moves."""
    if isinstance(value, Todo):
        indexes = "".join(str(part) for part in path if isinstance(part, int))
        return None if "addons" in path else _look_up(_STAND_INS, path, "").format(indexes) or None
    if isinstance(value, list):
        items = [_with_stand_ins(item, (*path, index)) for index, item in enumerate(value)]
        return None if None in items else items
    if isinstance(value, dict) and value:
        entries = {key: _with_stand_ins(item, (*path, key)) for key, item in value.items()}
        return {key: item for key, item in entries.items() if item is not None} or None
    return value


def _follows_from(todos: dict[KeyPath, Todo], finding: Finding) -> bool:
    if (REGION,) in todos and (finding.value == MARK or MARK in finding.reason):
        return True
    open_in_group = {path[2] for path in todos if len(path) > 2 and path[:2] == finding.path[:2]}
    is_certain = finding.path[2:] == ("zone",) or finding.id == "invalid-value"
    if open_in_group.intersection(_SHAPE_THE_GROUP) and not is_certain:
        return True
    return any(key in todos for key in prefixes(finding.path))


def _lacking_zone(finding: Finding, cluster: Draft) -> tuple[str, int, str] | None:
    """The path of the zone, if the error is one that naming a zone would fix."""
    match finding.path:
        case ("nodeGroups", int(index), "zone") if cluster["nodeGroups"][index].get("zone", MARK) == MARK:
            return ("nodeGroups", index, "zone")
    return None


def _with_zone(group: Draft) -> Draft:
    return {key: group.get(key, MARK) for key in keys_of(NodeGroupSpec) if key in group or key == "zone"}


def _type_of(group: Draft) -> str:
    return str(group["instanceType"]).strip().lower()


def _as_finding(path: KeyPath, todo: Todo, cluster: Draft, facts: Facts) -> Finding:
    group: Any = cluster["nodeGroups"][path[1]] if path[0] == "nodeGroups" else {}
    if path[2:] == ("zone",):
        fix = _where_offered(_type_of(group), facts)
        if isinstance(group.get("capacity"), dict):
            fix += " It must be the reservation's zone."
        if "vpcId" in cluster["network"]:
            fix += " The VPC must have a private subnet there."
    else:
        fix = todo.fix or _look_up({} if path[0] == "addons" else _FIXES, path, "write the real value.")
    return Finding("error", path, None, todo.reason, fix, group=group.get("name"), id="eksctl-todo")


def _where_offered(name: str, facts: Facts) -> str:
    if not snapshot.instance_type(name):
        return "name a zone that offers the group's instance type."
    if facts.region != MARK:
        return zones.where_offered(name, facts)
    offered = snapshot.regions_offering(name)
    if not 0 < len(offered) <= _MOST_REGIONS_LISTED:
        return f"name a zone of your region that offers {name}."
    listed = "; ".join(f"in {region}, {one_of(ids)}" for region, ids in offered.items())
    return f"use a zone of your region that offers {name}: {listed}."


def _unrefused(marked: list[Finding], cluster: Draft) -> list[Finding]:
    """The marks that would be taken for a value, as one would for a placement group's name."""
    invalid = validate(ClusterSpec, cluster)[1] if marked else []
    refused = {error.path for error in invalid if MARK.lower() in f"{error.value}{error.reason}".lower()}
    return [todo for todo in marked if todo.path not in refused and not _is_refused_later(todo.path)]


def _is_refused_later(path: KeyPath) -> bool:
    """The planner knows the regions, zones and types, and tags are checked as a whole."""
    is_looked_up = path[0] == "nodeGroups" and path[2:] in (("zone",), ("instanceType",))
    return path == (REGION,) or is_looked_up or path[-2:-1] == ("tags",)
