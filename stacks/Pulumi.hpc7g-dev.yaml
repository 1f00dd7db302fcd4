# yaml-language-server: $schema=../docs/stack.schema.json
# Two Graviton nodes for MPI, each with a 200 Gbps EFA.
config:
  aws:region: us-east-1
  eks-efa:cluster:
    name: hpc7g-dev
    version: "1.35"
    nodeGroups:
      - name: mpi
        instanceType: hpc7g.16xlarge
        # A zone id is the same place in every account. `eks-efa types hpc7g` lists them.
        zone: use1-az6
        size: 2
