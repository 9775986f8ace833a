import { join } from "node:path";
import { readDocument } from "../files/data";
import { isFile } from "../files/folders";
import { type Document, type Mapping, mappingAt, textAt, valueAt } from "../files/formats/document";
import { isCustomResource } from "../knowledge/custom-resources";
import { exactSemver } from "../knowledge/version-numbers";
import { closure } from "../model/collections";
import type { PinnedVersion } from "../model/project";
import { type Construction, type Keys, NO_SOURCE, type SourceFacts } from "../model/source";
import { isRecord } from "../model/values";
import { declaredPackages } from "../project/packages";
import { programDirOf, type ProjectDefinition, wrongShape } from "../project/project-file";
import { isFromConfigOrLookup, providerInputsOf } from "./yaml-values";

const PROGRAM_FILE_NAMES = ["Main.json", "Main.yaml", "Pulumi.yaml"];
const PROVIDER_TYPE = "pulumi:providers:";

export interface YamlProgram {
  readonly source: SourceFacts;
  readonly versions: PinnedVersion[];
}

/** One entry under `resources`. */
interface Declaration {
  readonly key: string;
  readonly body: Mapping;
  readonly type: string;
  readonly package: string;
  readonly isProvider: boolean;
  readonly options: Mapping;
  /** The keys that lead from the document's top to one of its options. */
  optionPath(option: string): string[];
}

interface Providers {
  /** The providers, keyed by the interpolation that refers to each, such as `${name}`. */
  readonly named: ReadonlyMap<unknown, Declaration>;
  /** Every resource, by the interpolation that names it. */
  readonly resources: ReadonlyMap<unknown, Declaration>;
  /** The providers that the program marks as `defaultProvider`, by package. */
  readonly defaults: ReadonlyMap<string, Declaration>;
  /** By package, the versions under `packages`. */
  readonly versions: ReadonlyMap<string, string>;
}

/** The resources that a YAML program declares, and the versions that it pins. Throws an InputError. */
export function readYamlProgram(definition: ProjectDefinition): YamlProgram {
  const document = programDocument(definition);
  const declarations = declarationsIn(document);
  const providers = providersAmong(declarations, definition.document);
  const constructions = declarations.map((each) => constructionOf(each, document, providers));
  const foreignProviders = constructions.flatMap((made, position) => {
    const given = providers.named.get(field(declarations[position]?.options, "provider"))?.package;
    const isForeign = given && given !== made.package && made.kind !== "provider";
    return isForeign && isCustomResource(made.package ?? "", made.className)
      ? { location: made.location, made, providerPackage: given }
      : [];
  });
  return {
    source: {
      ...NO_SOURCE,
      files: [document.file],
      constructions,
      foreignProviders,
      waiverComments: document.waiverComments(),
    },
    versions: pinnedVersions(declarations, document),
  };
}

function programDocument({ project, document }: ProjectDefinition): Document {
  const candidates = PROGRAM_FILE_NAMES.map((name) => join(programDirOf(project), name));
  const file = [project.main ?? "", ...candidates].find(isFile) ?? project.file;
  return file === project.file ? document : readDocument(file);
}

function declarationsIn(document: Document): Declaration[] {
  const section = spelling(document.value, "resources");
  const resources = valueAt(document.value, section) ?? {};
  if (!isRecord(resources)) throw wrongShape(document, section, "a mapping");
  return Object.entries(resources).flatMap(([key, body]) => {
    const type = field(body, "type");
    if (!isRecord(body) || typeof type !== "string" || !type.includes(":")) return [];
    const isProvider = type.startsWith(PROVIDER_TYPE);
    const options = mappingAt(field(body, "options"));
    const optionPath = (option: string): string[] => [
      section,
      key,
      spelling(body, "options"),
      spelling(options, option),
    ];
    const name = isProvider ? type.slice(PROVIDER_TYPE.length) : type.slice(0, type.indexOf(":"));
    return [{ key, body, type, package: name, isProvider, options, optionPath }];
  });
}

function providersAmong(declarations: readonly Declaration[], projectDocument: Document): Providers {
  const providers = declarations.filter((each) => each.isProvider);
  const defaults = providers.filter((each) => field(each.body, "defaultProvider")).reverse();
  const pinned = declaredPackages(projectDocument).filter(({ kind }) => kind === "exact");
  return {
    named: new Map(providers.map((each) => [`\${${each.key}}`, each])),
    resources: new Map(declarations.map((each) => [`\${${each.key}}`, each])),
    defaults: new Map(defaults.map((each) => [each.package, each])),
    versions: new Map(pinned.map((each) => [each.package, each.version])),
  };
}

