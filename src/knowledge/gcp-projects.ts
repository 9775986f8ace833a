// The resources of @pulumi/gcp 10.1 that never take the provider's project. They belong to an organisation, a folder, a
// billing account or another resource, or they demand a project of their own.

const MODULES = [
  ...["accesscontextmanager", "apigee", "assuredworkloads", "cloudidentity", "cloudquota", "cloudsecuritycompliance"],
  ...["cloudsupport", "datalineage", "dataloss", "folder", "organizations", "orgpolicy", "privilegedaccessmanager"],
  ...["resourcemanager", "securityposture", "siteverification", "tags"],
];

/** A few IAM resources do take the provider's project. This pattern matches them too, so they go unreported. */
const IN_ANY_MODULE = /iam(member|memberremove|binding|policy|auditconfig)$|folder|organization|^billingaccount/i;

const BY_MODULE: Readonly<Record<string, RegExp>> = {
  alloydb: /^(Instance|User)$/,
  backupdisasterrecovery: /^RestoreWorkload$/,
  biglake: /^(Database|Table)$/,
  billing: /^(Budget|SubAccount)$/,
  compute: /^(DiskAsyncReplication|FirewallPolicy.*|NetworkPeering|SharedVPC.*)$/,
  datacatalog: /^(Entry|PolicyTag|Tag)$/,
  diagflow: /^(Cx(?!Agent|SecuritySettings).*|Version)$/,
  essentialcontacts: /^(Contact|DocumentAi(Warehouse.*|ProcessorDefaultVersion))$/,
  firebase: /^Hosting(Channel|Release|Version)$/,
  healthcare: /^(.*Store|PipelineJob|Workspace)$/,
  iam: /^(.*AccessBoundaryPolicy|DenyPolicy|WorkforcePool.*|WorkloadIdentityServiceAgent)$/,
  iap: /^Settings$/,
  kms: /^(AutokeyConfig|CryptoKey(Version)?|KeyRingImportJob|SecretCiphertext)$/,
  logging: /^(LinkedDataset|LogScope|LogView|ProjectBucketConfig|SavedQuery)$/,
  modelarmor: /^Floorsetting$/,
  monitoring: /^MonitoredProject$/,
  networksecurity: /^(AddressGroup|FirewallEndpoint.*|SecurityProfile.*)$/,
  organizations: /^Project$/,
  parametermanager: /ParameterVersion$/,
  projects: /^DefaultServiceAccounts$/,
  secretmanager: /SecretVersion$/,
  securitycenter: /^(EventThreatDetectionCustomModule|MuteConfig|NotificationConfig|Source)$/,
  serviceaccount: /^Key$/,
  servicedirectory: /^(Endpoint|Service)$/,
  servicenetworking: /^Connection$/,
  serviceusage: /^V2ConsumerPolicy$/,
  storage: /^(AnywhereCache|BucketObject|Notification|ControlProjectIntelligenceConfig|.*(ACL|AccessControl))$/,
  vertex: /^(AiFeatureStoreEntityType.*|AiIndexEndpointDeployedIndex)$/,
  vmwareengine: /^(Cluster|External(AccessRule|Address)|Subnet)$/,
};

/**
 * Whether a resource can fall back on its provider's project. If its module is unknown, every module's exceptions
 * apply.
 */
export function takesProject(module: string | undefined, className: string): boolean {
  if (MODULES.includes(module ?? "") || IN_ANY_MODULE.test(className)) return false;
  return !Object.entries(BY_MODULE).some(([name, classes]) => (module ?? name) === name && classes.test(className));
}

/** Whether each of a package's resources can be given a project of its own. */
export function resourcesMayNameTarget(pulumiPackage: string | undefined): boolean {
  return pulumiPackage === "gcp" || pulumiPackage === "google-native";
}

/** A project's ID starts with a letter, so digits alone are its number. */
export function isProjectNumber(value: unknown): boolean {
  return typeof value === "number" || (typeof value === "string" && /^(projects\/)?\d+$/.test(value.trim()));
}
