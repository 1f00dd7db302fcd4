"""Rules of `eks-efa adapt`."""

from eks_efa.rules.base import Rule

RULES = {
    "adapt-group": Rule("A manifest suits several node groups, or none."),
    "adapt-todo": Rule("An adapted manifest needs something that only you can give or decide."),
    "adapt-warning": Rule("An adapted manifest may not do what the original did."),
    "manifest-file": Rule("A key of a manifest has the wrong type."),
}
