"""The IAM actions that each resource type, look-up and command needs of its caller.

A row holds the calls that terraform-provider-aws, which pulumi-aws wraps, makes for the arguments that we
set. To those it adds what the service then checks on the caller, from CloudFormation's resource schemas.
A Pulumi token such as `aws:ec2/vpc:Vpc` has the row `ec2/vpc`.
"""

from __future__ import annotations

from eks_efa.permissions.scopes import Scope

Row = dict[Scope, str]  # Actions, separated by white space.

_EC2_TAGS = " ec2:CreateTags ec2:DeleteTags ec2:DescribeTags"
# Tags that come with a creation are checked before the resource has an ARN of its own.
_EKS_TAGS = " eks:TagResource eks:UntagResource eks:ListTagsForResource"
_FSX_TAGS = " fsx:TagResource fsx:UntagResource fsx:ListTagsForResource"
_BUILDER_TAGS = " imagebuilder:TagResource imagebuilder:UntagResource imagebuilder:ListTagsForResource"
_SERVICE_ROLE: Row = {
    Scope.NEW_SERVICE_ROLES: "iam:CreateServiceLinkedRole",
    Scope.SERVICE_ROLES: "iam:GetRole",
}


def _ec2(actions: str) -> Row:
    return {Scope.REGION: actions + _EC2_TAGS}


_NETWORK: dict[str, Row] = {
    # Before it deletes a VPC or a subnet, the provider removes the endpoint and group that GuardDuty adds.
    "ec2/vpc": _ec2("""
        ec2:CreateVpc ec2:DeleteVpc ec2:DescribeVpcs ec2:DescribeVpcAttribute ec2:ModifyVpcAttribute
        ec2:DescribeNetworkAcls ec2:DescribeRouteTables ec2:DescribeSecurityGroups ec2:DeleteSecurityGroup
        ec2:DescribeVpcEndpoints ec2:DeleteVpcEndpoints"""),
    "ec2/subnet": _ec2("""
        ec2:CreateSubnet ec2:DeleteSubnet ec2:DescribeSubnets ec2:ModifySubnetAttribute ec2:DescribeVpcs
        ec2:DescribeNetworkInterfaces ec2:DescribeVpcEndpoints ec2:ModifyVpcEndpoint"""),
    "ec2/routeTable": _ec2("""
        ec2:CreateRouteTable ec2:DeleteRouteTable ec2:DescribeRouteTables ec2:DisassociateRouteTable
        ec2:DescribeNetworkInterfaces"""),
    "ec2/routeTableAssociation": {
        Scope.REGION: """ec2:AssociateRouteTable ec2:DisassociateRouteTable ec2:ReplaceRouteTableAssociation
            ec2:DescribeRouteTables"""
    },
    "ec2/route": {Scope.REGION: "ec2:CreateRoute ec2:DeleteRoute ec2:ReplaceRoute ec2:DescribeRouteTables"},
    "ec2/internetGateway": _ec2("""
        ec2:CreateInternetGateway ec2:DeleteInternetGateway ec2:DescribeInternetGateways
        ec2:AttachInternetGateway ec2:DetachInternetGateway"""),
    "ec2/eip": _ec2("""
        ec2:AllocateAddress ec2:ReleaseAddress ec2:DisassociateAddress ec2:DescribeAddresses
        ec2:DescribeAddressesAttribute"""),
    "ec2/natGateway": _ec2("ec2:CreateNatGateway ec2:DeleteNatGateway ec2:DescribeNatGateways"),
    "ec2/vpcEndpoint": _ec2("""
        ec2:CreateVpcEndpoint ec2:DeleteVpcEndpoints ec2:ModifyVpcEndpoint ec2:DescribeVpcEndpoints
        ec2:DescribePrefixLists ec2:DescribeNetworkInterfaces ec2:DescribeSecurityGroups ec2:DescribeSubnets
        ec2:DescribeVpcs"""),
    # Of interface endpoints. The zones are AWS's own.
    "private DNS": {Scope.ANYWHERE: "route53:AssociateVPCWithHostedZone"},
    # The provider revokes a new group's default outbound rule.
    "ec2/securityGroup": _ec2("""
        ec2:CreateSecurityGroup ec2:DeleteSecurityGroup ec2:DescribeSecurityGroups
        ec2:DescribeSecurityGroupRules ec2:RevokeSecurityGroupEgress ec2:RevokeSecurityGroupIngress
        ec2:DescribeNetworkInterfaces"""),
    "vpc/securityGroupIngressRule": _ec2("""
        ec2:AuthorizeSecurityGroupIngress ec2:RevokeSecurityGroupIngress ec2:ModifySecurityGroupRules
        ec2:DescribeSecurityGroupRules"""),
    "vpc/securityGroupEgressRule": _ec2("""
        ec2:AuthorizeSecurityGroupEgress ec2:RevokeSecurityGroupEgress ec2:ModifySecurityGroupRules
        ec2:DescribeSecurityGroupRules"""),
}

