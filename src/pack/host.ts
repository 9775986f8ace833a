import { type Ancestor, ancestorsOf } from "./ancestors";

export type Environment = Readonly<Record<string, string | undefined>>;

/** All that the pack knows of the process it runs in. */
export interface Host {
  readonly env: Environment;
  readonly platform: NodeJS.Platform;
  /** The pack's own folder, which Pulumi starts it in. */
  readonly packDir: string;
  /** The processes above this one, nearest first. */
  ancestors(): Promise<Ancestor[]>;
  now(): Date;
  /** Shows a message to the user. */
  print(message: string): void;
}

export function processHost(): Host {
  return {
    env: process.env,
    platform: process.platform,
    packDir: process.cwd(),
    ancestors: () => ancestorsOf(process.ppid, process.platform),
    now: () => new Date(),
    // Pulumi reads the pack's port number from stdout, and shows stderr.
    print: (message) => console.error(`safe-providers: ${message}`),
  };
}
