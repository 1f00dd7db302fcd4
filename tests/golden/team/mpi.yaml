launchTemplate:
  blockDeviceMappings:
  - deviceName: /dev/xvda
    ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeType: gp3}
  - deviceName: /dev/xvdb
    ebs: {deleteOnTermination: 'true', encrypted: 'true', volumeSize: 100, volumeType: gp3}
  metadataOptions: {httpEndpoint: enabled, httpPutResponseHopLimit: 1, httpTokens: required}
  namePrefix: eks-mpi-
  networkInterfaces:
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa
    networkCardIndex: 0
    securityGroups: [sg-0ca8b22d0db83a22d, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 1
    securityGroups: [sg-0ca8b22d0db83a22d, sg-0913a84e890b108fc]
  placement: {groupName: efa_mpi-11c39a7}
  tagSpecifications:
  - resourceType: instance
    tags: {Name: team-mpi}
  - resourceType: network-interface
    tags: {Name: team-mpi}
  - resourceType: volume
    tags: {Name: team-mpi}
  updateDefaultVersion: true
nodeGroup:
  amiType: BOTTLEROCKET_x86_64
  capacityType: ON_DEMAND
  clusterName: team
  instanceTypes: [c6in.32xlarge]
  labels: {eks-efa/node-group: mpi}
  launchTemplate: {id: lt-087c1ac1fbcbb0edf, version: '1'}
  nodeGroupNamePrefix: mpi-
  nodeRepairConfig: {enabled: false}
  nodeRoleArn: arn:aws:iam::111122223333:role/eks-node-mpi-96f4baf
  scalingConfig: {desiredSize: 2, maxSize: 2, minSize: 2}
  subnetIds: [subnet-03d5f046ddf4cb62c]
  updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
