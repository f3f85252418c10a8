import { postgresJournal } from "pactgraph/postgres";
// biome-ignore lint/style/noRestrictedImports: every journal runs the same cases
import { keptValuesCases } from "../../core/test/kept-values.cases.ts";
// biome-ignore lint/style/noRestrictedImports: every journal runs the same cases
import { threadCases } from "../../core/test/threads.cases.ts";
import { connect, freshName } from "./support/database.ts";

threadCases(() => postgresJournal(connect(), { schema: `${freshName()}'$$\\"` }));
keptValuesCases(() => postgresJournal(connect(), { schema: `${freshName()}'$$\\"` }));
