import type { Pin } from "./pin";

/** A dependency as a package.json declares it. */
export interface Declared {
  /** The name that it is imported by, which an alias makes different from the package's. */
  readonly key: string;
  readonly range: string;
}

/** What npm's, Yarn's and pnpm's lock files have in common. An importer is a package's folder, relative to the lock. */
export interface NodeLock {
  /** Whether the lock itself says that it covers this importer. */
  lists(importer: string): boolean;
  /** The names that the lock's own folder can import. Used when there is no readable package.json. */
  rootKeys(): string[];
  resolve(importer: string, dependency: Declared): Pin[];
  /** The version of each copy of a package, however deep. */
  versionsOf(name: string): string[];
}

/** Splits `@scope/name@rest`, where there may be no rest. */
export function splitDescriptor(descriptor: string): [name: string, rest: string] {
  const at = descriptor.indexOf("@", 1);
  return at < 0 ? [descriptor, ""] : [descriptor.slice(0, at), descriptor.slice(at + 1)];
}

/** The real package and range behind a key and its range, which may be an alias such as `npm:@pulumi/aws@6.8.0`. */
export function withoutAlias({ key, range }: Declared): [name: string, range: string] {
  if (!range.startsWith("npm:")) return [key, range];
  const target = range.slice("npm:".length);
  return /^(?:@|[a-z][^@]*@)/.test(target) ? splitDescriptor(target) : [key, target];
}
