/** A mistake in the command or its file, which the user can put right. */
export class UsageError extends Error {}
