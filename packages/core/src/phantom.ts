/** Keys a field that exists only for tsc, which carries a value's type parameters. */
export declare const types: unique symbol;

// The `& {}` makes tsc print the fields instead of this alias and the whole state.
export type Flat<T> = { [K in keyof T]: T[K] } & {};
