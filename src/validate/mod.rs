//! Folds, resampling, metrics and tests.
