/** What one look at the machine found. Only `error` means that a run will break. */
export interface Diagnosis {
  readonly status: "ok" | "warning" | "error";
  readonly message: string;
}
