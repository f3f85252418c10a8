import type { Reporter } from "vitest/node";

const indented = (text: string): string => text.replace(/^(?=.)/gm, "    ");

/** Lists a chapter's steps, and explains only the first that fails: later ones often fail because of it. */
export const stepReporter: Reporter = {
  onTestRunEnd(modules, unhandled) {
    for (const error of [...modules.flatMap((module) => module.errors()), ...unhandled]) {
      console.log(`Your code threw outside any step:\n${indented(error.stack ?? error.message)}`);
    }

    let explained = false;
    for (const step of modules.flatMap((module) => [...module.children.allTests()])) {
      const { state, errors = [] } = step.result();
      console.log(`${state === "passed" ? "✓" : "✗"} ${step.name}`);
      if (state === "passed" || explained) continue;

      explained = true;
      const problems = errors.flatMap(({ message, diff }) => (diff ? [message, diff] : [message]));
      console.log(`\n${indented([...problems, `Hint: ${step.meta().hint}`].join("\n\n"))}\n`);
    }
  },
};
