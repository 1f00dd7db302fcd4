"""A Windows image with NVIDIA's GRID driver, baked by EC2 Image Builder."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import pulumi
import pulumi_aws as aws
import yaml

from eks_efa.plan.group.model import GroupPlan
from eks_efa.plan.iam import managed_policy
from eks_efa.plan.systems import windows_image
from eks_efa.resources.deferred import RefValues, resolve
from eks_efa.resources.group.role import instance_role


class BakeInputs(NamedTuple):
    """What a bake needs of its cluster. If the control plane gives none of it, the two run side by side."""

    vpc_id: pulumi.Input[str]
    version: pulumi.Input[str]
    depends_on: Sequence[pulumi.Input[pulumi.Resource]]


class WindowsGpuImage(pulumi.ComponentResource):
    """Builds an image from that day's EKS Windows image, and again if `version` or the disk key changes."""

    image_id: pulumi.Output[str]

    def __init__(
        self,
        name: str,
        plan: GroupPlan,
        cluster: BakeInputs,
        *,
        subnet_id: pulumi.Input[str],
        values: RefValues,
        opts: pulumi.ResourceOptions,
    ) -> None:
        super().__init__("eks-efa:index:WindowsGpuImage", name, None, opts)
        child = pulumi.ResourceOptions(parent=self)
        tags = plan.tags or None
        driver = aws.imagebuilder.Component(
            name,
            platform="Windows",
            version="1.0.0",
            data=yaml.safe_dump(windows_image.driver_component(), sort_keys=False),
            tags=tags,
            opts=child,
        )
        recipe = aws.imagebuilder.ImageRecipe(
            name,
            version="1.0.0",
            parent_image=pulumi.Output.from_input(plan.image.version or cluster.version).apply(
                windows_image.parent_image
            ),
            components=[{"component_arn": driver.arn}],
            block_device_mappings=[
                aws.imagebuilder.ImageRecipeBlockDeviceMappingArgs(
                    device_name=plan.os.pod_volume,
                    ebs=aws.imagebuilder.ImageRecipeBlockDeviceMappingEbsArgs(
                        volume_size=windows_image.BAKE_DISK_GIB,
                        volume_type="gp3",
                        encrypted="true",
                        kms_key_id=resolve(plan.node.context.disk_key, values),
                        delete_on_termination="true",
                    ),
                )
            ],
            tags=tags,
            # A control-plane upgrade must not bake a new image, and so restart the nodes.
            opts=pulumi.ResourceOptions(
                parent=self, ignore_changes=None if plan.image.version else ["parentImage"]
            ),
        )
        builder = _Builder(name, plan, cluster, subnet_id, values, self)
        image = aws.imagebuilder.Image(
            name,
            image_recipe_arn=recipe.arn,
            infrastructure_configuration_arn=builder.arn,
            # The component checks the driver itself. Tests would pay for a second GPU instance.
            image_tests_configuration={"image_tests_enabled": False},
            tags=tags,
            opts=pulumi.ResourceOptions(
                parent=self, depends_on=[builder], custom_timeouts=pulumi.CustomTimeouts(create="3h")
            ),
        )
        built: pulumi.Output[Any] = image.output_resources  # None under a project's own mocks.
        self.image_id = built.apply(lambda made: made[0].amis[0].image if made else "AMI")
        self.register_outputs({})


class _Builder(pulumi.ComponentResource):
    """Image Builder's infrastructure, on the group's instance type: the driver's installer needs a GPU."""

    def __init__(
        self,
        name: str,
        plan: GroupPlan,
        cluster: BakeInputs,
        subnet_id: pulumi.Input[str],
        values: RefValues,
        parent: pulumi.Resource,
    ) -> None:
        super().__init__(
            "eks-efa:index:ImageBuilderInstance", name, None, pulumi.ResourceOptions(parent=parent)
        )
        child = pulumi.ResourceOptions(parent=self)
        tags = plan.tags or None
        region = plan.node.context.facts.region
        name = f"{name}_builder"
        policies = [managed_policy(policy, region) for policy in windows_image.BUILDER_POLICIES]
        role = instance_role(name, windows_image.BUILDER_PREFIX, policies, plan, values, self)
        driver_bucket = json.dumps(windows_image.DRIVER_BUCKET_POLICY)
        aws.iam.RolePolicy(name, name="read-grid-driver", role=role.name, policy=driver_bucket, opts=child)
        profile = aws.iam.InstanceProfile(
            name, name_prefix=windows_image.BUILDER_PREFIX, role=role.name, tags=tags, opts=child
        )
        group = aws.ec2.SecurityGroup(
            name,
            name_prefix="image-builder-",
            description="Image Builder",
            vpc_id=cluster.vpc_id,
            tags=tags,
            opts=child,
        )
        aws.vpc.SecurityGroupEgressRule(
            name,
            security_group_id=group.id,
            ip_protocol="tcp",
            from_port=443,
            to_port=443,
            cidr_ipv4="0.0.0.0/0",
            tags=tags,
            opts=child,
        )
        self.arn = aws.imagebuilder.InfrastructureConfiguration(
            name,
            instance_profile_name=profile.name,
            instance_types=[plan.spec.instance_type],
            subnet_id=subnet_id,
            security_group_ids=[group.id],
            instance_metadata_options={"http_tokens": "required", "http_put_response_hop_limit": 1},
            terminate_instance_on_failure=True,
            tags=tags,
            opts=child,
        ).arn
        self.register_outputs({})
