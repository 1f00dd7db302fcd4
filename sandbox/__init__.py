"""A real `pulumi up` on one machine, with no AWS account."""
