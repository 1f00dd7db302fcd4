"""Reads one step: its action, its loop and what happens when it fails."""

from __future__ import annotations

from dataclasses import replace

from eks_efa.findings import choose
from eks_efa.imagebuilder.actions import ACTIONS, UNTRANSLATED
from eks_efa.imagebuilder.conditions import condition
from eks_efa.imagebuilder.node import Node
from eks_efa.imagebuilder.readers import INT32_MAX, Omissible, choice, integer, list_of, matching, record
from eks_efa.imagebuilder.values import Deferred, Value

MAX_TURNS = 10_000


def read_step(name: str, node: Node) -> dict[str, Value]:
    if node["action"].value == "Reboot":
        if node["loop"].given:
            node["loop"].error("A Reboot in a loop has no translation.", "write one step for each restart.")
        if not node["inputs"].given:
            node = replace(node, value=node.value | {"inputs": {}})
    action = ACTIONS.get(str(node["action"].value))
    return record(
        name=lambda _: name,
        action=_action,
        timeoutSeconds=Omissible(_timeout, 7200),
        maxAttempts=Omissible(integer(1), 1),
        onFailure=Omissible(choice("Abort", "Continue", "Ignore"), "Abort"),
        **{"if": Omissible(condition)},
        loop=Omissible(_loop),
        inputs=(lambda inputs: Deferred(action.read(inputs))) if action else Omissible(lambda _: None),
    )(node)


def _action(node: Node) -> Value:
    name = str(node.value)
    if name in UNTRANSLATED:
        node.error(f"The action {name} has no faithful translation.", UNTRANSLATED[name])
    elif name not in ACTIONS:
        node.error("The action is unknown.", choose(name, ACTIONS))
    return name


def _timeout(node: Node) -> Value:
    seconds = integer(-1)(node)
    if seconds == 0:
        node.error("A step cannot finish in no time.", "use a number of seconds, or -1 for no limit.")
    return seconds


def _loop(node: Node) -> Value:
    loop = record(name=Omissible(Node.text), **{"for": Omissible(_range)}, forEach=Omissible(_each))(node)
    if isinstance(node.value, dict) and node["for"].given == node["forEach"].given:
        node.error("A loop takes either for or forEach.", "give exactly one of them.")
    return Deferred(loop["for"] or loop["forEach"])


def _range(node: Node) -> Value:
    bound = integer(-INT32_MAX)
    start, end, stride = record(start=bound, end=bound, updateBy=bound)(node).values()
    if not (isinstance(start, int) and isinstance(end, int) and isinstance(stride, int)):
        return None
    turns = range(start, end + (1 if stride > 0 else -1), stride) if stride else range(0)
    if not turns:
        node["updateBy"].error("The loop never reaches its end.", "step from start towards end.")
    elif len(turns) > MAX_TURNS:
        node.error(f"The loop has over {MAX_TURNS:,} turns.", "loop inside an ExecutePowerShell step.")
    return [str(turn) for turn in turns[:MAX_TURNS]]


def _each(node: Node) -> Value:
    if not isinstance(node.value, dict):
        return list_of(Node.text)(node)
    fix = r'use one of . , ; : - _ or, in double quotes, " ", "\n" or "\t".'
    delimiter = matching(r"[.,;:\n\t _-]", "AWS does not allow this delimiter.", fix)
    return record(list=Node.text, delimiter=Omissible(delimiter, ","))(node)
