import { postgresJournal } from "pactgraph/postgres";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { bankCases } from "../../sqlite/test/fixtures/bank.cases.ts";
import { connect, restore } from "./support/database.ts";

const openCopy = async () => postgresJournal(connect({ connectionString: await restore("bank-2.sql") }));

bankCases(openCopy, new URL("fixtures/bank-2.keys.json", import.meta.url));
