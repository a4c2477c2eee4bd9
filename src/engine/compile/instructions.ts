import { argumentsFlaw } from '../../catalog/arguments.ts';
import { catalog } from '../../catalog/catalog.ts';
import { requirementCall } from '../../facts/requirements.ts';
import { groupBy } from '../../text/group-by.ts';
import type { Attribute, Block, Checkbook, Group, Item, Name, Use } from '../../language/ast.ts';
import { helperCallsOf, noSuchHelper } from '../../language/helper-calls.ts';
import { checkbooksOf, checksOf } from '../../language/traverse.ts';
import { keepStart } from '../../text/printable.ts';
import { quote, quoteAll } from '../../text/shell-quote.ts';
import { attributeOf, type Plan, type PlannedCheck, waiverOf } from '../plan.ts';
import { callOf, type CheckCall, rowOf } from './calls.ts';
import { LineMap } from './line-map.ts';
import { blockCode, commandCode, nameWord, wordsCode } from './user-code.ts';

/** Checks in one instruction. bash keeps an instruction as text until it is reached, which keeps its forks cheap. */
const CHECKS_AT_ONCE = 100;
/** Probes that batch do so for a row, so a row is longer. */
const LONGEST_ROW = 1000;

export function hundredths(milliseconds: number): number {
  return Math.ceil(milliseconds / 10);
}

export interface Extent {
  first: number;
  last: number;
}

/** Turns a plan into the flat list of instructions that src/runner/scopes.sh walks through. */
export class Instructions {
  readonly list: string[] = [];
  /** By the index of an instruction, the bash that defines its blocks. Ten thousand array elements would slow every fork. */
  readonly blocks = new Map<number, string>();
  readonly lines = new LineMap();
  /** The checkbooks with `@files`; each one's index names its folder on the node. */
  readonly withFiles: Checkbook[] = [];
  /** The instructions that a file or an item has to itself, for a built script to leave out. */
  readonly extents = new Map<Checkbook | Item, Extent>();
  readonly #planned: Map<Item, PlannedCheck>;
  /** The first uses that have stand-ins, and for those that have been reached, a key of `__standing`. */
  readonly #alternatives: Set<Checkbook | undefined>;
  readonly #useKeys = new Map<Checkbook, string>();
  readonly #checks: readonly PlannedCheck[];
  #blockCount = 0;
  #batch: { isRow: boolean; calls: CheckCall[] } = { isRow: false, calls: [] };

  constructor(plan: Plan) {
    this.#checks = plan.checks;
    this.#planned = new Map(plan.checks.map((check) => [check.item, check]));
    this.#alternatives = new Set(plan.checkbooks.flatMap(checkbooksOf).map(({ standsInFor }) => standsInFor));
    for (const checkbook of plan.checkbooks.filter((root) => this.#hasChecks(root.items))) {
      const entry = this.#add('');
      this.#file(checkbook, 'entry', []);
      this.list[entry] = `check::entry ${this.list.length}`;
      this.extents.set(checkbook, { first: entry, last: this.list.length - 1 });
    }
  }

  #file(checkbook: Checkbook, kind: 'entry' | 'used', inherited: readonly Attribute[]): void {
    const { setup, teardown, source, requirements } = checkbook;
    this.lines.numberAt(source, 0);
    const first = this.#add(`check::open_file ${checkbook.files.length > 0 ? this.withFiles.push(checkbook) - 1 : ''}`);
    this.#atMostOnce(checkbook.standsInFor ?? checkbook);
    if (requirements.length > 0) this.#add(`check::requires ${quoteAll(requirements.map(requirementCall))}`);
    if (setup || teardown) {
      const code = (block: Block | undefined, purpose: 'setup' | 'change'): string => {
        const index = block && this.#block(checkbook, block, purpose);
        return index === undefined ? "1 ''" : `"\${__block_lines[${index}]}" "\${__blocks[${index}]}"`;
      };
      this.#add(`check::setup ${kind} ${code(setup, 'setup')} ${code(teardown, 'change')} ${quote(source.path)}`);
      this.#requireHelpers(checkbook);
    }
    this.#items(checkbook, checkbook.items, inherited);
    const last = this.#add(this.#hasChecks(checkbook.items) ? 'check::close_scope' : 'check::close_library');
    this.extents.set(checkbook, { first, last });
  }

