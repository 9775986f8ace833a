import { resource, unknown } from "../harness/mock-stack";
import { harnessFor, ROTATING } from "./support";

const { preview } = harnessFor("time-rotation-single-unit");

test.each([
  [{ rotationDays: 30, rotationHours: 1 }, "rotationHours"],
  [{ rotationYears: 1, rotationRfc3339: "2030-01-01T00:00:00Z" }, "rotationYears"],
  [{ rotationMonths: unknown, rotationMinutes: 5, rotationDays: 1 }, "rotationMonths"],
])("reports %j, where only %s counts", async (props, winner) => {
  expect(await preview({ resources: [resource(ROTATING, "key", props)] })).toMatchObject([
    { level: "advisory", name: "key", message: expect.stringContaining(`only ${winner} counts`) },
  ]);
});

test.each([
  ["one unit and a base time", { rotationDays: 30, rfc3339: "2030-01-01T00:00:00Z" }],
  ["units that the provider ignores", { rotationDays: 30, rotationHours: 0, rotationYears: null, rotationRfc3339: "" }],
])("passes %s", async (_, props) => {
  const outputs = { ...props, rotationRfc3339: "2030-01-31T00:00:00Z" };
  expect(await preview({ resources: [resource(ROTATING, "key", props, { outputs })] })).toEqual([]);
});
