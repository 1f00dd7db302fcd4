launchTemplate:
  blockDeviceMappings:
  - deviceName: /dev/xvda
    ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeType: gp3}
  - deviceName: /dev/xvdb
    ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
  metadataOptions: {httpEndpoint: enabled, httpPutResponseHopLimit: 1, httpTokens: required}
  namePrefix: eks-gpu-
  networkInterfaces:
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa
    networkCardIndex: 0
    securityGroups: [sg-0ca8b22d0db83a22d, sg-0913a84e890b108fc]
  placement: {groupName: efa_gpu-2d629ba}
  tagSpecifications:
  - resourceType: instance
    tags: {Name: team-gpu}
  - resourceType: network-interface
    tags: {Name: team-gpu}
  - resourceType: volume
    tags: {Name: team-gpu}
  updateDefaultVersion: true
nodeGroup:
  amiType: BOTTLEROCKET_x86_64_NVIDIA
  capacityType: ON_DEMAND
  clusterName: team
  instanceTypes: [g6.8xlarge]
  labels: {eks-efa/node-group: gpu, nvidia.com/gpu.present: 'true', skypilot.co/accelerator: l4}
  launchTemplate: {id: lt-08e4d7445372c8fbf, version: '1'}
  nodeGroupNamePrefix: gpu-
  nodeRepairConfig: {enabled: false}
  nodeRoleArn: arn:aws:iam::111122223333:role/eks-node-gpu-9a14080
  scalingConfig: {desiredSize: 2, maxSize: 2, minSize: 2}
  subnetIds: [subnet-03d5f046ddf4cb62c]
  taints:
  - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
  updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
