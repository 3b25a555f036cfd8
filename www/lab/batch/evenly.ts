/** At most `count` of the items, at even steps. */
export function evenly<T>(items: readonly T[], count: number): T[] {
  return items.filter(
    (_, at) => Math.floor((at * count) / items.length) > Math.floor(((at - 1) * count) / items.length),
  );
}
