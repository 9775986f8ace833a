/** The result of one of `doctor`'s checks. Only `error` means that a run will break. */
export interface Diagnosis {
  readonly status: "ok" | "warning" | "error";
  readonly message: string;
}
