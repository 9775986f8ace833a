// After 30 days every refresh fails with `Expected an Object, got: {<nil>}`, even if this code is removed.
import * as time from "@pulumiverse/time";

// The `version` option picks the plugin, whichever SDK is installed.
new time.Rotating("token-rotation", { rotationDays: 30 }, { version: "0.0.16" });