  /** Of a use and its stand-ins, the first that is not skipped runs. An `@each` around them starts afresh. */
  #atMostOnce(firstUse: Checkbook): void {
    if (!this.#alternatives.has(firstUse)) return;
    const known = this.#useKeys.get(firstUse);
    const key = known ?? `__standing[use${this.#useKeys.size}]`;
    this.#useKeys.set(firstUse, key);
    const skip = "__verdict=skipped __verdict_reason='its file was used earlier'";
    this.#add(`${known ? '' : `${key}=; `}if check::is_running; then [[ -z \${${key}-} ]] || ${skip}; ${key}=1; fi`);
  }

  /** Where a later setup may still define a helper, a call of one that is missing makes only that check unknown. */
  #requireHelpers(checkbook: Checkbook): void {
    if (checkbooksOf(checkbook).some((other) => other !== checkbook && other.setup)) return;
    const foreign = checksOf(checkbook)
      .flatMap(({ item }) => this.#planned.get(item) ?? [])
      .flatMap(({ id, item }) => helperCallsOf(item).map(({ helper }) => ({ id, helper })))
      .filter(({ helper }) => !catalog().has(helper));
    const words = [...groupBy(foreign, ({ helper }) => helper)].flatMap(([helper, calls]) => [
      helper,
      noSuchHelper(helper),
      calls.map(({ id }) => id).join(' '),
    ]);
    if (words.length > 0) this.#add(`check::require_helpers ${quoteAll(words)}`);
  }

  #items(checkbook: Checkbook, items: readonly Item[], inherited: readonly Attribute[]): void {
    for (const item of items.filter((candidate) => this.#isWanted(candidate))) {
      const attributes = [...inherited, ...item.attributes];
      const first = this.list.length + Number(this.#batch.calls.length > 0);
      const closers = inOrderOfEffect(checkbook, item.attributes).flatMap(
        (attribute) => this.#open(checkbook, attribute, attributes) ?? [],
      );
      const planned = this.#planned.get(item);
      if (planned) this.#check(planned);
      else if (item.type === 'use') for (const used of item.checkbooks) this.#file(used, 'used', attributes);
      else if (item.type === 'group') {
        this.#add(`check::group ${bothNames(item.name)}`);
        this.#items(checkbook, item.items, attributes);
        closers.push('check::close_scope');
      }
      for (const closer of closers.toReversed()) this.#add(closer);
      if (closers.length > 0 || !planned) this.extents.set(item, { first, last: this.list.length - 1 });
    }
  }

  #hasChecks(items: readonly Item[]): boolean {
    return items.some((item) => (item.type === 'check' ? this.#planned.has(item) : this.#hasChecks(itemsIn(item))));
  }

  /** A used file's setup may serve the checks of other files, also when none of its own is selected. */
  #isWanted(item: Item): boolean {
    if (item.type === 'check') return this.#planned.has(item);
    const hasSetup = item.type === 'use' && item.checkbooks.some(({ setup }) => setup);
    return hasSetup || itemsIn(item).some((inner) => this.#isWanted(inner));
  }

  /** Adds the instruction that opens an attribute's scope, and returns the one that closes it. */
  #open(checkbook: Checkbook, attribute: Attribute, all: readonly Attribute[]): string | undefined {
    const { source } = checkbook;
    const line = this.lines.numberAt(source, attribute.span.start);
    const ownLimit = attributeOf(all, 'timeout')?.milliseconds;
    const limit = ownLimit === undefined ? '"$__timeout"' : hundredths(ownLimit);
    const sensitive = attributeOf(all, 'sensitive') ? 1 : '';
    if (attribute.type === 'each') {
      this.#add(
        `check::each ${quoteAll([line, wordsCode(source, attribute.words)])} ${limit} ${quoteAll([sensitive, attribute.variable])}`,
      );
      return 'check::next_word';
    }
    if (attribute.type === 'when') {
      this.#flush();
      const { span } = attribute.condition;
      const written = keepStart(source.text.slice(span.start, span.end).trim().replace(/\s+/g, ' '), 120);
      const code = `check::block ${this.#block(checkbook, attribute.condition, 'measure')}`;
      this.#add(
        `check::when ${quoteAll([line, code])} ${limit} ${quoteAll([sensitive, `@when does not hold${sensitive ? '' : `: ${written}`}`])}`,
      );
    } else if (attribute.type === 'needs') this.#add(`check::needs ${attribute.names.map(bothNames).join(' ')}`);
    else return undefined;
    return 'check::close_scope';
  }

  #check(planned: PlannedCheck): void {
    const { id, item, checkbook } = planned;
    const { assertion, fix, name } = item;
    const settings = settingsOf(planned);
    const goesOnInRow = this.#batch.isRow && this.#batch.calls.length > 0;
    const next = this.#checks[id + 1];
    // A row of one gains nothing, and would cut the other checks into many instructions.
    const isRow = settings.length === 0 && isQuick(planned) && (goesOnInRow || (next !== undefined && isQuick(next)));
    if (this.#batch.isRow !== isRow || this.#batch.calls.length >= (isRow ? LONGEST_ROW : CHECKS_AT_ONCE))
      this.#flush();
    this.#batch.isRow = isRow;
    const code =
      assertion.type === 'command'
        ? commandCode(checkbook.source, assertion)
        : { assertion: `check::block ${this.#block(checkbook, assertion, 'measure')}`, fix: '' };
    const fixCode =
      fix === 'none' ? '' : fix === 'default' ? code.fix : `check::block ${this.#block(checkbook, fix, 'change')}`;
    const line = this.lines.numberAt(checkbook.source, assertion.span.start);
    this.#batch.calls.push({ id, name, line, assertion: code.assertion, fix: fixCode, settings });
  }

  /** The block belongs to the instruction that is added next. */
  #block({ source }: Checkbook, block: Block, purpose: 'measure' | 'setup' | 'change'): number {
    const [index, line] = [this.#blockCount++, this.lines.numberAt(source, block.span.start)];
    const definition = `__block_lines[${index}]=${line} __blocks[${index}]=${quote(blockCode(source, block, purpose))}\n`;
    this.blocks.set(this.list.length, (this.blocks.get(this.list.length) ?? '') + definition);
    return index;
  }

  #add(instruction: string): number {
    this.#flush();
    return this.list.push(instruction) - 1;
  }

  #flush(): void {
    const { isRow, calls } = this.#batch;
    if (calls.length > 0) this.list.push(isRow ? rowOf(calls) : calls.map(callOf).join('\n'));
    this.#batch.calls = [];
  }
}

