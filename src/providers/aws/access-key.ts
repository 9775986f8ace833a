const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

/**
 * The account that an access key's ID belongs to. After its prefix the ID is base32, and if its first bit is set, the
 * next 40 are the account. Keys from before 2019 hold none. AWS does not document this.
 */
export function accountOfKey(id: string): string | undefined {
  const digits = /^(?:AKIA|ASIA)([A-Z2-7]{16})$/.exec(id.trim())?.[1] ?? "";
  const bits = [...digits].map((digit) => BASE32.indexOf(digit).toString(2).padStart(5, "0")).join("");
  const account = String(parseInt(bits.slice(1, 41), 2)).padStart(12, "0");
  return bits.startsWith("1") && account.length === 12 ? account : undefined;
}
