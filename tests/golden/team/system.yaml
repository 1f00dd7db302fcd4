launchTemplate:
  blockDeviceMappings:
  - deviceName: /dev/xvda
    ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeType: gp3}
  - deviceName: /dev/xvdb
    ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 40, volumeType: gp3}
  metadataOptions: {httpEndpoint: enabled, httpPutResponseHopLimit: 1, httpTokens: required}
  namePrefix: eks-system-
  networkInterfaces:
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: interface
    networkCardIndex: 0
    securityGroups: [sg-0ca8b22d0db83a22d]
  tagSpecifications:
  - resourceType: instance
    tags: {Name: team-system}
  - resourceType: network-interface
    tags: {Name: team-system}
  - resourceType: volume
    tags: {Name: team-system}
  updateDefaultVersion: true
nodeGroup:
  amiType: BOTTLEROCKET_x86_64
  capacityType: ON_DEMAND
  clusterName: team
  instanceTypes: [m6i.large]
  labels: {eks-efa/node-group: system}
  launchTemplate: {id: lt-0387586155c406bd4, version: '1'}
  nodeGroupNamePrefix: system-
  nodeRepairConfig: {enabled: false}
  nodeRoleArn: arn:aws:iam::111122223333:role/eks-node-system-4fe31bf
  scalingConfig: {desiredSize: 2, maxSize: 2, minSize: 2}
  subnetIds: [subnet-04e78c9af7fa9c6e5, subnet-03d5f046ddf4cb62c]
  updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
