import { dirname, join } from "node:path";
import { findUpwards, isFile, namesIn } from "../files/folders";
import { listAt, mappingAt, textAt, TextFile, valueAt } from "../files/formats/document";
import { parseToml } from "../files/formats/toml";
import { LIMITS } from "../files/limits";
import { GRADLE_BUILD_NAMES, GRADLE_CATALOGUE_NAME, GRADLE_SETTINGS_NAMES } from "../knowledge/manifest-names";
import { fromBracketed } from "../knowledge/version-numbers";
import { intervalRange } from "../knowledge/version-ranges";
import { orGap } from "../model/could-not-tell";
import type { Location } from "../model/location";
import { cachedByFile, type Pin, pinAt, type Search } from "./pin";

const STRING_OR_COMMENT = /("[^"\n]*"|'[^'\n]*')|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const COORDINATES = /["']([\w.-]+:[\w.-]+):([^"'\n:@]+)["']/g;

/** What the build in a folder depends on. At the root of a build, that includes the subprojects just below it. */
export function gradlePins(dir: string, search: Search): Pin[] {
  const isRoot = GRADLE_SETTINGS_NAMES.some((name) => isFile(join(dir, name)));
  const below = isRoot ? namesIn(dir).map((name) => join(dir, name)) : [];
  return [dir, ...below]
    .flatMap((folder) => GRADLE_BUILD_NAMES.map((name) => join(folder, name)).find(isFile) ?? [])
    .flatMap((script) => {
      const lock = join(dirname(script), "gradle.lockfile");
      const locked = isFile(lock) ? orGap(search.gaps, () => lockedPins(lock)) : undefined;
      return locked?.length ? locked : (orGap(search.gaps, () => declaredPins(script)) ?? []);
    });
}

/** Each line is `group:artifact:version=configurations`. */
function lockedPins(file: string): Pin[] {
  const source = TextFile.read(file, LIMITS.lockBytes);
  return [...source.lines()].flatMap(([line, offset]) => {
    if (/^\s*(?:#|empty=|$)/.test(line)) return [];
    const [, name, version, configurations = ""] = /^\s*([^\s:=]+:[^\s:=]+):([^\s=]+)\s*=(.*)/.exec(line) ?? [];
    if (!name || !version)
      throw source.error("is not a valid Gradle lock file: expected group:artifact:version=", offset);
    const runs =
      /\bruntimeClasspath\b/.test(configurations) || !/\b(?:compile|test\w*)Classpath\b/.test(configurations);
    return runs ? pinAt(name, fromBracketed(version), () => source.find(version, offset)) : [];
  });
}

/** A build script is a program, so only coordinates that it spells out count, and what it takes from the catalogue. */
function declaredPins(script: string): Pin[] {
  const source = TextFile.read(script, LIMITS.configBytes);
  const code = source.text.replace(STRING_OR_COMMENT, (whole, text?: string) => text ?? " ".repeat(whole.length));
  const written = [...code.matchAll(COORDINATES)].flatMap(({ 1: name = "", 2: version = "", index }) =>
    gradlePin(name, version, () => source.find(version, index)),
  );
  const used = new Set(code.match(/(?<=\blibs\.)[\w.]*\w/g)?.map((accessor) => accessor.replace(/\.get$/, "")));
  const catalogue = used.size > 0 && findUpwards(dirname(script), join("gradle", GRADLE_CATALOGUE_NAME));
  return [
    ...written,
    ...(catalogue ? [...used].flatMap((accessor) => readCatalogue(catalogue).get(accessor) ?? []) : []),
  ];
}

/** The pins that each accessor stands for, such as `pulumi.aws` or `bundles.cloud`. */
const readCatalogue = cachedByFile((file) => {
  const source = TextFile.read(file, LIMITS.configBytes);
  const catalogue = parseToml(source);
  const accessorOf = (alias: unknown): string => String(alias).replace(/[-_]/g, ".");
  const pins = new Map<string, Pin[]>();
  for (const [alias, library] of Object.entries(mappingAt(catalogue, "libraries"))) {
    const coordinates =
      textAt(library) ?? textAt(library, "module") ?? `${textAt(library, "group")}:${textAt(library, "name")}`;
    const [group, artifact, inline] = coordinates.split(":");
    const reference = textAt(library, "version", "ref");
    const rich =
      inline ?? (reference === undefined ? valueAt(library, "version") : valueAt(catalogue, "versions", reference));
    const version = textAt(rich) ?? textAt(rich, "strictly") ?? textAt(rich, "require") ?? textAt(rich, "prefer") ?? "";
    const locate = (): Location =>
      source.find(version, source.offsetOfKey(reference ?? alias, reference ? "[versions]" : "[libraries]"));
    pins.set(accessorOf(alias), gradlePin(`${group}:${artifact}`, version, locate));
  }
  for (const bundle of Object.keys(mappingAt(catalogue, "bundles"))) {
    const members = listAt(catalogue, "bundles", bundle).flatMap((alias) => pins.get(accessorOf(textAt(alias))) ?? []);
    pins.set(`bundles.${accessorOf(bundle)}`, members);
  }
  return pins;
});

function gradlePin(name: string, written: string, locate: () => Location): Pin[] {
  // `!!` makes a version strict.
  const version = written.replace(/!!.*/, "");
  return pinAt(name, fromBracketed(version), locate, intervalRange(version));
}
