/** Runs in the worker. */

export const train = {};
