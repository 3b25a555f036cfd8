//! Training and calibration, for the worker.
