# yaml-language-server: $schema=../docs/stack.schema.json
# Amazon Linux 2, for software that cannot move yet. It has ended, and stops at Kubernetes 1.32.
config:
  aws:region: us-east-1
  eks-efa:cluster:
    name: al2-legacy
    version: "1.32"
    nodeGroups:
      # The standard image has no EFA driver, so these nodes install one at boot.
      - name: mpi
        instanceType: hpc7g.16xlarge
        zone: use1-az6
        size: 2
        os: al2
      - name: gpu
        instanceType: p5.48xlarge
        zone: use1-az6
        size: 1
        os: al2
        kubelet:
          maxPods: 60
