const FILLER = ["really", "just", "simply"];

/** The filler words in a text, in order. */
export const findFiller = (text: string): string[] => text.split(" ").filter((word) => FILLER.includes(word));

/** The text without that word. */
export const cut = (text: string, unwanted: string | undefined): string =>
  text
    .split(" ")
    .filter((word) => word !== unwanted)
    .join(" ");
