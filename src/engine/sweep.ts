import { keepStart } from '../text/printable.ts';
import type { Interpreter } from './interpret.ts';
import type { Result } from './results.ts';

const NAME = 'nothing was undone';

/** Gathers what `--sweep` found on one host into its one test point. */
export class Sweep {
  /** The checks whose fix ran, in order. */
  readonly #fixes: string[] = [];
  /** For each check that held, how many fixes had run by then. */
  readonly #heldAfter = new Map<string, number>();
  readonly #findings: { text: string; isMeasured: boolean }[] = [];

  saw(id: number, { name, outcome, fix }: Result): void {
    if (fix) this.#fixes.push(name);
    if (outcome === 'ok' || outcome === 'fixed') this.#heldAfter.set(`${id} ${name}`, this.#fixes.length);
  }

  undone(id: number, name: string, isMeasured: boolean): void {
    const later = this.#fixes.slice(this.#heldAfter.get(`${id} ${name}`) ?? 0).map((fix) => `"${fix}"`);
    const state = isMeasured ? 'no longer holds' : 'could not be measured again';
    this.#findings.push({ text: `"${name}" ${state}; fixes after it: ${later.join(', ') || 'none'}`, isMeasured });
  }

  /** `cause` is why the run did not come to its end, if it did not. */
  result(interpreter: Interpreter, cause: string | undefined): Result {
    const found = keepStart(this.#findings.map(({ text }) => text).join('\n'), 4000);
    if (this.#findings.some(({ isMeasured }) => isMeasured)) {
      return {
        ...interpreter.bare(NAME, 'no-fix'),
        assertion: { exit: 1, expected: 'every check that held still holds', found },
      };
    }
    if (cause ?? found) return interpreter.bare(NAME, 'unknown', cause ?? found);
    return this.#fixes.length > 0 ? interpreter.bare(NAME, 'ok') : interpreter.bare(NAME, 'skipped', 'no fix ran');
  }
}
