import { copyFileSync } from "node:fs";
import { bankCases } from "./fixtures/bank.cases.ts";
import { site } from "./support/site.ts";

function openCopy() {
  const { db, open } = site();
  copyFileSync(new URL("fixtures/bank-2.db", import.meta.url), db);
  return open();
}

bankCases(openCopy, new URL("fixtures/bank-2.keys.json", import.meta.url));
