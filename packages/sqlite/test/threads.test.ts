// biome-ignore lint/style/noRestrictedImports: every journal runs the same cases
import { keptValuesCases } from "../../core/test/kept-values.cases.ts";
// biome-ignore lint/style/noRestrictedImports: every journal runs the same cases
import { threadCases } from "../../core/test/threads.cases.ts";
import { site } from "./support/site.ts";

threadCases(() => site().open());
keptValuesCases(() => site().open());
