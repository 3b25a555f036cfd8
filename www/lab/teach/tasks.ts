/** Runs in the worker. */

export const teach = {};
