import { readSource } from '../language/decode.ts';
import { LoadError } from '../language/problem.ts';
import { factsFrom, type Finding, type Probe, SHORTFALLS } from './facts.ts';
import type { Verdict } from './verdict.ts';

const FORMAT = 'check-probe';
const VERSION = 1;
/** Clocks differ a little; a probe from further ahead has no age that can be trusted. */
const CLOCK_SLACK_MS = 60_000;

type Fields = Record<string, unknown>;

/** A host a line, so that grep and diff work on it too. */
export function probesAsJson(probes: readonly (Partial<Probe> & Partial<Verdict>)[]): string {
  const lines = probes.map((probe) => JSON.stringify(probe)).join(',\n');
  return `{"format":"${FORMAT}","version":${VERSION},"hosts":[\n${lines}\n]}\n`;
}

/** The JSON of an earlier `check probe` or `check facts`. */
export class SavedProbes {
  readonly #version: unknown;
  readonly #byHost: Map<string, Fields>;

  /** Throws a LoadError. */
  constructor(path: string) {
    const source = readSource(path);
    const { format, version, hosts } = fieldsOf(parse(source.text));
    if (format !== FORMAT)
      throw new LoadError([
        { source, message: 'this is not the whole output of check probe --json or check facts --json' },
      ]);
    const entries = (Array.isArray(hosts) ? hosts : []).map(fieldsOf);
    this.#version = version;
    this.#byHost = new Map(
      entries.flatMap((entry) => (typeof entry['host'] === 'string' ? [[entry['host'], entry]] : [])),
    );
  }

  get hosts(): string[] {
    return [...this.#byHost.keys()];
  }

  /** The probe of `host`, or why it is stale. */
  of(host: string, maxAgeMs: number): Probe | string {
    if (this.#version !== VERSION)
      return `the saved probe has format version ${JSON.stringify(this.#version)}, not ${VERSION}`;
    const saved = this.#byHost.get(host);
    if (!saved) return 'the saved probe does not have this host';
    const [time, error, fields] = [saved['probed_at'], saved['error'], fieldsOf(saved['facts'])];
    const age = typeof time === 'string' ? Date.now() - Date.parse(time) : NaN;
    if (typeof time !== 'string' || !(age > -CLOCK_SLACK_MS)) return 'the saved probe has no time in the past';
    if (age > maxAgeMs) return `the saved probe, of ${time}, is older than --max-age`;
    const facts = factsFrom((name) => fields[name]);
    if (typeof error !== 'string' && !facts.os) return 'the saved probe has no facts of this host';
    const requirements = Object.entries(fieldsOf(saved['requirements'])).flatMap(([text, finding]) =>
      findingOf(text, fieldsOf(finding)),
    );
    return {
      host,
      probed_at: time,
      error: typeof error === 'string' ? error : undefined,
      facts,
      requirements: Object.fromEntries(requirements),
    };
  }
}

function findingOf(text: string, { state, reason }: Fields): [string, Finding][] {
  const known = (['met', ...SHORTFALLS] as const).find((candidate) => candidate === state);
  return known ? [[text, { state: known, reason: typeof reason === 'string' ? reason : undefined }]] : [];
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}
