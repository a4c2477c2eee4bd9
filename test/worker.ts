// Runs the test files that run.cjs names, one after another, as uvu's own command does. Loading the libraries through tsx
// costs more than many a file's tests.
globalThis.UVU_DEFER = 1;
const { exec } = await import('uvu');

process.on('message', async ({ file, endMark }) => {
  globalThis.UVU_QUEUE.splice(0, Infinity, [null]);
  await import(`../${file}`);
  await exec();
  process.stdout.write(`${endMark}${process.exitCode}\n`);
});
process.send('ready');
// Its exit handlers remove the temporary folders.
for (const event of ['disconnect', 'SIGTERM']) process.on(event, () => process.exit());
