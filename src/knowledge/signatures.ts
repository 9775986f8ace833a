/** The key that marks a secret, an asset or a reference to a resource, in state and in the engine's requests. */
export const SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";

/** Its value for a secret. */
export const SECRET_SIGNATURE = "1b47061264138c4ac30d75fd1eb44270";
