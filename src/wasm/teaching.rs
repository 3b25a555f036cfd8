//! The workings of a model, for the worker.
