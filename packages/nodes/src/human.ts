import { question } from "pactgraph";

/** A node that asks a person. The run waits between `ask` and `apply`, so no code is entered twice. */
export const human: typeof question = question;