function constructionOf(declared: Declaration, document: Document, providers: Providers): Construction {
  const { key, body, type, options, isProvider } = declared;
  const location = document.locate(spelling(document.value, "resources"), key);
  const isRead = field(body, "get") !== undefined || type === "pulumi:pulumi:StackReference";
  const mayHaveProvider = ["provider", "providers", "parent"].some((option) => field(options, option) !== undefined);
  const importOption = { ...document.locate(...declared.optionPath("import")), statementLine: location.line };
  const ownDefault = providers.defaults.get(declared.package);
  const provider = mayHaveProvider ? providers.named.get(field(options, "provider")) : ownDefault;
  const declaredVersion = mayHaveProvider && !provider ? undefined : providers.versions.get(declared.package);
  const section = (name: string): Mapping => mappingAt(field(document.value, name));
  const names = { variables: section("variables"), resources: section("resources") };
  const optionKeys = keysOf(field(body, "options"));
  return {
    language: "yaml",
    location,
    label: type,
    kind: isProvider ? "provider" : isRead ? "read" : "resource",
    package: declared.package,
    className: isProvider ? "Provider" : type.slice(type.lastIndexOf(":") + 1),
    name: textAt(field(body, "name")) ?? key,
    inputs: keysOf(field(body, "properties")),
    options: optionKeys,
    ...(field(options, "import") ? { importOption } : {}),
    importIsSwitched: isFromConfigOrLookup(field(options, "import"), names),
    providerInputs: isProvider ? providerInputsOf(field(body, "properties"), names) : undefined,
    providerAt: provider && [document.locate(spelling(document.value, "resources"), provider.key)],
    versionOption: versionOf(declared) ?? (provider && versionOf(provider)) ?? declaredVersion,
    reachable: true,
    usesDefaultProvider: !isProvider && !mayHaveProvider && optionKeys.complete && !ownDefault,
    inheritsDefaultProvider: (pulumiPackage) =>
      !isProvider && !providers.defaults.has(pulumiPackage) && !mayInheritProvider(declared, providers),
  };
}

/** Whether a resource or one of its ancestors is given a provider, or has options or a parent that we cannot follow. */
function mayInheritProvider(declared: Declaration, { resources }: Providers): boolean {
  const parentsOf = (child: Declaration | undefined): (Declaration | undefined)[] => {
    const parent = field(child?.options, "parent");
    return parent === undefined ? [] : [resources.get(parent)];
  };
  return closure(declared, parentsOf).some(
    (each) =>
      !each ||
      each.isProvider ||
      !keysOf(field(each.body, "options")).complete ||
      ["provider", "providers"].some((option) => field(each.options, option) !== undefined),
  );
}

function versionOf({ options }: Declaration): string | undefined {
  return exactSemver(textAt(field(options, "version")));
}

function keysOf(value: unknown = {}): Keys {
  // An interpolation or a function stands for an object whose keys we cannot see.
  if (!isRecord(value)) return { given: [], complete: false };
  const isComputed = (key: string): boolean => /^fn::|\$\{/i.test(key);
  const keys = Object.keys(value).filter((key) => value[key] !== null);
  return { given: keys.filter((key) => !isComputed(key)), complete: !keys.some(isComputed) };
}

/** Each version once, where it is first pinned. */
function pinnedVersions(declarations: readonly Declaration[], document: Document): PinnedVersion[] {
  const pins = new Map<string, PinnedVersion>();
  for (const declared of declarations) {
    const version = versionOf(declared);
    const id = `${declared.package}@${version}`;
    if (version === undefined || pins.has(id)) continue;
    const location = document.locate(...declared.optionPath("version"));
    pins.set(id, { kind: "exact", package: declared.package, version, dependency: declared.package, location });
  }
  return [...pins.values()];
}

/** Pulumi YAML matches its own field names in any case. */
function spelling(value: unknown, name: string): string {
  return Object.keys(mappingAt(value)).find((key) => key.toLowerCase() === name.toLowerCase()) ?? name;
}

function field(value: unknown, name: string): unknown {
  return valueAt(value, spelling(value, name)) ?? undefined;
}
