// Loads the bundle, and makes it first if it is absent or stale. npm cannot do that on installing: with a `prepare`
// script, `npm install -g git+…` fails (npm/cli#8440).
'use strict';

const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { Script } = require('node:vm');
const store = require('./store.cjs');

/** V8's code cache holds only the functions that ran, so local runs, remote runs, notes and all else each keep their own. */
const KINDS = ['check', 'run', 'remote', 'notes'];

/**
 * @param {readonly string[]} words the command line
 * @returns {typeof import('./entry.ts')}
 */
function load(words = []) {
  const [stamp, folders, kind] = [store.fingerprint(), store.folders(), kindOf(words)];
  /** @type {(wanted: string) => import('./store.cjs').Stored | undefined} */
  const find = (wanted) => {
    for (const folder of folders) {
      const found = store.find(folder, wanted, stamp);
      if (found) return found;
    }
    return undefined;
  };
  const stored = find(kind);
  const source =
    KINDS.reduce((found, other) => found ?? find(other), stored)?.source ?? require('./bundle.cjs').bundle();
  const script = new Script(source, { filename: 'check.bundle', cachedData: stored?.codeCache });
  if (!stored?.codeCache || script.cachedDataRejected) {
    process.once('exit', (status) => {
      // A command that was refused has run too little to be worth remembering.
      if (stored && status === 2) return;
      const codeCache = status === 2 ? undefined : script.createCachedData();
      folders.some((folder) => store.save(folder, kind, { stamp, source, codeCache }));
    });
  }
  const loaded = { exports: /** @type {typeof import('./entry.ts')} */ ({}) };
  script.runInThisContext()(
    loaded,
    require,
    pathToFileURL(path.join(store.packageRoot, 'src', 'catalog', 'package-root.ts')).href,
    __dirname,
  );
  return loaded.exports;
}

/** @type {(words: readonly string[]) => string} */
function kindOf(words) {
  if (words[0] === 'notes') return words.length > 1 && !words.includes('--help') ? 'notes' : 'check';
  if (words.some((word) => /^(-H|-i|--host|--inventory)/.test(word))) return 'remote';
  return /^run$|\.check/.test(words[0] ?? '') && !words.includes('--help') ? 'run' : 'check';
}

exports.load = load;
