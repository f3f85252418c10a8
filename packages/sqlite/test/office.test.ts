import { copyFileSync } from "node:fs";
import { officeCases } from "./fixtures/office.cases.ts";
import { site } from "./support/site.ts";

function openCopy() {
  const { db, open } = site();
  copyFileSync(new URL("fixtures/office-2.db", import.meta.url), db);
  return open();
}

officeCases(openCopy, new URL("fixtures/office-2.keys.json", import.meta.url));
