// Under `--run-program`, `pulumi destroy` and `pulumi refresh` consult the packs that Pulumi Cloud requires. A stack with a
// delete hook cannot be destroyed without that flag, so a mandatory finding would trap it. Pulumi does not tell a pack
// the operation, and so it is read from the CLI's command line.

const CREATES_NOTHING: ReadonlySet<string> = new Set(["destroy", "down", "dn", "refresh"]);

/** Before the command, the CLI takes the word after any other flag as that flag's value. */
const TAKES_NO_VALUE =
  /=|^-[eQ]$|^-[^-].|^--(emoji|fully-qualify-stack-names|disable-integrity-checking|logflow|logtostderr|non-interactive)$/;

/** Whether these arguments of `pulumi` ask for an operation that creates, changes and replaces no resource. */
export function isDestroyOrRefresh(args: readonly string[]): boolean {
  const [first = "", ...rest] = args;
  if (!first.startsWith("-")) return CREATES_NOTHING.has(first);
  return isDestroyOrRefresh(TAKES_NO_VALUE.test(first) ? rest : rest.slice(1));
}
