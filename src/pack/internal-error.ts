/** An error's kind and where it was thrown. Its message is left out, since it may quote a property, and so a secret. */
export function describeInternalError(error: unknown): string {
  const { name, message, stack } = Object(error) as Partial<Record<"name" | "message" | "stack", unknown>>;
  if (typeof message !== "string" || typeof stack !== "string") return "an error with no stack trace";
  const kind = typeof name === "string" && /^\w*Error$/.test(name) ? name : "Error";
  const start = stack.indexOf(message);
  const frames = start < 0 ? "" : stack.slice(start + message.length);
  const place = /^ +at .*?([\w.-]+\.[cm]?[jt]s:\d+):\d+\)?$/m.exec(frames)?.[1];
  return place === undefined ? kind : `${kind} at ${place}`;
}

export const PLEASE_REPORT = "This is a bug in pulumi-safe-providers, not in your program. Please report it.";
