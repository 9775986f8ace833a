import { languageOfRuntime, type SourceLanguageId } from "../../src/knowledge/extensions";
import type { DeployedResource } from "../../src/model/deployed";
import { type Resource, ROOT_STACK_TYPE } from "../../src/model/resource";
import type { LanguageId } from "../../src/model/source";
import { nameInUrn, typesInUrn } from "../../src/model/urn";

/** How one language spells each kind of alias. Each function takes a quoted string literal. */
interface AliasForms {
  byName(name: string): string;
  byType(type: string): string;
  /** For a resource that had no parent. Java cannot say that together with a name. */
  fromRoot?(name: string): string;
  byUrn(urn: string): string;
  readonly noParent: string;
}

const FORMS: Readonly<Record<SourceLanguageId, AliasForms>> = {
  typescript: {
    byName: (name) => `aliases: [{ name: ${name} }]`,
    byType: (type) => `aliases: [{ type: ${type} }]`,
    fromRoot: (name) => `aliases: [{ name: ${name}, parent: pulumi.rootStackResource }]`,
    byUrn: (urn) => `aliases: [${urn}]`,
    noParent: "aliases: [{ parent: pulumi.rootStackResource }]",
  },
  python: {
    byName: (name) => `aliases=[pulumi.Alias(name=${name})]`,
    byType: (type) => `aliases=[pulumi.Alias(type_=${type})]`,
    fromRoot: (name) => `aliases=[pulumi.Alias(name=${name}, parent=pulumi.ROOT_STACK_RESOURCE)]`,
    byUrn: (urn) => `aliases=[${urn}]`,
    noParent: "aliases=[pulumi.Alias(parent=pulumi.ROOT_STACK_RESOURCE)]",
  },
  go: {
    byName: (name) => `pulumi.Aliases([]pulumi.Alias{{Name: pulumi.String(${name})}})`,
    byType: (type) => `pulumi.Aliases([]pulumi.Alias{{Type: pulumi.String(${type})}})`,
    fromRoot: (name) => `pulumi.Aliases([]pulumi.Alias{{Name: pulumi.String(${name}), NoParent: pulumi.Bool(true)}})`,
    byUrn: (urn) => `pulumi.Aliases([]pulumi.Alias{{URN: pulumi.URN(${urn})}})`,
    noParent: "pulumi.Aliases([]pulumi.Alias{{NoParent: pulumi.Bool(true)}})",
  },
  csharp: {
    byName: (name) => `Aliases = { new Alias { Name = ${name} } }`,
    byType: (type) => `Aliases = { new Alias { Type = ${type} } }`,
    fromRoot: (name) => `Aliases = { new Alias { Name = ${name}, NoParent = true } }`,
    byUrn: (urn) => `Aliases = { new Alias { Urn = ${urn} } }`,
    noParent: "Aliases = { new Alias { NoParent = true } }",
  },
  java: {
    byName: (name) => `.aliases(Alias.builder().name(${name}).build())`,
    byType: (type) => `.aliases(Alias.builder().type(${type}).build())`,
    byUrn: (urn) => `.aliases(Alias.withUrn(${urn}))`,
    noParent: ".aliases(Alias.noParent())",
  },
};

/** YAML takes only URNs, and writes them as TypeScript does. */
const inYaml = (urn: string): string => FORMS.typescript.byUrn(urn);

/** The end of a sentence that asks for an alias. `language` is `undefined` for an engine finding. */
export function anAlias(language?: LanguageId): string {
  if (!language) return "an alias to its old name.";
  return `an alias, as in ${language === "yaml" ? inYaml('"<old URN>"') : FORMS[language].byName('"<old name>"')}`;
}

/** The option that keeps a resource which is given its first parent. */
export function aliasToNoParent(language: SourceLanguageId): string {
  return FORMS[language].noParent;
}

/** The option that aliases `resource` to the deployed `old`. An alias by URN fits only one stack, so it comes last. */
export function aliasOption(old: DeployedResource, resource: Resource, runtime: string | undefined): string {
  const language = runtime === undefined ? undefined : languageOfRuntime(runtime);
  const [name, urn] = [JSON.stringify(nameInUrn(old.urn)), JSON.stringify(old.urn)];
  if (!language) return inYaml(urn);
  const forms = FORMS[language];
  if (old.type !== resource.type) {
    const isOnlyChange = old.urn === resource.urn.replace(`${resource.type}::`, () => `${old.type}::`);
    return isOnlyChange ? forms.byType(JSON.stringify(old.type)) : forms.byUrn(urn);
  }
  if (typesInUrn(old.urn) === typesInUrn(resource.urn)) return forms.byName(name);
  const hadNoParent = old.parent === undefined || typesInUrn(old.parent) === ROOT_STACK_TYPE;
  return hadNoParent && forms.fromRoot ? forms.fromRoot(name) : forms.byUrn(urn);
}
