"""The queue's admission policies: one for `queue.required`, and one for jobs that were preempted."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence

from eks_efa.description import QUEUE_LABEL
from eks_efa.plan.addons.queue_objects import LOCAL_QUEUE, flavor
from eks_efa.plan.group.model import SYSTEM_GROUP, GroupPlan
from eks_efa.plan.group.node import GROUP_LABEL
from eks_efa.plan.kubernetes import Manifest, admission_policy

_ADMITTED_LABEL = "kueue.x-k8s.io/podset"  # Kueue adds it to a job's pod template as it admits the job.
_GATE = "kueue.x-k8s.io/admission"  # Holds the pods that Kueue queues one by one, as a LeaderWorkerSet's.
_CHECKED = {
    "": ["pods"],
    "apps": ["daemonsets", "deployments", "replicasets", "statefulsets"],
    "batch": ["cronjobs", "jobs"],
    "jobset.x-k8s.io": ["jobsets"],
}

# CEL, in order. `dyn` turns off type checks, which no expression could pass for all these kinds.
_VARIABLES = {
    "kind": "request.kind.kind",
    "self": "dyn(variables.kind == 'CronJob' ? dyn(object).spec.jobTemplate : object)",
    "labels": "variables.self.?metadata.?labels.orValue({})",
    "isOwned": "object.metadata.?ownerReferences.orValue([]).exists(o, o.?controller.orValue(false))",
    # What a controller owns is judged by its pods, as only they show whether Kueue admitted the owner.
    "isQueued": f"""
        variables.kind == 'Pod'
        ? (variables.isOwned && '{_ADMITTED_LABEL}' in variables.labels) ||
          variables.self.spec.?schedulingGates.orValue([]).exists(gate, gate.name == '{_GATE}')
        : variables.isOwned || (request.kind.group != 'apps' && '{QUEUE_LABEL}' in variables.labels)
    """,
    "pods": """
        variables.kind == 'JobSet'
        ? variables.self.spec.replicatedJobs.map(job, job.template.spec.template.spec)
        : [variables.kind == 'Pod' ? variables.self.spec : variables.self.spec.template.spec]
    """,
    # A pod that names its node ignores NoSchedule. EKS lets a pod tolerate the devices that it requests.
    "reached": """
        variables.groups.filter(group, variables.pods.exists(pod,
          pod.?nodeSelector.orValue({}).all(key,
            !(key in group.labels) || group.labels[key] == pod.nodeSelector[key]) &&
          (pod.?nodeName.orValue('') != '' || group.taints.all(taint,
            pod.containers.exists(c, taint.key in c.?resources.?limits.orValue({})) ||
            pod.?tolerations.orValue([]).exists(t,
              t.?key.orValue('') in ['', string(taint.key)] &&
              t.?effect.orValue('') in ['', string(taint.effect)] &&
              (t.?operator.orValue('') == 'Exists' || t.?value.orValue('') == taint.value))))
        )).map(group, string(group.name))
    """,
}
_FIX = (
    f"Use `eks-efa submit`, or give a Job or JobSet the label {QUEUE_LABEL}: {LOCAL_QUEUE}. "
    f"For a small service, use the nodeSelector {GROUP_LABEL}: {SYSTEM_GROUP}."
)


def required_queue(groups: Sequence[GroupPlan], namespaces: Iterable[str]) -> dict[str, Manifest]:
    """Lets only pods that Kueue admitted use the groups.

    Jobs, Deployments and the like are checked too. Otherwise kubectl would report success, and the refusal of
    their pods would be seen only in an event.
    """
    variables = {"groups": f"dyn({_literal([_nodes_of(group) for group in groups])})", **_VARIABLES}
    rules = [
        {"apiGroups": [api_group], "apiVersions": ["*"], "operations": ["CREATE"], "resources": resources}
        for api_group, resources in _CHECKED.items()
    ]
    validation = {
        "expression": "variables.isQueued || size(variables.reached) == 0",
        "messageExpression": (
            "'This ' + variables.kind + ' bypasses the queue, and could take nodes of the group ' + "
            f"variables.reached[0] + {json.dumps(f'. {_FIX}')}"
        ),
        "reason": "Forbidden",
    }
    policy = {
        "matchConstraints": {"resourceRules": rules},
        "variables": [{"name": name, "expression": " ".join(cel.split())} for name, cel in variables.items()],
        "validations": [validation],
    }
    return _bound("queue-required", policy, namespaces)


def resume_after_saving(namespaces: Iterable[str]) -> dict[str, Manifest]:
    """Keeps a preempted Job suspended until all its pods have gone. Kueue and JobSet then try again.

    Kueue frees the quota as soon as the pods are told to stop. If other nodes are free, it would start the
    job again while they still save: from an older checkpoint, and with two pods for each rank.
    """
    resumes = (
        "oldObject.spec.suspend && !object.spec.suspend && "
        f"'{_ADMITTED_LABEL}' in object.spec.template.?metadata.?labels.orValue({{}})"
    )
    jobs = {"apiGroups": ["batch"], "apiVersions": ["v1"], "operations": ["UPDATE"], "resources": ["jobs"]}
    validation = {
        "expression": "oldObject.?status.?terminating.orValue(0) == 0",
        "message": "The job's earlier pods are still stopping. It starts again when they have gone.",
    }
    policy = {
        "matchConstraints": {"resourceRules": [jobs]},
        "matchConditions": [{"name": "resumes", "expression": resumes}],
        "validations": [validation],
    }
    return _bound("queue-resume", policy, namespaces)


def _bound(key: str, spec: Manifest, namespaces: Iterable[str]) -> dict[str, Manifest]:
    """The policy and its binding to the namespaces, by their stable names."""
    listed = {"key": "kubernetes.io/metadata.name", "operator": "In", "values": sorted(namespaces)}
    policy, binding = admission_policy({"name": f"{key}.eks-efa"}, spec, {"matchExpressions": [listed]})
    return {f"policy_{key}": policy, f"binding_{key}": binding}


def _nodes_of(group: GroupPlan) -> dict[str, object]:
    """The labels and taints of a group's nodes, as Kueue knows them."""
    spec = flavor(group)["spec"]
    taints = [{"value": ""} | taint for taint in spec.get("nodeTaints", ())]
    return {"name": group.name, "labels": spec["nodeLabels"], "taints": taints}


def _literal(data: object) -> str:
    """JSON as CEL, whose lists and maps may mix types only as `dyn`."""
    if isinstance(data, dict):
        return (
            "{" + ", ".join(f"{json.dumps(key)}: dyn({_literal(item)})" for key, item in data.items()) + "}"
        )
    if isinstance(data, list):
        return f"[{', '.join(map(_literal, data))}]"
    return json.dumps(data)
