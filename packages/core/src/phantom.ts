/** Keys a field that exists only for tsc, which carries a value's type parameters. */
export declare const types: unique symbol;
/** The same, for the messages that a graph can be sent. */
export declare const messages: unique symbol;
/** The same, for what is known of defaults. */
export declare const defaults: unique symbol;

// The `& {}` makes tsc print the fields instead of this alias and the whole state.
export type Flat<T> = { [K in keyof T]: T[K] } & {};
