import type { Policy } from "../src/model/policy";
import * as list from "./list";

export const policies: readonly Policy[] = Object.values(list);
