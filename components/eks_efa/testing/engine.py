"""A mock of Pulumi's engine: it applies transforms, records resources and answers from the account."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from eks_efa.testing import eks_cluster, eks_node_group
from eks_efa.testing.account import Account
from eks_efa.testing.deployment import Deployment, Lookup, Resource
from eks_efa.testing.fake_outputs import kubernetes_outputs, preview_outputs
from eks_efa.testing.protobuf import UNKNOWN, Secret, Values, plain, secret_keys

STACK_TYPE = "pulumi:pulumi:Stack"
# For the components of pulumi-eks, whose plugin mocks never start.
STAND_INS = {eks_cluster.TYPE: eks_cluster.construct, eks_node_group.TYPE: eks_node_group.construct}


@dataclass(frozen=True, kw_only=True)
class Registration:
    """A request to register a resource. Its inputs may contain a `Secret`."""

    type: str
    name: str
    parent: str
    custom: bool
    inputs: Values
    remote: bool = False  # A component that a plugin constructs.
    provider: str = ""  # A reference: the provider's URN and id.
    providers: Mapping[str, str] = field(default_factory=dict)  # References by package, for its children.
    depends_on: Sequence[str] = ()
    protect: bool = False
    retain_on_delete: bool = False
    delete_before_replace: bool = False
    ignore_changes: Sequence[str] = ()
    replace_on_changes: Sequence[str] = ()
    additional_secret_outputs: Sequence[str] = ()
    aliases: Sequence[str] = ()  # URNs.
    transforms: Sequence[Transform] = ()


Transform = Callable[[Registration], Registration]


class Engine:
    def __init__(
        self,
        account: Account,
        region: str,
        urn_prefix: str,
        *,
        preview: bool,
        deployed: Deployment | None = None,
    ) -> None:
        self.deployment = Deployment()
        self._deployed = deployed or Deployment()
        self.stack_transforms: list[Transform] = []
        self._account, self._region, self._urn_prefix, self._preview = account, region, urn_prefix, preview
        self._registrations: dict[str, Registration] = {}
        self._outputs: dict[str, Values] = {}  # With their secrets.

    def urn(self, type_: str, name: str, parent: str) -> str:
        parent_type = parent.split("::")[2] if parent else STACK_TYPE
        lineage = "" if parent_type == STACK_TYPE else f"{parent_type}$"
        return f"{self._urn_prefix}::{lineage}{type_}::{name}"

    def outputs_of(self, urn: str) -> Values:
        return self._outputs[urn]

    def register(self, request: Registration) -> eks_cluster.Child:
        urn = self.urn(request.type, request.name, request.parent)
        if request.type == STACK_TYPE:
            return eks_cluster.Child(urn, "", {})
        if urn in self._registrations:
            raise ValueError(f"Duplicate resource URN {urn}")
        self._registrations[urn] = request
        for transform in list(self._transforms(urn)):
            request = self._registrations[urn] = transform(request)
        provider = self._provider(request.providers.get("aws", "") if request.remote else request.provider)
        outputs = self._create(request, urn, self._region_of(provider))
        # As the engine does: an output is secret if the input of that name is.
        secret = secret_keys(request.inputs) | set(request.additional_secret_outputs)
        self._outputs[urn] = outputs | {key: Secret(outputs[key]) for key in secret & outputs.keys()}
        self.deployment.state[urn] = plain(self._outputs[urn])
        # A component keeps its outputs until it registers new ones.
        if not (request.custom or request.remote):
            earlier = self._deployed.state
            kept = next((earlier[old] for old in (urn, *request.aliases) if old in earlier), {})
            self._outputs[urn] = self.deployment.state[urn] = kept
        self.deployment.resources.append(
            Resource(
                type=request.type,
                name=request.name,
                urn=urn,
                inputs=plain(request.inputs),
                outputs=plain(outputs),
                parent=request.parent,
                provider=provider.name if provider else None,
                depends_on=frozenset(request.depends_on),
                protect=request.protect,
                delete_before_replace=request.delete_before_replace,
                ignore_changes=tuple(request.ignore_changes),
                replace_on_changes=tuple(request.replace_on_changes),
                retain_on_delete=request.retain_on_delete,
                aliases=tuple(request.aliases),
                secret_inputs=secret_keys(request.inputs),
                secret_outputs=secret_keys(self._outputs[urn]),
            )
        )
        return eks_cluster.Child(urn, outputs.get("id", ""), self._outputs[urn])

    def register_outputs(self, urn: str, outputs: Values) -> None:
        if outputs:
            self.deployment.state[urn] = plain(outputs)

    def answer_builtin(self, function: str, arguments: Values) -> Values:
        """Answers a function of the engine itself."""
        if function == "readStackOutputs":
            return {"outputs": self._deployed.outputs}
        if function == "readStackResourceOutputs":
            return {"outputs": {urn: {"outputs": outputs} for urn, outputs in self._deployed.state.items()}}
        urn = arguments["urn"]
        if urn.endswith("::pulumi:providers:pulumi::default"):
            return {"urn": urn, "id": "default" if self._deployed.state else UNKNOWN, "state": {}}
        outputs = self.outputs_of(urn)
        return {"urn": urn, "id": outputs.get("id", ""), "state": outputs}

    def read(self, urn: str, type_: str, id_: str, known: Values, provider: str) -> Values:
        """Returns the outputs of a resource that the program gets by its id."""
        if type_.startswith("aws:"):
            known = known | self._account.read(type_, id_, self._region_of(self._provider(provider)))
        elif type_ == "pulumi:pulumi:StackReference":
            if id_ not in self._account.stack_outputs:
                raise LookupError(f"Give the outputs of {id_} in Account(stack_outputs=...).")
            known = known | {"outputs": self._account.stack_outputs[id_], "secretOutputNames": []}
        self._outputs[urn] = known | {"id": id_}
        return known

    def look_up(self, token: str, arguments: Values, provider_reference: str) -> Values:
        provider = self._provider(provider_reference)
        self.deployment.lookups.append(Lookup(token, arguments, provider.name if provider else None))
        return self._account.answer(token, arguments, self._region_of(provider))

    def export(self, outputs: Values) -> None:
        self.deployment.outputs, self.deployment.secret_outputs = plain(outputs), secret_keys(outputs)

    def _transforms(self, urn: str) -> Iterator[Transform]:
        """Yields them in the engine's order: the resource's own, each ancestor's, then the stack's."""
        while registration := self._registrations.get(urn):
            yield from registration.transforms
            urn = registration.parent
        yield from self.stack_transforms

    def _create(self, request: Registration, urn: str, region: str) -> Values:
        if request.type in STAND_INS:
            return self._construct(request, urn, region)
        if request.remote:
            self.deployment.warnings.append(
                f"The mocks have no stand-in for {request.type}: {request.name} has no children or outputs."
            )
        if not request.custom:
            return {}
        inputs = plain(request.inputs)
        return custom_outputs(
            self._account, request.type, request.name, inputs, region, urn, preview=self._preview
        )

    def _construct(self, request: Registration, urn: str, region: str) -> Values:
        def register(
            type_: str, name: str, inputs: Values, after: Sequence[eks_cluster.Child]
        ) -> eks_cluster.Child:
            return self.register(
                Registration(
                    type=type_,
                    name=name,
                    parent=urn,
                    custom=True,
                    inputs=inputs,
                    provider=request.providers.get("aws", ""),
                    depends_on=[*request.depends_on, *(resource.urn for resource in after)],
                    protect=request.protect,
                )
            )

        warn, add_nodes = self.deployment.warnings.append, self._account.add_default_nodes
        engine = eks_cluster.EngineCalls(region, register, self.outputs_of, warn, add_nodes)
        return STAND_INS[request.type](request.name, request.inputs, engine)

    def _provider(self, reference: str) -> Registration | None:
        return self._registrations.get(reference.rpartition("::")[0])

    def _region_of(self, provider: Registration | None) -> str:
        return str(plain(provider.inputs.get("region", self._region))) if provider else self._region


def custom_outputs(
    account: Account, type_: str, name: str, inputs: Values, region: str, seed: str, *, preview: bool
) -> Values:
    """The outputs of a resource that is not a component. Its ids are derived from `seed`."""
    if type_.startswith("aws:") and not preview:
        return account.create(type_, name, inputs, region, seed)
    outputs = preview_outputs(type_, inputs)
    if type_.startswith("kubernetes:"):
        outputs = kubernetes_outputs(type_, name, inputs, seed)
        if preview and outputs.get("metadata") != inputs.get("metadata"):
            outputs["metadata"] = outputs["metadata"] | {"name": UNKNOWN}
    has_id = type_.startswith("pulumi:providers:") or not preview
    return outputs | {"id": name} if has_id else outputs
