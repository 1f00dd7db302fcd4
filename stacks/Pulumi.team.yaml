# yaml-language-server: $schema=../docs/stack.schema.json
# The cluster of docs/researchers.md: two nodes with one GPU each, two for MPI, Lustre, and jobs that restart.
# Replace the ARN with your own.
config:
  aws:region: us-east-2
  eks-efa:cluster:
    name: team
    version: "1.35"
    operators: {jobset: true}
    namespaces:
      - name: team
        editors: [arn:aws:iam::111122223333:role/researcher]
    storage:
      # Jobs find it on /mnt/data.
      data:
        lustre:
          zone: use2-az2
          sizeGib: 1200
          # So that `pulumi destroy` removes this trial. Delete the line before you keep data here.
          deletionProtection: false
    nodeGroups:
      - {name: gpu, instanceType: g6.8xlarge, zone: use2-az2, size: 2}
      - {name: mpi, instanceType: c6in.32xlarge, zone: use2-az2, size: 2}
