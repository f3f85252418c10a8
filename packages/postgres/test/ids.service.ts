import { postgresJournal } from "pactgraph/postgres";
// biome-ignore lint/style/noRestrictedImports: every journal runs the same cases
import { idCases } from "../../core/test/ids.cases.ts";
import { connect, freshName } from "./support/database.ts";

idCases(() => postgresJournal(connect(), { schema: freshName() }));
