launchTemplate:
  blockDeviceMappings:
  - deviceName: /dev/xvda
    ebs: {deleteOnTermination: 'true', encrypted: 'true', kmsKeyId: 'arn:aws:kms:us-east-2:111122223333:key/0987dcba-09fe-87dc-65ba-ab0987654321',
      volumeType: gp3}
  - deviceName: /dev/xvdb
    ebs: {deleteOnTermination: 'true', encrypted: 'true', kmsKeyId: 'arn:aws:kms:us-east-2:111122223333:key/0987dcba-09fe-87dc-65ba-ab0987654321',
      volumeSize: 200, volumeType: gp3}
  metadataOptions: {httpEndpoint: enabled, httpPutResponseHopLimit: 1, httpTokens: required}
  namePrefix: eks-train-
  networkInterfaces:
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa
    networkCardIndex: 0
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 1
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 2
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 3
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 4
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 5
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 6
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 7
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 8
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 9
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 10
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 11
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 12
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 13
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 14
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 15
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 16
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 17
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 18
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 19
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 20
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 21
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 22
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 23
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 24
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 25
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 26
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 27
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 28
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 29
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 30
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  - deleteOnTermination: 'true'
    deviceIndex: 0
    interfaceType: efa-only
    networkCardIndex: 31
    securityGroups: [sg-06a934b45144e3758, sg-0913a84e890b108fc]
  placement: {groupName: efa_train-f0fdd16}
  tagSpecifications:
  - resourceType: instance
    tags: {Name: secure-train}
  - resourceType: network-interface
    tags: {Name: secure-train}
  - resourceType: volume
    tags: {Name: secure-train}
  updateDefaultVersion: true
nodeGroup:
  amiType: BOTTLEROCKET_x86_64_NVIDIA
  capacityType: ON_DEMAND
  clusterName: secure
  instanceTypes: [p5.48xlarge]
  labels: {eks-efa/node-group: train, nvidia.com/gpu.present: 'true', skypilot.co/accelerator: h100}
  launchTemplate: {id: lt-0edbd17fd04ad786d, version: '1'}
  nodeGroupNamePrefix: train-
  nodeRepairConfig: {enabled: false}
  nodeRoleArn: arn:aws:iam::111122223333:role/eks-node-train-f1d8eb4
  scalingConfig: {desiredSize: 2, maxSize: 2, minSize: 2}
  subnetIds: [subnet-0123456789abcdef2]
  taints:
  - {effect: NO_SCHEDULE, key: nvidia.com/gpu, value: 'true'}
  updateConfig: {maxUnavailable: 1, updateStrategy: DEFAULT}
