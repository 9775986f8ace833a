import type { DeployedResource } from "../../src/model/deployed";
import { type Resource, ROOT_STACK_TYPE } from "../../src/model/resource";
import { nameInUrn } from "../../src/model/urn";

/** Each takes a string literal. */
interface AliasForms {
  byName(name: string): string;
  /** For a resource that had no parent. Java cannot say that together with a name. */
  fromRoot?(name: string): string;
  byUrn(urn: string): string;
}

const NODE: AliasForms = {
  byName: (name) => `aliases: [{ name: ${name} }]`,
  fromRoot: (name) => `aliases: [{ name: ${name}, parent: pulumi.rootStackResource }]`,
  byUrn: (urn) => `aliases: [${urn}]`,
};

const FORMS = new Map<string | undefined, AliasForms>(
  Object.entries({
    nodejs: NODE,
    bun: NODE,
    python: {
      byName: (name) => `aliases=[pulumi.Alias(name=${name})]`,
      fromRoot: (name) => `aliases=[pulumi.Alias(name=${name}, parent=pulumi.ROOT_STACK_RESOURCE)]`,
      byUrn: (urn) => `aliases=[${urn}]`,
    },
    go: {
      byName: (name) => `pulumi.Aliases([]pulumi.Alias{{Name: pulumi.String(${name})}})`,
      fromRoot: (name) => `pulumi.Aliases([]pulumi.Alias{{Name: pulumi.String(${name}), NoParent: pulumi.Bool(true)}})`,
      byUrn: (urn) => `pulumi.Aliases([]pulumi.Alias{{URN: pulumi.URN(${urn})}})`,
    },
    dotnet: {
      byName: (name) => `Aliases = { new Alias { Name = ${name} } }`,
      fromRoot: (name) => `Aliases = { new Alias { Name = ${name}, NoParent = true } }`,
      byUrn: (urn) => `Aliases = { new Alias { Urn = ${urn} } }`,
    },
    java: {
      byName: (name) => `.aliases(Alias.builder().name(${name}).build())`,
      byUrn: (urn) => `.aliases(Alias.withUrn(${urn}))`,
    },
  } satisfies Record<string, AliasForms>),
);

/** The option that makes `resource` the deployed `old`. A URN holds the stack's name, so it is the last resort. */
export function aliasOption(old: DeployedResource, resource: Resource, runtime: string | undefined): string {
  const forms = FORMS.get(runtime);
  const [name, urn] = [JSON.stringify(nameInUrn(old.urn)), JSON.stringify(old.urn)];
  if (!forms) return NODE.byUrn(urn);
  if (typesIn(old.urn) === typesIn(resource.urn)) return forms.byName(name);
  const hadNoParent = old.parent === undefined || typesIn(old.parent) === ROOT_STACK_TYPE;
  return hadNoParent && forms.fromRoot ? forms.fromRoot(name) : forms.byUrn(urn);
}

/** A URN holds its parents' types, but not their names. */
function typesIn(urn: string): string | undefined {
  return urn.split("::")[2];
}
