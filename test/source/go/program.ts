export const PULUMI = "github.com/pulumi/pulumi/sdk/v3/go/pulumi";
export const AWS = "github.com/pulumi/pulumi-aws/sdk/v7/go/aws";

export const MODULE = { "go.mod": "module example.com/infra\n\ngo 1.26\n" };
export const PROJECT = { ...MODULE, "Pulumi.yaml": "name: infra\nruntime: go\n" };

/** A file with the usual imports, and any others as they would stand in an import block. */
export function file(name: string, code: string, ...imports: string[]): string {
  const usual = ["errors", "fmt", "strings", PULUMI, `${PULUMI}x`, AWS, `${AWS}/s3`].map((path) => `"${path}"`);
  return `package ${name}\n\nimport (\n${[...usual, ...imports].join("\n")}\n)\n\n${code}\n`;
}

/** A main.go whose program has a context `ctx` and an Output `id`. */
export function main(body: string, declarations = "", ...imports: string[]): string {
  const code = `func main() {
  pulumi.Run(func(ctx *pulumi.Context) error {
    var id pulumi.StringOutput
    ${body}
    return nil
  })
}

${declarations}`;
  return file("main", code, ...imports);
}

/** An `ApplyT` whose callback has a string `v`. */
export const applying = (body: string) => `id.ApplyT(func(v string) error {\n${body}\nreturn nil\n})`;
/** The same, marked as one that creates a resource. */
export const creating = (body: string) => applying(body).replace("\n", " // FINDING\n");

export const BUCKET = `s3.NewBucket(ctx, "logs", nil)`;
export const HELPER = `func store(ctx *pulumi.Context) { ${BUCKET} }`;
export const COMPONENT = `type Site struct { pulumi.ResourceState }
func NewSite(ctx *pulumi.Context, name string, opts ...pulumi.ResourceOption) (*Site, error) {
  site := &Site{}
  return site, ctx.RegisterComponentResource("acme:index:Site", name, site, opts...)
}`;
