// The provider is installed only with the benchmark, so the workspace's type check cannot see it.
import type { aiModel } from "pactgraph/ai";

export function replayModel(baseURL: string): Parameters<typeof aiModel>[0];
