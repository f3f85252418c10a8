// Run by package.sh in a project that has installed the package, and has a run named "first".
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const command = spawn("node_modules/.bin/pactgraph", ["inspect"], { stdio: ["ignore", "pipe", "inherit"] });
try {
  const { value: url } = await createInterface(command.stdout)[Symbol.asyncIterator]().next();
  const get = async (path) => {
    const response = await fetch(url + path);
    assert.equal(response.status, 200, path);
    return response.text();
  };
  const assets = (await get("")).match(/(?<=(?:src|href)=")[^"]+/g);
  assert.ok(assets.includes("main.js"));
  await Promise.all(assets.map(get));
  assert.equal(JSON.parse(await get("api/run?run=first")).status, "completed");
  assert.equal((await fetch(new URL("/", url))).status, 403);
  console.log("inspect serves its page from the installed package.");
} finally {
  command.kill();
}
