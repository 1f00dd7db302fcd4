"""Returns the sandbox to an earlier state, which is much quicker than `pulumi destroy`."""

from __future__ import annotations

from collections.abc import Iterator

from sandbox.engine.plugins.namespaces import deletable_kinds, delete_namespace
from sandbox.kubernetes.api import KubernetesApi, Object
from sandbox.processes import wait_for
from sandbox.world import World


class Snapshot:
    """What exists in the made-up account and in Kubernetes at one time."""

    def __init__(self, world: World) -> None:
        self._world = world
        world.kubelets.sync()
        self.aws_ids = set(world.cloud.resources)
        self._releases, self._objects = dict(world.cloud.releases), dict(world.cloud.objects)
        self._uids = {found["metadata"]["uid"] for found in _applied_objects(world.api)}

    def restore(self) -> None:
        """Removes all that has been created since. It undoes no update and no deletion."""
        api, cloud = self._world.api, self._world.cloud
        cloud.releases, cloud.objects = dict(self._releases), dict(self._objects)
        cloud.fail_once.clear()
        added = [found for found in _applied_objects(api) if found["metadata"]["uid"] not in self._uids]
        cloud.discard(cloud.resources.keys() - self.aws_ids)
        # A definition goes last, as its objects cannot be addressed without it.
        for found in sorted(added, key=lambda found: found["kind"] == "CustomResourceDefinition"):
            api.delete(found)
        self._world.kubelets.sync()  # Only now do the pods go, so that no DaemonSet replaces them.
        for found in added:
            if found["kind"] == "Namespace":
                delete_namespace(api, found)
        wait_for("the new objects to go", lambda: not any(map(api.get, added)))


def _applied_objects(api: KubernetesApi) -> Iterator[Object]:
    """Yields what a stack or a test wrote. Kubernetes removes what its controllers made from those."""
    for api_version, resource in deletable_kinds(api):
        if resource["kind"] == "Event":  # There are thousands, and they expire.
            continue
        for found in api.all(api_version, resource["kind"]):
            managers = (entry["manager"] for entry in found["metadata"].get("managedFields", ()))
            if any(manager.startswith(("sandbox", "kubectl")) for manager in managers):
                yield found
