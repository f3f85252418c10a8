import { postgresJournal } from "pactgraph/postgres";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { waitingCases } from "../../core/test/waiting/cases.ts";
import { connect, freshName } from "./support/database.ts";

waitingCases(() => postgresJournal(connect(), { schema: freshName() }));
