//! Scaling and linear algebra that several learners share.
