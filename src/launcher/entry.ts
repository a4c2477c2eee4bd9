// What the bundle holds.
export { main } from '../cli/main.ts';
export * from '../index.ts';
