/** A fake of the blog's front page, which has slots for the posts to come. */
export interface FrontPage {
  /** Gives the name of a slot. The same reference always gets the same one. */
  book(reference: string): string;
  /** Does nothing to a slot that is free. */
  free(slot: string): void;
  booked(): string[];
}

export function frontPage(): FrontPage {
  const slots = new Map<string, string>();
  const booked = new Set<string>();
  return {
    book(reference) {
      const slot = slots.get(reference) ?? `slot-${slots.size + 1}`;
      slots.set(reference, slot);
      booked.add(slot);
      return slot;
    },
    free: (slot) => void booked.delete(slot),
    booked: () => [...booked],
  };
}
