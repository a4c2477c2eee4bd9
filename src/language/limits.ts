export const MAX_FILE_BYTES: number = 16 * 1024 * 1024;
export const MAX_CHECKS = 100_000;
export const MAX_DEPTH = 32;
/** Past this many errors the file is hardly a checkbook, and reading on only costs time. */
export const MAX_PROBLEMS = 50;
