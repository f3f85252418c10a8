// biome-ignore lint/style/noRestrictedImports: both packages test against the same servers
export { forgetfulCluster } from "../../../postgres/test/support/cluster.ts";
// biome-ignore lint/style/noRestrictedImports: as above
export { connect, freshName, SERVER } from "../../../postgres/test/support/database.ts";
// biome-ignore lint/style/noRestrictedImports: as above
export { proxy } from "../../../postgres/test/support/proxy.ts";

export const { PACTGRAPH_TEST_PGBOUNCER: POOLER = "" } = process.env;
if (!POOLER) throw new Error("Run this test with ./verify.sh services.");
