"""The operators."""

from tests.edit_cases import ClusterCase

CASES = [
    ClusterCase(
        "operators operators.jobset operators.kuberay operators.lws",
        {"namespaces": ["a"]},
        {"operators": {"jobset": True, "kuberay": True, "lws": True}},
    )
]
