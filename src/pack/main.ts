// Pulumi loads a pack by its folder, which leads here through `main` in package.json. Importers get ../index.ts.
import { startPolicyPack } from "../index";

startPolicyPack();
