launchTemplate:
  blockDeviceMappings:
  - deviceName: /dev/xvda
    ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 200, volumeType: gp3}
  metadataOptions: {httpEndpoint: enabled, httpPutResponseHopLimit: 1, httpTokens: required}
  namePrefix: eks-trn-
  networkInterfaces:
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa
    networkCardIndex: 0
    securityGroups: [sg-03f8fee624f43b2a9, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 1
    securityGroups: [sg-03f8fee624f43b2a9, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 2
    securityGroups: [sg-03f8fee624f43b2a9, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 3
    securityGroups: [sg-03f8fee624f43b2a9, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 4
    securityGroups: [sg-03f8fee624f43b2a9, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 5
    securityGroups: [sg-03f8fee624f43b2a9, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 6
    securityGroups: [sg-03f8fee624f43b2a9, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 7
    securityGroups: [sg-03f8fee624f43b2a9, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 8
    securityGroups: [sg-03f8fee624f43b2a9, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 9
    securityGroups: [sg-03f8fee624f43b2a9, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 10
    securityGroups: [sg-03f8fee624f43b2a9, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 11
    securityGroups: [sg-03f8fee624f43b2a9, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 12
    securityGroups: [sg-03f8fee624f43b2a9, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 13
    securityGroups: [sg-03f8fee624f43b2a9, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 14
    securityGroups: [sg-03f8fee624f43b2a9, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 15
    securityGroups: [sg-03f8fee624f43b2a9, sg-0913a84e890b108fc]
  placement: {groupName: efa_trn-6184b23}
  tagSpecifications:
  - resourceType: instance
    tags: {Name: mixed-trn, team: research}
  - resourceType: network-interface
    tags: {Name: mixed-trn, team: research}
  - resourceType: volume
    tags: {Name: mixed-trn, team: research}
  tags: {team: research}
  updateDefaultVersion: true
nodeGroup:
  amiType: AL2023_x86_64_NEURON
  capacityType: ON_DEMAND
  clusterName: mixed
  instanceTypes: [trn2.48xlarge]
  labels: {eks-efa/node-group: trn}
  launchTemplate: {id: lt-0882954ea58dd40f1, version: '1'}
  nodeGroupNamePrefix: trn-
  nodeRepairConfig: {enabled: false}
  nodeRoleArn: arn:aws:iam::111122223333:role/eks-node-trn-bad8b65
  scalingConfig: {desiredSize: 1, maxSize: 4, minSize: 1}
  subnetIds: [subnet-002fbed5f2e502875]
  tags: {team: research}
  taints:
  - {effect: NO_SCHEDULE, key: aws.amazon.com/neuron, value: 'true'}
  updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
