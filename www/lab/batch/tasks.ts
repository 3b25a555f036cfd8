/** Runs in the worker. */

export const batch = {};
