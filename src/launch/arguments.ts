import { parseArgs } from "node:util";

const ALIASES: ReadonlyMap<string, string> = new Map([
  ["pre", "preview"],
  ["update", "up"],
  ["down", "destroy"],
  ["dn", "destroy"],
]);

/** The flags of `pulumi` itself that take no value. Before the command, Pulumi takes any other flag to have one. */
const GLOBAL_SWITCH =
  /^(?:-[eQh]|--(?:emoji|fully-qualify-stack-names|disable-integrity-checking|logflow|logtostderr|non-interactive|help|version))$/;

/** The flags of Pulumi's operations that take a value, with their short forms. A value may itself look like a flag. */
const WITH_VALUE = `stack:s cwd:C config:c config-file message:m target:t exclude:x parallel:p verbose:v color replace
  target-replace policy-pack policy-pack-config save-plan plan import-file event-log output out:o file from parent provider
  properties path secrets-provider client exec-kind exec-agent tracing tracing-header profiling`;

const VALUE_OPTIONS = Object.fromEntries(
  WITH_VALUE.split(/\s+/).map((flag) => {
    const [name = "", short] = flag.split(":");
    return [name, { type: "string" as const, ...(short && { short }) }];
  }),
);

const OPTIONS = {
  ...VALUE_OPTIONS,
  help: { type: "boolean", short: "h" },
  refresh: { type: "boolean", short: "r" },
} as const;

/** A `pulumi` command line, as far as we need to understand it. */
export class PulumiArguments {
  /** The command by its main name, such as `preview` for `pre`. */
  readonly command?: string;
  /** Where more flags can go: before `--`, or at the end. */
  readonly endOfFlags: number;
  private readonly flags: readonly { readonly name: string; readonly value?: string }[];

  constructor(readonly args: readonly string[]) {
    const name = commandIn(args);
    this.command = ALIASES.get(name ?? "") ?? name;
    const { tokens } = parseArgs({ args: [...args], options: OPTIONS, strict: false, tokens: true });
    this.endOfFlags = tokens.find(({ kind }) => kind === "option-terminator")?.index ?? args.length;
    this.flags = tokens.flatMap((token) => {
      if (token.kind !== "option") return [];
      // Pulumi reads `-s=prod` as `-s prod`.
      const isShortWithSign = token.inlineValue && !token.rawName.startsWith("--");
      return { name: token.name, value: isShortWithSign ? token.value.replace(/^=/, "") : token.value };
    });
  }

  /** Every value that a flag is given, by the flag's long name. */
  values(name: string): string[] {
    return this.flags.flatMap((flag) => (flag.name === name ? (flag.value ?? []) : []));
  }

  /** A flag's last value, or `undefined` if that is empty. */
  value(name: string): string | undefined {
    return this.values(name).at(-1) || undefined;
  }

  /** Whether a flag is given, and not as `--flag=false`. */
  has(name: string): boolean {
    const last = this.flags.findLast((flag) => flag.name === name);
    return last !== undefined && !/^(?:0|f|false)$/i.test(last.value ?? "");
  }
}

function commandIn(args: readonly string[]): string | undefined {
  for (let at = 0; at < args.length && args[at] !== "--"; at++) {
    const arg = args[at] ?? "";
    if (arg !== "" && !arg.startsWith("-")) return arg;
    if (/^(?:--[^=]+|-[^-])$/.test(arg) && !GLOBAL_SWITCH.test(arg)) at++;
  }
  return undefined;
}
