"""What EC2 Image Builder needs to add NVIDIA's GRID driver to EKS's Windows image."""

from __future__ import annotations

from typing import Any

from eks_efa.package_files import read_package_file

BAKE_DISK_GIB = 100
BUILDER_PREFIX = "eks-image-builder-"  # Of the names of its role and instance profile.
BUILDER_POLICIES = ("AmazonSSMManagedInstanceCore", "EC2InstanceProfileForImageBuilder")

_DRIVER_BUCKET = "arn:aws:s3:::ec2-windows-nvidia-drivers"

DRIVER_BUCKET_POLICY = {
    "Version": "2012-10-17",
    "Statement": [
        {"Effect": "Allow", "Action": "s3:ListBucket", "Resource": _DRIVER_BUCKET},
        {"Effect": "Allow", "Action": "s3:GetObject", "Resource": f"{_DRIVER_BUCKET}/*"},
    ],
}


def parent_image(kubernetes_version: str) -> str:
    """Image Builder reads the parameter when it builds, so a new base image changes no input of ours."""
    name = f"Windows_Server-2022-English-Full-EKS_Optimized-{kubernetes_version}"
    return f"ssm:/aws/service/ami-windows-latest/{name}/image_id"


def driver_component() -> dict[str, Any]:
    """Any change to this document bakes a new image, and so restarts users' nodes."""
    install = read_package_file("plan/systems/scripts/install_grid_driver.ps1")
    steps = [
        {
            "name": "InstallDriver",
            "action": "ExecutePowerShell",
            "maxAttempts": 2,
            "inputs": {"commands": [install]},
        },
        {"name": "Reboot", "action": "Reboot"},
    ]
    check = {"commands": ["$ErrorActionPreference = 'Stop'", "nvidia-smi.exe", "exit $LASTEXITCODE"]}
    return {
        "schemaVersion": 1.0,
        "phases": [
            {"name": "build", "steps": steps},
            {
                "name": "validate",
                "steps": [{"name": "SeeGpu", "action": "ExecutePowerShell", "inputs": check}],
            },
        ],
    }
