"""What add-ons contribute to the description. The field names are public."""

# ruff: noqa: RUF012  # pydantic copies mutable defaults.
from eks_efa.description.base import Described
from eks_efa.description.names import QUEUED_KINDS


class Claim(Described):
    """A PersistentVolumeClaim that `job` mounts, and that `verify` expects to be bound."""

    name: str
    mount_path: str
    namespaces: tuple[str, ...]
    read_only: bool = False
    groups: tuple[str, ...] | None = None  # The groups that can mount it. None for every Linux group.
    link: str | None = None  # The S3 address that its Lustre file system is linked to.


class NamespaceQueue(Described):
    """The queue that admits one namespace's jobs. `job` creates them suspended; `verify` does not queue."""

    namespace: str
    labels: dict[str, str]  # For the Job.
    # By group, the most nodes that could ever be admitted, borrowing included. A missing group has no quota.
    max_nodes: dict[str, int] = {}
    # A stack file has no dates, so the deployed quota of a group on Capacity Blocks may be as high as this.
    max_nodes_if_blocks_overlap: dict[str, int] = {}
    priorities: tuple[str, ...] = ()  # Values for `PRIORITY_LABEL`, lowest first. Empty if they are off.
    kinds: tuple[str, ...] = QUEUED_KINDS  # Some operators add one.
    is_required: bool = False  # Whether a pod that bypasses the queue is refused.


class ExpectedWorkload(Described):
    """A DaemonSet or Deployment that `verify` expects to be ready."""

    kind: str
    namespace: str
    name: str
    groups: tuple[str, ...] = ()  # A DaemonSet needs a ready pod on each node of these groups.
