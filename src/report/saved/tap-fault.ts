import type { Parser, Result as Point } from 'tap-parser';
import { several } from '../wording.ts';

/** Why a stream that has ended is not whole. tap-parser itself counts against the plan only if no test failed. */
export function faultOf({ bailedOut, planStart, planEnd, syntheticPlan, count, failures }: Parser): string | undefined {
  if (bailedOut) return `it bailed out${bailedOut === true ? '' : `: ${bailedOut.trim()}`}`;
  if (planStart === -1 || syntheticPlan)
    return `it has ${several(count, 'result')} and no plan, so it may be cut short`;
  const planned = planEnd - planStart + 1;
  if (count < planned) return `it is cut short: it has ${count} of the ${several(planned, 'result')} in its plan`;
  if (count > planned) return `it has ${several(count, 'result')}, and its plan is for ${planned}`;
  const errors = (failures as Partial<Point>[]).map(({ tapError }) => tapError);
  return errors.find((error) => typeof error === 'string');
}
