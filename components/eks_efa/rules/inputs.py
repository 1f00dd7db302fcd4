"""Rules on files, keys and arguments."""

from eks_efa.rules.base import Rule

RULES = {
    "aws-unreachable": Rule("`eks-efa capacity` has no region, or no credentials that work."),
    "component-file": Rule("An Image Builder component cannot be translated."),
    "component-reference": Rule("A reference in an Image Builder component stays as text."),
    "duplicate-name": Rule("Two things have one name."),
    "eksctl-file": Rule("Part of an eksctl file cannot be read, or is not carried over."),
    "eksctl-todo": Rule("A converted stack needs a value that only you know."),
    "environment-unread": Rule("The stack uses a Pulumi ESC environment, which `eks-efa` cannot read."),
    "install-source": Rule("`eks-efa init` cannot tell where eks-efa was installed from."),
    "invalid-argument": Rule("A component's name or argument is wrong."),
    "invalid-value": Rule("A value is missing, or has the wrong type or format."),
    "key-not-applicable": Rule("A key has no meaning for this type, system or component."),
    "kubectl-failed": Rule("A kubectl command failed."),
    "no-types-match": Rule("`eks-efa types` or `eks-efa capacity` knows no such type."),
    "output-file": Rule("The output file exists, or cannot be written."),
    "secret-unreadable": Rule("The plan depends on a secret, which `eks-efa` cannot read."),
    "setting-ignored": Rule("Nothing reads part of the stack file."),
    "setting-repeated": Rule("One setting is given under two names."),
    "stack-file": Rule("The stack file, its setting or its region is missing, or Pulumi cannot read it."),
    "unknown-key": Rule("There is no such key."),
    "unknown-rule": Rule("`suppress` lists an id that is not a rule."),
    "unreadable-file": Rule("A file is not valid YAML, or is too large."),
    "yaml-respelled": Rule("Pulumi will change the spelling of an unquoted value."),
}
