launchTemplate:
  blockDeviceMappings:
  - deviceName: /dev/xvda
    ebs: {deleteOnTermination: 'true', encrypted: 'true', kmsKeyId: 'arn:aws:kms:us-east-2:111122223333:key/0987dcba-09fe-87dc-65ba-ab0987654321',
      volumeType: gp3}
  - deviceName: /dev/xvdb
    ebs: {deleteOnTermination: 'true', encrypted: 'true', kmsKeyId: 'arn:aws:kms:us-east-2:111122223333:key/0987dcba-09fe-87dc-65ba-ab0987654321',
      volumeSize: 200, volumeType: gp3}
  capacityReservationSpecification:
    capacityReservationTarget: {capacityReservationId: cr-0123456789abcdef1}
  instanceMarketOptions: {marketType: capacity-block}
  instanceType: p5en.48xlarge
  metadataOptions: {httpEndpoint: enabled, httpPutResponseHopLimit: 1, httpTokens: required}
  namePrefix: eks-train-
  networkInterfaces:
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa
    networkCardIndex: 0
    securityGroups: [sg-0487b91042c7cf27a, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 1
    securityGroups: [sg-0487b91042c7cf27a, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 2
    securityGroups: [sg-0487b91042c7cf27a, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 3
    securityGroups: [sg-0487b91042c7cf27a, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 4
    securityGroups: [sg-0487b91042c7cf27a, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 5
    securityGroups: [sg-0487b91042c7cf27a, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 6
    securityGroups: [sg-0487b91042c7cf27a, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 7
    securityGroups: [sg-0487b91042c7cf27a, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 8
    securityGroups: [sg-0487b91042c7cf27a, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 9
    securityGroups: [sg-0487b91042c7cf27a, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 10
    securityGroups: [sg-0487b91042c7cf27a, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 11
    securityGroups: [sg-0487b91042c7cf27a, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 12
    securityGroups: [sg-0487b91042c7cf27a, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 13
    securityGroups: [sg-0487b91042c7cf27a, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 14
    securityGroups: [sg-0487b91042c7cf27a, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 15
    securityGroups: [sg-0487b91042c7cf27a, sg-0913a84e890b108fc]
  tagSpecifications:
  - resourceType: instance
    tags: {Name: llm-train}
  - resourceType: network-interface
    tags: {Name: llm-train}
  - resourceType: volume
    tags: {Name: llm-train}
  updateDefaultVersion: true
nodeGroup:
  amiType: BOTTLEROCKET_x86_64_NVIDIA
  capacityType: CAPACITY_BLOCK
  clusterName: llm
  labels: {eks-efa/node-group: train, nvidia.com/gpu.present: 'true', skypilot.co/accelerator: h200}
  launchTemplate: {id: lt-0a74e75f7c55f525d, version: '1'}
  nodeGroupNamePrefix: train-reserved-
  nodeRepairConfig: {enabled: false}
  nodeRoleArn: arn:aws:iam::111122223333:role/eks-node-train-f1d8eb4
  scalingConfig: {desiredSize: 0, maxSize: 16, minSize: 0}
  subnetIds: [subnet-03d5f046ddf4cb62c]
  taints:
  - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
  updateConfig: {maxUnavailable: 1, updateStrategy: MINIMAL}
