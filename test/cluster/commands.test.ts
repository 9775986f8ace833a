import { testCommands } from "./commands";
import { useClusters } from "./stack";

testCommands(useClusters());
