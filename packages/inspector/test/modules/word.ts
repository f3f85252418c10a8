export const word = "old";
