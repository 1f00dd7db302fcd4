"""Decides a job from the user's options and what the stack knows."""

from __future__ import annotations

import secrets
from dataclasses import replace
from datetime import UTC, datetime

from eks_efa.description import PRIORITY_LABEL, Claim, Cluster, Group, NamespaceQueue
from eks_efa.findings import Finding, Findings, Level, Refusal, choose, has_errors, one_of
from eks_efa.jobs.code import pack
from eks_efa.jobs.environment import (
    NVLINK_BETWEEN_NODES,
    default_processes,
    has_nvlink_between_nodes,
    library_variables,
    nesting_guard,
    rank_variables,
)
from eks_efa.jobs.folder_checks import check_folders
from eks_efa.jobs.launcher_checks import check_launcher
from eks_efa.jobs.launchers import launch
from eks_efa.jobs.manifests import PARTIAL_LABEL, Job
from eks_efa.jobs.node_share import check_devices, pod_resources, share_of
from eks_efa.jobs.options import JobOptions
from eks_efa.jobs.restart_checks import check_log_dir, check_restarts, longest_name
from eks_efa.jobs.wrapper import (
    EXIT_SECONDS,
    grace_seconds,
    hang_probe,
    needs_wrapper,
    wrap,
    wrapper_variables,
)
from eks_efa.plan.plugins import efa
from eks_efa.plan.suppress import suppress

_LINUX_OPTIONS = (
    *("launcher", "user", "code", "workdir", "scratch"),
    *("restarts", "hang_timeout", "grace_period", "log_dir"),
)
_STOP_DELAY = 5  # Seconds, with room for a busy Job controller.
_ABORT_LIBFABRIC = ("FI_EFA_MTU_SIZE", "FI_EFA_RX_IOV_LIMIT", "FI_EFA_TX_IOV_LIMIT")


def plan_job(cluster: Cluster, group_name: str, options: JobOptions) -> tuple[Job, tuple[Finding, ...]]:
    """Returns the job, and the warnings that neither its group nor its cluster suppresses.

    Raises:
        Refusal: The job could never run, or would not do what was meant.
    """
    group, findings = cluster.group(group_name), Findings()
    _check_variables(options, findings.at("env"))
    _check_program(options.command[0], findings.at("command"))
    namespace = plan_namespace(cluster, options.namespace, findings.at("namespace"))
    _check_namespace(cluster, namespace, group, options, findings)
    queue = plan_queue(cluster, group, namespace, findings)
    queue = _with_priority(queue, options.priority, findings.at("priority"))
    nodes = _plan_nodes(group, queue, options, findings.at("nodes"))
    claims = _plan_claims(cluster, group, namespace, findings)
    _check_group(group, nodes, options, findings)
    check_launcher(group, nodes, options, findings)
    _check_time_limit(group, options.time_limit, findings.at("time_limit"))
    check_restarts(cluster, nodes, options, findings)
    check_log_dir(options.log_dir, claims, findings.at("log_dir"))
    check_folders(options, claims, findings)
    if options.gpus:
        check_devices(group, options.gpus, findings.at("gpus"))
    reported = suppress(findings, group.suppress, {}).findings
    if has_errors(reported):
        raise Refusal(reported)
    job = _job(group, options, namespace, queue, nodes, claims)
    return _wrapped(job, options) if needs_wrapper(options) else _unwrapped(job, options), reported


def _job(
    group: Group,
    options: JobOptions,
    namespace: str | None,
    queue: NamespaceQueue | None,
    nodes: int,
    claims: list[Claim],
) -> Job:
    name, launcher = options.name or _new_name(group, nodes), options.launcher or "none"
    processes = options.processes_per_node or default_processes(group, launcher, options.gpus)
    env = rank_variables(name, nodes, processes, launcher, is_jobset=bool(options.restarts))
    env |= nesting_guard(launcher, processes)
    # One node needs no network, and so no plugin for it in the image.
    uses_efa = nodes > 1 and efa.RESOURCE in group.job.resources.limits
    env |= library_variables(group, launcher, uses_efa=uses_efa)
    if options.user:
        env["USER"] = str(options.user)  # PyTorch fails to find a name for a user that the image lacks.
    return Job(
        name=name,
        namespace=namespace,
        group=group,
        nodes=nodes,
        image=options.image,
        launch=launch(launcher, options.command),
        env=env,
        secret_env=options.env,
        secrets=options.secret,
        pull_secrets=options.pull_secret,
        code=pack(options.code) if options.code else None,
        workdir=options.working_folder,
        scratch=options.scratch,
        resources=pod_resources(group, options.gpus),
        labels={PARTIAL_LABEL: "true"} if share_of(group, options.gpus) < 1 else {},
        claims=claims,
        queue=queue,
        service_account=options.service_account,
        user=options.user,
        time_limit=options.time_limit,
        # Where EC2 takes the node anyway, a refused eviction would only cost the job its SIGTERM.
        blocks_evictions=not (group.is_reclaimed or group.blocks or options.restarts),
        restarts=options.restarts or 0,
    )


