// biome-ignore lint/style/noRestrictedImports: every journal runs the same cases
import { idCases } from "../../core/test/ids.cases.ts";
import { site } from "./support/site.ts";

idCases(() => site().open());
