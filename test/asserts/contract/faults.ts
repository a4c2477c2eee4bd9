import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../../src/text/group-by.ts';
import { buildFaults, FAULTS, seededChoice, striking } from '../../lab/faults.ts';
import { folderWith } from '../../support/cli.ts';

const [LIBRARY, LOG] = ['/dev/faults.so', '/dev/faults.log'];
/** For each helper, so many cases that hold and so many that do not; and for each kind of fault, so many calls. */
const { cases: CASES, calls: CALLS } = process.env.FAULT_SEED ? { cases: 4, calls: 6 } : { cases: 1, calls: 2 };

let built;

/**
 * Measures some cases of each helper with a fault, and without root. Returns the points that say more than was measured,
 * and the kinds of fault that struck. `run` makes a dry run.
 */
export async function injectFaults(host, cases, run) {
  const library = await (built ??= build());
  await host.write(LIBRARY, library);
  await host.sh(`install -m 666 /dev/null ${LOG}`);
  const choose = seededChoice();
  const plain = cases.filter(
    ({ check, is, as, without }) => check.startsWith('assert_') && is !== 'UNKNOWN' && !as && !without,
  );
  const alike = groupBy(plain, ({ check, is }) => `${check.split(' ')[0]} ${is === 'ok'}`).values();
  const chosen = [...alike].flatMap((some) =>
    Array.from({ length: Math.min(CASES, some.length) }, () => some.splice(choose(some.length), 1)[0]),
  );
  const faulty = chosen.flatMap((one) =>
    FAULTS.flatMap((kind) =>
      Array.from({ length: CALLS }, (_, index) => {
        const check = one.check.replace(' ', ` ${striking(kind, index === 0 ? 1 : index + 1 + choose(2))} `);
        // The worker remembers, and so makes few calls. A block makes them all.
        const isBlock = index % 2 === 0 && !/ fix \{| no-fix$/.test(check);
        return { ...one, check: isBlock ? `{\n${check}\n}` : check, env: { ...one.env, LD_PRELOAD: LIBRARY } };
      }),
    ),
  );
  const points = await run([...faulty, ...chosen.map((one) => ({ ...one, as: 'nobody' }))]);
  const wrong = [...points].filter(
    ([{ is }, { outcome }]) => outcome !== 'UNKNOWN' && (outcome === 'ok') !== (is === 'ok'),
  );
  return {
    wrong: wrong.map(
      ([{ check, as = 'root' }, { outcome, diag }]) => `${check} as ${as}: ${outcome} ${diag?.found ?? ''}`,
    ),
    struck: (await host.sh(`cat ${LOG}`)).split('\n').filter(Boolean),
    measured: chosen.length,
  };
}

async function build() {
  const path = join(folderWith(), 'faults.so');
  await buildFaults(path, LOG);
  return readFileSync(path);
}
