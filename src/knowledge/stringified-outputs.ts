/** How each SDK's Output begins when it is turned into a string. The lines after the first vary by release. */
const STRINGIFIED_OUTPUT = new RegExp(
  [
    // Node, .NET, and Python 3.35.0 and 3.35.1
    /Calling \[(?:toString|toJSON|ToString|str)\] on an \[Output<T>\] is not supported/,
    // Python, and its repr
    /Calling __str__ on an Output\[T\] is not supported/,
    /<pulumi\.output\.Output object at 0x/,
    // .NET before 3.23
    /Pulumi\.Output`1\[/,
    // Java
    /Calling 'toString' on an 'Output<T>' is not supported/,
    // Go, through %v, %+v and %s
    /\{(?:OutputState:)?0x[0-9a-f]{6,16}\}/,
    /\{%!s\(\*(?:internal|pulumi)\.OutputState=/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

export function holdsStringifiedOutput(name: string): boolean {
  return STRINGIFIED_OUTPUT.test(name);
}

/** A name with the SDK's long text, and all that follows it, shortened to `<Output>`. */
export function shortenStringifiedOutput(name: string): string {
  const start = name.search(STRINGIFIED_OUTPUT);
  return start < 0 ? name : `${name.slice(0, start)}<Output>`;
}
