const DEFAULT_JOBS = 32;

/** Does `work` for each item, in order, at most `jobs` at a time. */
export async function inPool<Item>(
  items: readonly Item[],
  jobs: number | undefined,
  work: (item: Item, index: number) => Promise<void>,
): Promise<void> {
  const remaining = items.entries();
  const worker = async (): Promise<void> => {
    for (const [index, item] of remaining) await work(item, index);
  };
  await Promise.all(Array.from({ length: Math.min(jobs ?? DEFAULT_JOBS, items.length) }, worker));
}
