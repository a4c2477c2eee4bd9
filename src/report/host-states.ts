import { CATEGORIES, type Category, categoryOf, type Result } from '../engine/results.ts';

/** Each host's gravest result. A waiver does not set a host apart from those that are ok. */
export class HostStates {
  readonly #states = new Map<string, Category>();

  add({ host, outcome }: Result): void {
    const category = outcome === 'waived' ? 'ok' : categoryOf(outcome);
    const earlier = this.#states.get(host);
    if (!earlier || CATEGORIES.indexOf(category) < CATEGORIES.indexOf(earlier)) this.#states.set(host, category);
  }

  hostsThatAre(category: Category): Set<string> {
    return new Set([...this.#states].filter(([, state]) => state === category).map(([host]) => host));
  }
}
