import { postgresJournal } from "pactgraph/postgres";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { officeCases } from "../../sqlite/test/fixtures/office.cases.ts";
import { connect, restore } from "./support/database.ts";

const openCopy = async () => postgresJournal(connect({ connectionString: await restore("office-2.sql") }));

officeCases(openCopy, new URL("fixtures/office-2.keys.json", import.meta.url));