_CLUSTER: dict[str, Row] = {
    "eks/cluster": {
        Scope.REGION: "eks:CreateCluster ec2:DescribeSubnets ec2:DescribeVpcs" + _EKS_TAGS,
        # EKS makes the creator's access entry as the caller.
        Scope.CLUSTER: """eks:DeleteCluster eks:DescribeCluster eks:DescribeUpdate eks:UpdateClusterConfig
            eks:UpdateClusterVersion eks:AssociateEncryptionConfig eks:CreateAccessEntry""",
        Scope.ROLES: "iam:PassRole iam:GetRole iam:ListAttachedRolePolicies",
        Scope.SECRETS_KEY: "kms:CreateGrant kms:DescribeKey",  # EKS fails under kms:GrantIsForAWSResource.
        **_SERVICE_ROLE,
    },
    # An add-on with a role also needs the row of eks/podIdentityAssociation.
    "eks/addon": {
        Scope.REGION: _EKS_TAGS,
        Scope.CLUSTER: "eks:CreateAddon eks:DeleteAddon eks:DescribeAddon eks:UpdateAddon eks:DescribeUpdate",
    },
    "eks/podIdentityAssociation": {
        Scope.REGION: _EKS_TAGS,
        Scope.CLUSTER: """eks:CreatePodIdentityAssociation eks:DeletePodIdentityAssociation
            eks:DescribePodIdentityAssociation eks:UpdatePodIdentityAssociation""",
        Scope.ROLES: "iam:PassRole iam:GetRole",
    },
    "eks/accessEntry": {
        Scope.REGION: _EKS_TAGS,
        Scope.CLUSTER: """eks:CreateAccessEntry eks:DeleteAccessEntry eks:DescribeAccessEntry
            eks:UpdateAccessEntry""",
    },
    "eks/accessPolicyAssociation": {
        Scope.CLUSTER: """eks:AssociateAccessPolicy eks:DisassociateAccessPolicy
            eks:ListAssociatedAccessPolicies"""
    },
    # The group outlasts the stack, so nothing deletes it.
    "cloudwatch/logGroup": {
        Scope.REGION: "logs:DescribeLogGroups",
        Scope.LOG_GROUP: """logs:CreateLogGroup logs:PutRetentionPolicy logs:DeleteRetentionPolicy
            logs:TagResource logs:UntagResource logs:ListTagsForResource""",
    },
}

_ROLES: dict[str, Row] = {
    "iam/role": {
        Scope.BOUNDED_ROLES: "iam:CreateRole iam:PutRolePermissionsBoundary",
        Scope.ROLES: """iam:DeleteRole iam:GetRole iam:UpdateAssumeRolePolicy iam:TagRole iam:UntagRole
            iam:GetRolePolicy iam:ListRolePolicies iam:ListAttachedRolePolicies
            iam:ListInstanceProfilesForRole""",
    },
    # Only for a stack with no boundary, or its deployer could lift the one that limits it.
    "removing a boundary": {Scope.ROLES: "iam:DeleteRolePermissionsBoundary"},
    "iam/rolePolicy": {
        Scope.BOUNDED_ROLES: "iam:PutRolePolicy",
        Scope.ROLES: "iam:DeleteRolePolicy iam:GetRolePolicy",
    },
    "iam/rolePolicyAttachment": {
        Scope.BOUNDED_ROLES: "iam:AttachRolePolicy",
        Scope.ROLES: "iam:DetachRolePolicy iam:ListAttachedRolePolicies",
    },
}

