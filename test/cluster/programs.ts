// One program in three languages. The variable STACK describes it: a ConfigMap called `name`, on the default provider
// or on one with the inputs `provider`. With `secret`, the kubeconfig is one.
import { program } from "../engine/support";

export const KUBERNETES_VERSION = "4.32.0";

// An API server without controllers never finishes a deletion in the foreground.
const ANNOTATIONS = '{ "pulumi.com/deletionPropagationPolicy": "background" }';

export const NODE_FILES = program(`
const { name, provider: inputs, secret } = JSON.parse(process.env.STACK);
const version = "${KUBERNETES_VERSION}";
if (secret) inputs.kubeconfig = pulumi.secret(inputs.kubeconfig);
const provider = inputs && new Provider("kubernetes", "main", inputs, { version });
const object = { apiVersion: "v1", kind: "ConfigMap", metadata: { name, annotations: ${ANNOTATIONS} } };
new pulumi.CustomResource("kubernetes:core/v1:ConfigMap", "settings", object, { provider, version });`);

export const PYTHON_FILES = {
  "__main__.py": `import json, os, pulumi

stack = json.loads(os.environ["STACK"])
inputs, version = stack.get("provider"), "${KUBERNETES_VERSION}"
if stack.get("secret"):
    inputs["kubeconfig"] = pulumi.Output.secret(inputs["kubeconfig"])
provider = inputs and pulumi.ProviderResource("kubernetes", "main", inputs, pulumi.ResourceOptions(version=version))
body = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": stack["name"], "annotations": ${ANNOTATIONS}}}
pulumi.CustomResource("kubernetes:core/v1:ConfigMap", "settings", body, pulumi.ResourceOptions(provider=provider, version=version))
`,
};

export const GO_FILES = {
  "go.mod": "module app\n\ngo 1.24\n\nrequire github.com/pulumi/pulumi/sdk/v3 v3.246.0\n",
  "main.go": `package main

import (
	"encoding/json"
	"os"

	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

type provider struct{ pulumi.ProviderResourceState }
type object struct{ pulumi.CustomResourceState }

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		var stack struct {
			Name     string
			Provider map[string]any
			Secret   bool
		}
		if err := json.Unmarshal([]byte(os.Getenv("STACK")), &stack); err != nil {
			return err
		}
		options := []pulumi.ResourceOption{pulumi.Version("${KUBERNETES_VERSION}")}
		if stack.Provider != nil {
			inputs, main := pulumi.ToMap(stack.Provider), &provider{}
			if stack.Secret {
				inputs["kubeconfig"] = pulumi.ToSecret(stack.Provider["kubeconfig"])
			}
			if err := ctx.RegisterResource("pulumi:providers:kubernetes", "main", inputs, main, options...); err != nil {
				return err
			}
			options = append(options, pulumi.Provider(main))
		}
		metadata := map[string]any{"name": stack.Name, "annotations": map[string]any${ANNOTATIONS}}
		body := pulumi.ToMap(map[string]any{"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata})
		return ctx.RegisterResource("kubernetes:core/v1:ConfigMap", "settings", body, &object{}, options...)
	})
}
`,
};
