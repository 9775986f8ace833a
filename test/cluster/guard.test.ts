import { testGuard } from "./cases";
import { NODE_FILES } from "./programs";
import { useClusters } from "./stack";

const clusters = useClusters();

describe("with the stand-in plugin", () => testGuard(clusters, () => ({ files: NODE_FILES })));
