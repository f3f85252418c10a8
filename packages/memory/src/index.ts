export { type FoundNote, journalMemory, type Memory } from "./memory.ts";
export { type MemoryTools, memoryTools } from "./tools.ts";
