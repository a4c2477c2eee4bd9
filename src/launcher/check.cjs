#!/usr/bin/env node
'use strict';

try {
  void require('./load.cjs').load().main(process.argv.slice(2));
} catch (error) {
  process.stderr.write(`check: cannot start: ${error instanceof Error ? error.message : String(error)}\n`);
  process.exitCode = 2;
}
