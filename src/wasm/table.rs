//! Laboratory files, for the worker.
