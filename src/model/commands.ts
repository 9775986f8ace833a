/** The `--stack` flag for a suggested command, since the user may have another stack selected. */
export function stackFlag(stack: string | undefined): string {
  return stack !== undefined && /^\w[\w./-]*$/.test(stack) ? ` --stack ${stack}` : "";
}
