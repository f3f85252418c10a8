// Takes a value out of the object that it was wrapped in for the provider, while its text streams.

export const WRAPPER_FIELD = "value";

const OPENINGS = ["", "```", "```json"].map((fence) => `${fence}{"${WRAPPER_FIELD}":`);

/** A reply that does not start with the wrapper comes through as it is. */
export class Unwrapper {
  #stage: "opening" | "value" | "closed" | "bare" = "opening";
  #held = "";
  #opening = "";
  #depth = 0;
  #inString = false;
  #escaped = false;

  /** The part of a piece of text that belongs to the value. */
  take(text: string): string {
    let value = "";
    for (const character of text) {
      if (this.#stage === "opening") value += this.#open(character);
      else if (this.#stage === "bare" || (this.#stage === "value" && this.#keeps(character))) value += character;
    }
    return value;
  }

  /** What was held back as a possible start of the wrapper. */
  rest(): string {
    return this.#stage === "opening" ? this.#held : "";
  }

  #open(character: string): string {
    if (this.#opening === "" && !character.trim()) return "";
    this.#held += character;
    this.#opening += character.trim();
    if (OPENINGS.includes(this.#opening)) this.#stage = "value";
    else if (!OPENINGS.some((opening) => opening.startsWith(this.#opening))) this.#stage = "bare";
    return this.#stage === "bare" ? this.#held : "";
  }

  #keeps(character: string): boolean {
    if (this.#inString) {
      this.#inString = this.#escaped || character !== '"';
      this.#escaped = !this.#escaped && character === "\\";
      return true;
    }
    if (this.#depth === 0 && ",}".includes(character)) this.#stage = "closed";
    else if (character === '"') this.#inString = true;
    else if ("[{".includes(character)) this.#depth++;
    else if ("]}".includes(character)) this.#depth--;
    else if (this.#depth === 0) return character.trim() !== "";
    return this.#stage === "value";
  }
}
