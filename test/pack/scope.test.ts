import { scopeOf } from "../../src/pack/scope";

const URN = "urn:pulumi:dev::app::acme:web:Site$aws:s3/bucket:Bucket::logs";

test.each([
  ["up", true],
  [`up --target ${URN}`, true],
  [`up --target=${URN}2`, false],
  [`up -yt ${URN} -t **::other`, true],
  ["up -t**::other", false],
  ["up -t **::lo*", true],
  ["up -t urn:*", false],
  [`up -t **::other --target-replace ${URN}`, true],
  ["up -t **::other --target-dependents", true],
  ["up --replace **::other", true],
  ["up -stest -m -t**::other", true],
  ["up --exclude **Bucket::*", false],
  ["up --exclude **::other", true],
  ["up -t", true],
])("pulumi %s", (line, expected) => {
  expect(scopeOf(line.split(" "))(URN)).toBe(expected);
});