def _wrapped(job: Job, options: JobOptions) -> Job:
    return replace(
        job,
        launch=wrap(job.launch, options),
        env=job.env | wrapper_variables(job.name, options),
        grace_period=grace_seconds(options) + EXIT_SECONDS,
        liveness_probe=hang_probe() if options.hang_timeout else None,
    )


def _unwrapped(job: Job, options: JobOptions) -> Job:
    """A program may exit with 0 on SIGTERM, which torchrun and mpirun never do.

    The Job controller takes a second to see a deletion, and counts a pod that has succeeded by then.
    """
    if options.launcher in ("torchrun", "mpirun"):
        return job
    return replace(job, stop_delay=_STOP_DELAY, grace_period=_STOP_DELAY + grace_seconds(options))


def _check_time_limit(group: Group, seconds: int | None, findings: Findings) -> None:
    stay = group.calendar.longest_stay(datetime.now(UTC))
    if seconds and stay is not None and seconds > (most := int(stay.total_seconds())):
        reason = f"A job ends with its Capacity Block, and none has more than {most} seconds left."
        findings.error("job-outlasts-blocks", seconds, reason, "lower the limit, or add a longer block.")


def _check_variables(options: JobOptions, findings: Findings) -> None:
    for name in options.env:
        if name in _ABORT_LIBFABRIC:
            findings.at(name).warn(
                "job-variable", None, "Current libfabric aborts when this is set.", "remove it."
            )


def _check_program(program: str, findings: Findings) -> None:
    """As after `--env A=1 B=2`. The value may be a secret, and would stand in the Job for all to read."""
    name, equals, _ = program.partition("=")
    if equals and name.isidentifier():
        reason = f"It starts with the variable {name}, and not with a program."
        findings.error("job-option", None, reason, "give each variable an --env of its own.")


def _new_name(group: Group, nodes: int) -> str:
    prefix = group.name if group.name[:1].isalpha() else f"job-{group.name}"
    suffix = f"-{secrets.token_hex(3)}"
    return prefix[: longest_name(nodes) - len(suffix)] + suffix


def plan_namespace(cluster: Cluster, chosen: str | None, findings: Findings) -> str | None:
    """The chosen one, or the stack's only one. None leaves it to kubectl."""
    known = cluster.job_namespaces
    name = chosen or (known[0] if len(known) == 1 else None)
    if name is None and known:
        reason = "The stack has several namespaces, each with its own rules, claims and queue."
        findings.error("job-namespace", None, reason, f"pass --namespace with {one_of(known)}.")
    elif name is not None and known and name not in known:
        reason = "The stack does not list this namespace, so the job gets no claims and no queue."
        has_features = cluster.queues or any(claim.namespaces for claim in cluster.claims)
        level: Level = "error" if has_features else "warning"
        findings.add(level, "job-namespace-unlisted", name, reason, choose(name, known))
    return name


def _check_namespace(
    cluster: Cluster, name: str | None, group: Group, options: JobOptions, findings: Findings
) -> None:
    namespace = next((listed for listed in cluster.namespaces if listed.name == name), None)
    if namespace is None:
        return
    account = options.service_account
    if namespace.pod_security == "restricted" and group.is_windows:
        reason = f"The namespace {name} is restricted, and a Windows job cannot choose its user."
        findings.at("namespace").error(
            "job-user", name, reason, "use a namespace whose podSecurity is baseline."
        )
    elif namespace.pod_security == "restricted" and not options.user:
        reason = f"The namespace {name} is restricted, and admits no pod that may run as root."
        findings.at("user").error("job-user", options.user, reason, "pass --user with a UID, such as 1000.")
    if account not in (None, "default", *namespace.service_accounts):
        reason = f"The stack makes no such service account in {name}, and without it no pod starts."
        fix = choose(str(account), namespace.service_accounts) if namespace.service_accounts else "create it."
        findings.at("service_account").warn("job-service-account", account, reason, fix)


def plan_queue(
    cluster: Cluster, group: Group, namespace: str | None, findings: Findings
) -> NamespaceQueue | None:
    queue = next((queue for queue in cluster.queues if queue.namespace == namespace), None)
    if queue and group.name not in queue.max_nodes:
        reason = (
            f"The queue has no quota for {group.name}, a separate EfaNodeGroup, so the job is not queued."
        )
        findings.warn(
            "job-not-queued", None, reason, "move the group to the cluster's nodeGroups to queue it."
        )
        return None
    return queue


