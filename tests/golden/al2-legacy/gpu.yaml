launchTemplate:
  blockDeviceMappings:
  - deviceName: /dev/xvda
    ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
  metadataOptions: {httpEndpoint: enabled, httpPutResponseHopLimit: 1, httpTokens: required}
  namePrefix: eks-gpu-
  networkInterfaces:
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa
    networkCardIndex: 0
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 1
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 2
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 3
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 4
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 5
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 6
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 7
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 8
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 9
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 10
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 11
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 12
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 13
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 14
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 15
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 16
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 17
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 18
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 19
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 20
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 21
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 22
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 23
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 24
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 25
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 26
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 27
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 28
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 29
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 30
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 31
    securityGroups: [sg-0a91fde6fd37acf2f, sg-0913a84e890b108fc]
  placement: {groupName: efa_gpu-2d629ba}
  tagSpecifications:
  - resourceType: instance
    tags: {Name: al2-legacy-gpu}
  - resourceType: network-interface
    tags: {Name: al2-legacy-gpu}
  - resourceType: volume
    tags: {Name: al2-legacy-gpu}
  updateDefaultVersion: true
nodeGroup:
  amiType: AL2_x86_64_GPU
  capacityType: ON_DEMAND
  clusterName: al2-legacy
  instanceTypes: [p5.48xlarge]
  labels: {eks-efa/node-group: gpu, nvidia.com/gpu.present: 'true', skypilot.co/accelerator: h100}
  launchTemplate: {id: lt-08e4d7445372c8fbf, version: '1'}
  nodeGroupNamePrefix: gpu-
  nodeRepairConfig: {enabled: false}
  nodeRoleArn: arn:aws:iam::111122223333:role/eks-node-gpu-9a14080
  scalingConfig: {desiredSize: 1, maxSize: 1, minSize: 1}
  subnetIds: [subnet-04fd8ad90db5c175a]
  taints:
  - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
  updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
