#!/usr/bin/env node
'use strict';

try {
  const words = process.argv.slice(2);
  void require('./load.cjs').load(words).main(words);
} catch (error) {
  process.stderr.write(`check: cannot start: ${error instanceof Error ? error.message : String(error)}\n`);
  process.exitCode = 2;
}
