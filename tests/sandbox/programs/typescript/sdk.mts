// Stands in for the generated SDK, as the sandbox's Pulumi has no code generator for Node.js.
import * as pulumi from "@pulumi/pulumi";

export class EfaCluster extends pulumi.ComponentResource {
  declare readonly clusterName: pulumi.Output<string>;
  declare readonly kubeconfig: pulumi.Output<string>;
  declare readonly outputs: pulumi.Output<any>;

  constructor(name: string, args: pulumi.Inputs, opts?: pulumi.ComponentResourceOptions) {
    const outputs = { clusterName: undefined, kubeconfig: undefined, outputs: undefined };
    super("eks-efa:index:EfaCluster", name, { ...outputs, ...args }, opts, true);
  }
}

export class EfaNodeGroup extends pulumi.ComponentResource {
  declare readonly job: pulumi.Output<any>;
  declare readonly placementGroup: pulumi.Output<string | undefined>;

  constructor(name: string, args: pulumi.Inputs, opts?: pulumi.ComponentResourceOptions) {
    const outputs = { job: undefined, placementGroup: undefined };
    super("eks-efa:index:EfaNodeGroup", name, { ...outputs, ...args }, opts, true);
  }
}

export class JobOperators extends pulumi.ComponentResource {
  constructor(name: string, args: pulumi.Inputs, opts?: pulumi.ComponentResourceOptions) {
    super("eks-efa:index:JobOperators", name, args, opts, true);
  }
}
