/**
 * Packages that have a provider of their own, and whose resources are custom ones. Any other package may hold
 * components, which hand a provider of any package on to their children, or may extend a base package and run on its
 * provider.
 */
const PACKAGES = new Set(
  `aiven akamai alicloud archive artifactory auth0 aws aws-native azure azure-native azuread azuredevops civo cloudamqp
  cloudflare cloudinit command confluentcloud consul databricks datadog digitalocean dnsimple docker docker-build ec
  fastly gcp github gitlab google-native grafana hcloud kafka keycloak kubernetes linode local mongodbatlas mysql
  newrelic nomad ns1 null oci okta openstack pagerduty postgresql pulumi-nodejs pulumi-python
  pulumiservice rabbitmq rancher2 random scaleway
  snowflake spotinst tailscale time tls vault vercel vsphere`.split(/\s+/),
);

/** The components in those packages. docker's `Image` was one before version 4. */
const COMPONENT = /^(kubernetes:(Chart|ConfigFile|ConfigGroup|Directory)|docker:Image|aws:\w*EventSubscription)$/;

export function isCustomResource(pulumiPackage: string, className: string): boolean {
  return PACKAGES.has(pulumiPackage) && !COMPONENT.test(`${pulumiPackage}:${className}`);
}
