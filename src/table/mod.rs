//! Reading and writing laboratory files.
