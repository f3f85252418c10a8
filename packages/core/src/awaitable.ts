/** A journal may answer at once or with a promise. */
export type Awaitable<T> = T | Promise<T>;

/** Goes on at once if the value is there, which spares the cost of an `await`. What `next` throws is then thrown. */
export function andThen<Value, Result>(
  value: Awaitable<Value>,
  next: (value: Value) => Awaitable<Result>,
): Awaitable<Result> {
  return value instanceof Promise ? value.then(next) : next(value);
}
