/** The stack is named in a command, since the one that is selected may be another. */
export function stackFlag(stack: string | undefined): string {
  return stack !== undefined && /^\w[\w./-]*$/.test(stack) ? ` --stack ${stack}` : "";
}
