import { onPostgres, onTemporal } from "./servers.ts";
import { scenarioSuite } from "./suite.ts";

scenarioSuite("on PostgreSQL", onPostgres);
scenarioSuite("on Temporal", onTemporal);
