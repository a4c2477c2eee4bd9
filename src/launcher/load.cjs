// Loads the bundle, and makes it first if it is absent or stale. npm cannot do that on installing: with a `prepare`
// script, `npm install -g git+…` fails (npm/cli#8440).
'use strict';

const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { Script } = require('node:vm');
const store = require('./store.cjs');

/** @returns {typeof import('./entry.ts')} */
function load() {
  const stamp = store.fingerprint();
  const folders = store.folders();
  /** @type {import('./store.cjs').Stored | undefined} */
  let stored;
  for (const folder of folders) stored ??= store.find(folder, stamp);
  const source = stored?.source ?? require('./bundle.cjs').bundle();
  const script = new Script(source, { filename: 'check.bundle', cachedData: stored?.codeCache });
  if (!stored?.codeCache) {
    // By then the code cache also has the functions that this run compiled.
    process.once('exit', () => {
      const codeCache = script.createCachedData();
      folders.some((folder) => store.save(folder, { stamp, source, codeCache }));
    });
  }
  const loaded = { exports: /** @type {typeof import('./entry.ts')} */ ({}) };
  script.runInThisContext()(
    loaded,
    require,
    pathToFileURL(path.join(store.packageRoot, 'src', 'package-root.ts')).href,
    __dirname,
  );
  return loaded.exports;
}

exports.load = load;
