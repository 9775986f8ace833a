const MEGABYTE = 1024 * 1024;

/** What we are willing to read. Each is well above what real projects bring; docs/limits.md lists them. */
export const LIMITS = {
  sourceBytes: 2 * MEGABYTE,
  /** Project files, stack files, policy config and manifests such as package.json. */
  configBytes: 4 * MEGABYTE,
  lockBytes: 64 * MEGABYTE,
  baselineBytes: 16 * MEGABYTE,
  /** One step of a preview's plan. The plan as a whole has no limit. */
  planStepBytes: 64 * MEGABYTE,
  /** Levels in a source file's syntax tree. */
  sourceNesting: 1000,
  /** For one source file. */
  parseSeconds: 10,
  /** Levels in a YAML, JSON, TOML or XML document. */
  dataNesting: 200,
  /** Lines, commas and opening brackets in a lock, config or baseline file. They bound the memory that parsing takes. */
  dataItems: 5_000_000,
  /** Keys and values in a YAML document, or in the importers of a pnpm lock. Each takes about 1 KB to parse. */
  yamlValues: 500_000,
  /** Values that a YAML document's aliases may expand to. */
  yamlAliases: 10_000,
  /** How long `pulumi` may stay silent while state is read. */
  stateSilenceSeconds: 60,
  /** The same limit for a survey, which can hit rate limits. A current CLI then waits silently for up to 97 s. */
  surveySilenceSeconds: 120,
  /** How long `kubectl` may take to look up a provider's objects. */
  clusterSeconds: 10,
  /** How long a provider's plugin may take to start and to answer. */
  pluginSeconds: 20,
  /** How long a survey waits while Pulumi Cloud rejects every request. */
  rateLimitSeconds: 300,
} as const;
