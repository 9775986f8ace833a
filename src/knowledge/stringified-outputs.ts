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

/** The same texts, cut or respelt to survive JSON encoders, which may escape `<`, `>` and quotes. */
const SENTENCES = [
  ...["toString", "toJSON", "ToString", "str"].map((method) => `Calling [${method}] on an [Output`),
  "Calling __str__ on an Output[T]",
  "pulumi.output.Output object at 0x",
  ...["'", "\\u0027"].map((mark) => `Calling ${mark}toString${mark} on an ${mark}Output`),
  ...["`", "\\u0060"].map((mark) => `Pulumi.Output${mark}1[`),
  "{OutputState:0x",
  ...["internal", "pulumi"].map((goPackage) => `%!s(*${goPackage}.OutputState=`),
];

/** What base64 makes of a text at each of the three offsets, less the characters that its neighbours affect. */
function inBase64(text: string): string[] {
  return [0, 1, 2].map((skipped) => {
    const whole = text.slice(skipped, text.length - ((text.length - skipped) % 3));
    return Buffer.from(whole).toString("base64");
  });
}

const IN_VALUE = new RegExp(
  [...SENTENCES, ...SENTENCES.flatMap(inBase64)].map((text) => text.replace(/[^\w ]/g, "\\$&")).join("|"),
);

/** Go's `%v` prints only a heap address. Source code and dumps hold such text too. */
const GO_POINTER = /\{0x[0-9a-f]{10,12}\}/;

/** For free text, which unlike a name may be encoded, and may hold a pointer for other reasons. */
export function valueHoldsStringifiedOutput(value: string, isGoProgram: boolean): boolean {
  return IN_VALUE.test(value) || (isGoProgram && GO_POINTER.test(value));
}
