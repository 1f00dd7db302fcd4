"""What a cluster gained so that a researcher needs only a kubeconfig."""

from tests.released.correction import Correction

_RIGHTS = "Editors and viewers could read neither their queue nor the nodes."

CORRECTIONS = [
    Correction("*", "ConfigMap::*_description_*", "added", "The commands needed the stack's file."),
    Correction("v0.2-*", "AccessEntry::*", "kubernetesGroups", _RIGHTS),
    Correction("v0.2-*", "*Role::*_teams_role_*", "added", _RIGHTS),
    Correction("v0.2-*", "*RoleBinding::*_teams_binding_*", "added", _RIGHTS),
]
