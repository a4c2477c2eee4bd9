import { HostRun, type RunContext } from './host-run.ts';
import type { Observer } from './observer.ts';
import type { Target } from './options.ts';

const DEFAULT_JOBS = 32;

/** Runs on all hosts, some at a time. The observer gets the results host after host. */
export async function runFleet(
  context: RunContext,
  hosts: readonly Target[],
  observer: Required<Observer>,
): Promise<void> {
  const queues = hosts.map(() => ({ waiting: [] as (() => void)[], isComplete: false }));
  let shown = 0;
  const release = (): void => {
    for (let queue = queues[shown]; queue; queue = queues[++shown]) {
      for (const deliver of queue.waiting.splice(0)) deliver();
      if (!queue.isComplete) return;
    }
  };
  const remaining = hosts.entries();
  const work = async (): Promise<void> => {
    for (const [index, host] of remaining) {
      const queue = queues[index] ?? { waiting: [], isComplete: false };
      const inTurn = (deliver: () => void): void => (queue.waiting.push(deliver), release());
      await new HostRun(context, host, {
        ...observer,
        result: (result) => inTurn(() => observer.result(result)),
        warning: (name, message) => inTurn(() => observer.warning(name, message)),
      }).run();
      queue.isComplete = true;
      release();
    }
  };
  await Promise.all(Array.from({ length: Math.min(context.options.jobs ?? DEFAULT_JOBS, hosts.length) }, work));
}
