// package.json pins version 0.0.16. After 30 days every refresh fails with `Expected an Object, got: {<nil>}`, even if
// this code is removed.
import * as time from "@pulumiverse/time";

new time.Rotating("token-rotation", { rotationDays: 30 });
