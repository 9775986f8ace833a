import type { Files } from "../harness/source";

// A program around a body, in each language, with aws, gcp, digitalocean and kubernetes in scope.

const project = (runtime: string) => ({ "Pulumi.yaml": `name: app\nruntime: ${runtime}\n` });

export const ts = (body: string): Files => ({
  ...project("nodejs"),
  "index.ts": `import * as pulumi from "@pulumi/pulumi";
import * as aws from "@pulumi/aws";
import * as gcp from "@pulumi/gcp";
import * as k8s from "@pulumi/kubernetes";
import * as digitalocean from "@pulumi/digitalocean";
import * as acme from "acme";
const config = new pulumi.Config();
${body}\n`,
});

export const py = (body: string): Files => ({
  ...project("python"),
  "__main__.py": `import json, os, functools, acme, pulumi
import pulumi_aws as aws
import pulumi_gcp as gcp
import pulumi_kubernetes as k8s
import pulumi_digitalocean as digitalocean
config = pulumi.Config()
${body}\n`,
});

export const go = (body: string, declarations = ""): Files => ({
  ...project("go"),
  "go.mod": "module app\n\ngo 1.22\n",
  "main.go": `package main
import (
	"fmt"
	"os"
	"example.com/acme"
	"github.com/pulumi/pulumi-aws/sdk/v7/go/aws"
	"github.com/pulumi/pulumi-aws/sdk/v7/go/aws/eks"
	"github.com/pulumi/pulumi-aws/sdk/v7/go/aws/s3"
	"github.com/pulumi/pulumi-digitalocean/sdk/v4/go/digitalocean"
	"github.com/pulumi/pulumi-gcp/sdk/v9/go/gcp"
	"github.com/pulumi/pulumi-gcp/sdk/v9/go/gcp/storage"
	"github.com/pulumi/pulumi-kubernetes/sdk/v4/go/kubernetes"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"
)
func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		cfg := config.New(ctx, "")
${body}
		return nil
	})
}
${declarations}\n`,
});

/** `options` follows the program among the arguments of `RunAsync`. */
export const cs = (body: string, options = ""): Files => ({
  ...project("dotnet"),
  "app.csproj": '<Project Sdk="Microsoft.NET.Sdk"></Project>',
  "Program.cs": `using System;
using Pulumi;
using Aws = Pulumi.Aws;
using Gcp = Pulumi.Gcp;
using K8s = Pulumi.Kubernetes;
return await Deployment.RunAsync(() => {
var config = new Config();
${body}
}${options && `, ${options}`});\n`,
});

export const java = (body: string): Files => ({
  ...project("java"),
  "pom.xml": "<project></project>",
  "src/main/java/App.java": `import com.pulumi.*;
import com.pulumi.core.Output;
import com.pulumi.resources.*;
import com.pulumi.aws.s3.Bucket;
import com.pulumi.aws.s3.BucketArgs;
import java.util.*;
public class App {
  public static void main(String[] arguments) {
    Pulumi.run(ctx -> {
var config = ctx.config();
${body}
    });
  }
}\n`,
});

export const yaml = (body: string): Files => ({ "Pulumi.yaml": `name: app\nruntime: yaml\n${body}\n` });