_NODES: dict[str, Row] = {
    "ec2/launchTemplate": _ec2("""
        ec2:CreateLaunchTemplate ec2:CreateLaunchTemplateVersion ec2:DeleteLaunchTemplate
        ec2:ModifyLaunchTemplate ec2:DescribeLaunchTemplates ec2:DescribeLaunchTemplateVersions"""),
    "eks/nodeGroup": {
        # EKS checks that the caller may launch from the template.
        Scope.REGION: """ec2:RunInstances ec2:CreateTags ec2:DescribeImages ec2:DescribeLaunchTemplates
            ec2:DescribeLaunchTemplateVersions ec2:DescribeRouteTables ec2:DescribeSecurityGroups
            ec2:DescribeSubnets ec2:DescribeVpcs"""
        + _EKS_TAGS,
        Scope.CLUSTER: """eks:CreateNodegroup eks:DeleteNodegroup eks:DescribeNodegroup eks:DescribeUpdate
            eks:UpdateNodegroupConfig eks:UpdateNodegroupVersion""",
        Scope.ROLES: "iam:PassRole iam:GetRole iam:ListAttachedRolePolicies",
        **_SERVICE_ROLE,
    },
    "ec2/placementGroup": _ec2(
        "ec2:CreatePlacementGroup ec2:DeletePlacementGroup ec2:DescribePlacementGroups"
    ),
    "ec2/capacityReservation": _ec2("""
        ec2:CreateCapacityReservation ec2:CancelCapacityReservation ec2:ModifyCapacityReservation
        ec2:DescribeCapacityReservations"""),
    "autoscaling/tag": {
        Scope.REGION: "autoscaling:DescribeTags",
        Scope.AUTO_SCALING_GROUPS: "autoscaling:CreateOrUpdateTags autoscaling:DeleteTags",
    },
    "autoscaling/schedule": {
        Scope.REGION: "autoscaling:DescribeScheduledActions",
        Scope.AUTO_SCALING_GROUPS: """autoscaling:PutScheduledUpdateGroupAction
            autoscaling:DeleteScheduledAction""",
    },
}

_WINDOWS_IMAGE: dict[str, Row] = {
    "iam/instanceProfile": {
        Scope.BUILDER_PROFILES: """iam:CreateInstanceProfile iam:DeleteInstanceProfile iam:GetInstanceProfile
            iam:AddRoleToInstanceProfile iam:RemoveRoleFromInstanceProfile iam:TagInstanceProfile
            iam:UntagInstanceProfile""",
        Scope.ROLES: "iam:PassRole iam:GetRole",
    },
    "imagebuilder/component": {
        Scope.REGION: "imagebuilder:CreateComponent imagebuilder:DeleteComponent imagebuilder:GetComponent"
        + _BUILDER_TAGS,
        **_SERVICE_ROLE,
    },
    "imagebuilder/imageRecipe": {
        Scope.REGION: """imagebuilder:CreateImageRecipe imagebuilder:DeleteImageRecipe
            imagebuilder:GetImageRecipe imagebuilder:GetComponent imagebuilder:GetImage ec2:DescribeImages"""
        + _BUILDER_TAGS,
        Scope.WINDOWS_IMAGES: "ssm:GetParameter",  # The recipe's parent image.
    },
    "imagebuilder/infrastructureConfiguration": {
        Scope.REGION: """imagebuilder:CreateInfrastructureConfiguration
            imagebuilder:DeleteInfrastructureConfiguration imagebuilder:GetInfrastructureConfiguration
            imagebuilder:UpdateInfrastructureConfiguration autoscaling:DescribeAutoScalingGroups"""
        + _BUILDER_TAGS,
        Scope.BUILDER_PROFILES: "iam:GetInstanceProfile",
        Scope.ROLES: "iam:PassRole",
    },
    "imagebuilder/image": {
        Scope.REGION: """imagebuilder:CreateImage imagebuilder:DeleteImage imagebuilder:GetImage
            imagebuilder:GetImageRecipe imagebuilder:GetInfrastructureConfiguration
            imagebuilder:GetWorkflow"""
        + _BUILDER_TAGS,
    },
}

_STORAGE: dict[str, Row] = {
    "fsx/lustreFileSystem": {
        Scope.REGION: """fsx:CreateFileSystem fsx:DeleteFileSystem fsx:DescribeFileSystems
            fsx:UpdateFileSystem ec2:GetSecurityGroupsForVpc ec2:DescribeRouteTables
            ec2:DescribeSecurityGroups ec2:DescribeSubnets ec2:DescribeVpcs"""
        + _FSX_TAGS,
        Scope.LUSTRE_KEYS: "kms:CreateGrant kms:Decrypt kms:DescribeKey kms:GenerateDataKeyWithoutPlaintext",
        **_SERVICE_ROLE,
    },
    "reading a file system": {Scope.REGION: "fsx:DescribeFileSystems fsx:ListTagsForResource"},
    # FSx gives each link a service-linked role, and checks that the caller may do what that role will.
    "fsx/dataRepositoryAssociation": {
        Scope.REGION: """fsx:CreateDataRepositoryAssociation fsx:DeleteDataRepositoryAssociation
            fsx:DescribeDataRepositoryAssociations fsx:UpdateDataRepositoryAssociation"""
        + _FSX_TAGS,
        Scope.LINKED_BUCKETS: "s3:ListBucket s3:GetBucketPolicy s3:PutBucketPolicy",
        Scope.LINKED_OBJECTS: "s3:GetObject",
        Scope.EXPORTED_OBJECTS: "s3:PutObject",
        Scope.LINK_ROLES: "iam:AttachRolePolicy iam:PutRolePolicy",
        Scope.LINK_LOGS: "logs:CreateLogGroup logs:CreateLogStream logs:PutLogEvents",
        **_SERVICE_ROLE,
    },
}