def _with_priority(
    queue: NamespaceQueue | None, name: str | None, findings: Findings
) -> NamespaceQueue | None:
    if name is None:
        return queue
    if not (queue and queue.priorities):
        reason = "The queue has no priorities." if queue else "The job does not go through a queue."
        fix = "leave it out, or ask the cluster's owner for `queue: {priorities: true}`."
        findings.error("job-priority", name, reason, fix)
        return queue
    if name not in queue.priorities:
        findings.error(
            "job-priority", name, "The queue has no such priority.", choose(name, queue.priorities)
        )
    return queue.model_copy(update={"labels": queue.labels | {PRIORITY_LABEL: name}})


def _plan_nodes(group: Group, queue: NamespaceQueue | None, options: JobOptions, findings: Findings) -> int:
    """By default the nodes that the group always has, as far as the queue admits them."""
    most = group.most_nodes
    admitted = queue.max_nodes[group.name] if queue else most
    is_one_pod = group.is_shared or options.gpus
    nodes = options.nodes or (1 if is_one_pod else max(min(group.min_size, admitted), 1))
    has_range = group.min_size < group.max_size and not (group.blocks or is_one_pod)
    if options.gpus and nodes > 1:
        findings.error("job-node-count", nodes, "A job with --gpus is one pod.", "leave out one of the two.")
    elif has_range and not options.nodes and options.launcher in ("torchrun", "mpirun"):
        reason = f"The group {group.name} has from {group.min_size} to {group.max_size} nodes."
        findings.error("job-node-count", None, reason, "pass --nodes with the number that the job needs.")
    elif nodes > most:
        reason = f"The group {group.name} has at most {most}."
        fix = "ask for fewer, or raise the group's size." if most else "raise the group's size."
        findings.error("job-too-large", nodes, reason, fix)
    elif queue and nodes > (limit := queue.max_nodes_if_blocks_overlap.get(group.name, admitted)):
        reason = f"The queue admits at most {limit} of {group.name}'s nodes for {queue.namespace}."
        findings.error("job-too-large", nodes, reason, "ask for fewer, or raise the namespace's share.")
    elif nodes > (in_one_block := min(group.max_size, admitted)):
        reason = f"One Capacity Block gives it {in_one_block}, so the job starts only while blocks overlap."
        findings.warn("job-spans-blocks", nodes, reason, "check the blocks' dates.")
    return nodes


def _plan_claims(cluster: Cluster, group: Group, namespace: str | None, findings: Findings) -> list[Claim]:
    claims = []
    for claim in (claim for claim in cluster.claims if namespace in claim.namespaces):
        if group.is_windows or (claim.groups is not None and group.name not in claim.groups):
            reason = (
                f"The group {group.name} cannot mount {claim.name}, so files in {claim.mount_path} are lost."
            )
            fix = "use another group, or give this one `suppress: [job-claim-skipped]`."
            findings.error("job-claim-skipped", None, reason, fix)
        else:
            claims.append(claim)
    return claims


def _check_group(group: Group, nodes: int, options: JobOptions, findings: Findings) -> None:
    if group.is_windows:
        for key in _LINUX_OPTIONS:
            if (value := getattr(options, key)) not in (None, "none"):
                findings.at(key).error("job-option", value, "This needs Linux nodes.", "leave it out.")
        return
    if nodes > 1 and efa.RESOURCE not in group.job.resources.limits:
        _report_tcp(group, findings)
    if nodes > 1 and has_nvlink_between_nodes(group) and NVLINK_BETWEEN_NODES not in options.env:
        reason = (
            "NVLink between nodes needs an IMEX channel, which eks-efa does not set up, so NCCL uses EFA."
        )
        findings.warn("job-without-nvlink", None, reason, "")
    if group.node.mig and nodes * (options.processes_per_node or 1) > 1:
        reason = "NCCL does not work on MIG devices."
        findings.warn("job-on-mig", None, reason, "use gloo or MPI, or a group with whole GPUs.")
    if group.lacks_plugin:
        reason = f"The device plugin of {group.name} is off, so the job requests no accelerator."
        fix = (
            "if someone else runs the plugin, write `external` in place of `false` under the group's plugins."
        )
        findings.error("job-without-devices", None, reason, fix)


def _report_tcp(group: Group, findings: Findings) -> None:
    level: Level = "warning"
    if group.offers_efa:
        why, fix = "The node has more GPU shares than EFAs", "use a group with whole GPUs."
    elif group.efas:
        level, why = "error", f"The EFA device plugin of {group.name} is off"
        fix = "if someone else runs it, give the group `plugins: {efa: external}`."
    else:
        why, fix = f"The group {group.name} has no EFA", "use a group with EFA."
    findings.add(level, "job-without-efa", None, f"{why}, so the pods would talk over TCP.", fix)