function itemsIn(item: Group | Use): Item[] {
  return item.type === 'group' ? item.items : item.checkbooks.flatMap(({ items }) => items);
}

function bothNames(name: Name): string {
  return `${nameWord(name)} ${quote(name.text)}`;
}

/** As written, but that a `@when` or `@needs` comes after an `@each` whose variable it uses. */
function inOrderOfEffect({ source }: Checkbook, attributes: readonly Attribute[]): Attribute[] {
  const rank = (attribute: Attribute, index: number): number => {
    const spans =
      attribute.type === 'when'
        ? [attribute.condition.span]
        : attribute.type === 'needs'
          ? attribute.names.map(({ span }) => span)
          : [];
    const words = new Set(
      spans.flatMap(({ start, end }) => source.text.slice(start, end).match(/(?<=\$\{?[#!]?)\w+/g) ?? []),
    );
    return Math.max(
      index,
      attributes.findLastIndex((other) => other.type === 'each' && words.has(other.variable)) + 0.5,
    );
  };
  return attributes
    .map((attribute, index) => ({ attribute, rank: rank(attribute, index) }))
    .toSorted((one, other) => one.rank - other.rank)
    .map(({ attribute }) => attribute);
}

function settingsOf(planned: PlannedCheck): string[] {
  const { attributes, role, ifNamed, item } = planned;
  const time = (type: 'timeout' | 'fix-timeout' | 'wait'): number =>
    hundredths(attributeOf(attributes, type)?.milliseconds ?? 0);
  const settings = {
    __role: role === 'selected' ? '' : role,
    __if_named: Number(ifNamed),
    __limit: time('timeout'),
    __fix_limit: time('fix-timeout'),
    __wait: time('wait'),
    __sensitive: Number(attributeOf(attributes, 'sensitive') !== undefined),
    __waived: Number(waiverOf(planned) !== undefined),
    __has_own_fix: Number(typeof item.fix !== 'string'),
  };
  return Object.entries(settings).flatMap(([variable, value]) => (value ? [`${variable}=${value}`] : []));
}

function isQuick({ item: { assertion } }: PlannedCheck): boolean {
  if (
    assertion.type !== 'command' ||
    assertion.runsCode ||
    assertion.assignments.length + assertion.redirections.length > 0
  )
    return false;
  const [name = '', ...words] = assertion.words.map(({ literal }) => literal);
  const helper = catalog().get(name);
  // Loading checks no arguments where a setup may replace the helper.
  return helper !== undefined && helper.isQuick && !argumentsFlaw(helper, words);
}