_OTHER_LOOKUPS: dict[str, Row] = {
    # Of reservations, placement groups and the disk key's policy. Cloud Control reads them as the caller.
    "cloudcontrol/getResource": {
        Scope.REGION: """cloudformation:GetResource ec2:DescribeCapacityReservations
            ec2:DescribePlacementGroups""",
        Scope.DISK_KEY: "kms:DescribeKey kms:GetKeyPolicy kms:GetKeyRotationStatus kms:ListResourceTags",
    },
    "cloudwatch/getLogGroup": {
        Scope.REGION: "logs:DescribeLogGroups",
        Scope.LOG_GROUP: "logs:ListTagsForResource",
    },
    "ec2/getVpcEndpoint": {Scope.REGION: "ec2:DescribeVpcEndpoints ec2:DescribePrefixLists"},
}

# Every stack gets these. They only read, and one whose scope the stack lacks adds nothing.
_COMMON_LOOKUPS: dict[str, Row] = {
    "ec2/getCapacityBlockReservation": {Scope.REGION: "ec2:DescribeCapacityReservations"},
    "ec2/getInstances": {Scope.REGION: "ec2:DescribeInstances"},
    "ec2/getInstanceType": {Scope.REGION: "ec2:DescribeInstanceTypes"},
    "ec2/getInstanceTypeOfferings": {Scope.REGION: "ec2:DescribeInstanceTypeOfferings"},
    "ec2/getNetworkInterface": {Scope.REGION: "ec2:DescribeNetworkInterfaces"},
    "ec2/getRouteTable": {Scope.REGION: "ec2:DescribeRouteTables ec2:DescribeNetworkInterfaces"},
    "ec2/getSecurityGroups": {Scope.REGION: "ec2:DescribeSecurityGroups"},
    "ec2/getSubnet": {Scope.REGION: "ec2:DescribeSubnets"},
    "eks/getAddon": {Scope.CLUSTER: "eks:DescribeAddon"},
    "eks/getAddonVersion": {Scope.REGION: "eks:DescribeAddonVersions"},
    "eks/getCluster": {Scope.CLUSTER: "eks:DescribeCluster"},
    "eks/getClusters": {Scope.REGION: "eks:ListClusters"},
    "eks/getNodeGroup": {Scope.CLUSTER: "eks:DescribeNodegroup"},
    "iam/getPolicy": {Scope.BOUNDARY: "iam:GetPolicy iam:GetPolicyVersion"},
    "index/getAvailabilityZones": {Scope.REGION: "ec2:DescribeAvailabilityZones"},
    "index/getCallerIdentity": {},  # No policy can deny it.
    "index/getPartition": {},
    "index/getRegion": {},
    "kms/getKey": dict.fromkeys((Scope.SECRETS_KEY, Scope.DISK_KEY, Scope.LUSTRE_KEYS), "kms:DescribeKey"),
    "s3/getBucket": {Scope.BUCKETS: "s3:ListBucket"},
    "servicequotas/getServiceQuota": {
        Scope.REGION: "servicequotas:GetServiceQuota servicequotas:GetAWSDefaultServiceQuota"
    },
    "vpc/getSecurityGroupRule": {Scope.REGION: "ec2:DescribeSecurityGroupRules"},
    "vpc/getSecurityGroupRules": {Scope.REGION: "ec2:DescribeSecurityGroupRules"},
}

# The guard against losses has no row: it reads Pulumi's state and the look-ups above.
_COMMANDS: dict[str, Row] = {
    "eks-efa capacity": {
        Scope.ANYWHERE: """ec2:DescribeAvailabilityZones ec2:DescribeCapacityBlockOfferings
            ec2:DescribeCapacityReservations ec2:DescribeInstances ec2:DescribeInstanceTypeOfferings
            ec2:DescribeInstanceTypes ec2:DescribeRegions ec2:GetSpotPlacementScores
            servicequotas:GetServiceQuota servicequotas:GetAWSDefaultServiceQuota"""
    },
    "eks-efa verify": {
        Scope.REGION: """autoscaling:DescribeScalingActivities fsx:DescribeFileSystems
            fsx:DescribeDataRepositoryAssociations""",
        Scope.CLUSTER: "eks:ListNodegroups eks:DescribeNodegroup",
    },
    "aws eks get-token": {Scope.KUBECONFIG_ROLE: "sts:AssumeRole"},
}

FOR_EVERY_STACK = _COMMON_LOOKUPS | _COMMANDS
TABLE = _NETWORK | _CLUSTER | _ROLES | _NODES | _WINDOWS_IMAGE | _STORAGE | _OTHER_LOOKUPS | FOR_EVERY_STACK
