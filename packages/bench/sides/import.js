// Times imports in a process that has loaded nothing else, not even Node's type stripper. Run as: node import.js NAME…
const start = performance.now();
const modules = await Promise.all(process.argv.slice(2).map((name) => import(name)));
const value = performance.now() - start;
if (modules.some((module) => Object.keys(module).length === 0)) throw new Error("A module has no exports.");
console.log(JSON.stringify({ value, peakMb: (process.resourceUsage().maxRSS * 1024) / 1e6 }));
process.exit();
