// Programs around some code, with Pulumi's, AWS's and Kubernetes's SDKs in scope.

export const typescript = (code: string) => ({
  "index.ts": `import * as aws from "@pulumi/aws";
import * as k8s from "@pulumi/kubernetes";
import * as pulumi from "@pulumi/pulumi";
${code}`,
});

export const python = (code: string) => ({
  "Pulumi.yaml": "name: app\nruntime: python\n",
  "__main__.py": `import asyncio, pulumi, pulumi_aws as aws, pulumi_kubernetes as k8s
from pulumi import ResourceOptions
${code}`,
});

export const go = (code: string) => ({
  "Pulumi.yaml": "name: app\nruntime: go\n",
  "go.mod": "module example.com/app\n",
  "main.go": `package main
import (
  "sync"
  "github.com/pulumi/pulumi-aws/sdk/v7/go/aws"
  awsconfig "github.com/pulumi/pulumi-aws/sdk/v7/go/aws/config"
  "github.com/pulumi/pulumi-aws/sdk/v7/go/aws/sqs"
  "github.com/pulumi/pulumi-kubernetes/sdk/v4/go/kubernetes"
  "github.com/pulumi/pulumi/sdk/v3/go/pulumi"
  "github.com/pulumi/pulumi/sdk/v3/go/pulumi/internals"
)
${code}`,
});

export const csharp = (code: string) => ({
  "Pulumi.yaml": "name: app\nruntime: dotnet\n",
  "App.csproj": '<Project Sdk="Microsoft.NET.Sdk" />',
  "Program.cs": `using System.Threading.Tasks;
using Pulumi;
using Pulumi.Utilities;
using Aws = Pulumi.Aws;
using K8s = Pulumi.Kubernetes;
${code}`,
});

export const java = (code: string) => ({
  "Pulumi.yaml": "name: app\nruntime: java\n",
  "pom.xml": "<project />",
  "src/main/java/App.java": `import com.pulumi.*;
import com.pulumi.aws.AwsFunctions;
import com.pulumi.aws.sqs.Queue;
import com.pulumi.aws.sqs.QueueArgs;
import com.pulumi.deployment.InvokeOptions;
import com.pulumi.resources.*;
import java.util.concurrent.CompletableFuture;
${code}`,
});
