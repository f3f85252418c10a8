import { defaultTrust } from "./scenarios/default-trust.ts";
import { undos } from "./scenarios/undos.ts";
import { waits } from "./scenarios/waits.ts";
import { onPostgres, onTemporal } from "./servers.ts";
import { scenarioSuite } from "./suite.ts";

scenarioSuite("on PostgreSQL", onPostgres);
scenarioSuite("on Temporal", onTemporal);

// A long history starts no job until those under way have ended, and these wait for a job in another branch.
const { "a branch wakes while its sibling works": _, ...waitsAlone } = waits;
scenarioSuite(
  "on Temporal, which continues as new at every chance",
  (graphs, registry) => onTemporal(graphs, registry, { historyEvents: 1 }),
  { ...waitsAlone, ...undos, ...defaultTrust },
);
