import type { Checkbook } from './ast.ts';
import { decodeSource } from './decode.ts';
import { CheckbookParser } from './parser.ts';
import { LoadError, type Problem } from './problem.ts';
import type { Source } from './source.ts';
import { TrimmedSource } from './trimmed-source.ts';

let parser: CheckbookParser | undefined;

/** Parses one checkbook, without following its `@use` lines. Throws a LoadError with every error in it. */
export function parse(content: string | Uint8Array, path: string = '<text>'): Checkbook {
  const { checkbook, problems } = parseSource(decodeSource(path, content));
  if (problems.length > 0) throw new LoadError(problems);
  return checkbook;
}

/** The checkbook holds what could be read, also where there are problems. */
export function parseSource(untrimmed: Source): { checkbook: Checkbook; problems: Problem[] } {
  const source = new TrimmedSource(untrimmed);
  const { checkbook, flaws } = (parser ??= new CheckbookParser()).read(source);
  return { checkbook, problems: flaws.map((flaw) => ({ ...flaw, source })) };
}
