import fc from "fast-check";
import { analyse, type Files } from "../harness/source";
import { AWS, COMPONENT, creating, file, main, MODULE } from "../source/go/program";

const SETTINGS = { seed: 20_261, numRuns: 40 };

const rewrite = fc.record({
  creates: fc.boolean(),
  alias: fc.stringMatching(/^x[a-zA-Z0-9]{0,6}$/),
  variable: fc.stringMatching(/^y[a-zA-Z0-9]{0,6}$/),
  gap: fc.constantFrom("", " ", "\n\t", " /* a */ ", " // a\r\n"),
  place: fc.constantFrom("inline", "variable", "function", "file", "package"),
});

test("renaming, reformatting and moving a callback leave the findings as they were", () =>
  fc.assert(
    fc.asyncProperty(rewrite, async ({ creates, alias, variable, gap, place }) => {
      const sqs = `${alias} "${AWS}/sqs"`;
      const rest = `(${variable} string) { ${alias}.${gap}${creates ? "New" : "Lookup"}Queue(${gap}ctx, ${variable}, nil) }`;
      const apply = (callback: string) => `id.${gap}ApplyT(${gap}${callback})`;
      const layouts: Record<string, Files> = {
        inline: { "main.go": main(apply(`func${rest}`), "", sqs) },
        variable: { "main.go": main(`f := func${rest}\n${apply("f")}`, "", sqs) },
        function: { "main.go": main(apply("F"), `func F${rest}`, sqs) },
        file: { "main.go": main(apply("F")), "f.go": file("main", `func F${rest}`, sqs) },
        package: {
          "main.go": main(apply("kit.F"), "", `"example.com/infra/kit"`),
          "kit/f.go": file("kit", `func F${rest}`, sqs),
        },
      };
      const { creatingApplies, unchecked } = await analyse({ ...MODULE, ...layouts[place] });
      expect(unchecked).toEqual([]);
      expect(creatingApplies.map(({ decides }) => decides)).toEqual(creates ? ["name"] : []);
    }),
    SETTINGS,
  ));

test("no cut makes the front end fail", () => {
  const text = main(creating(`for k, v := range m { switch t := v.(type) { case A: NewSite[B](ctx, k) } }`), COMPONENT);
  return fc.assert(
    fc.asyncProperty(fc.nat(text.length), fc.nat(text.length), async (from, to) => {
      const { unchecked } = await analyse({ "main.go": text.slice(0, from) + text.slice(to) });
      expect(unchecked.filter(({ cause }) => cause !== "syntax")).toEqual([]);
    }),
    SETTINGS,
  );
});
