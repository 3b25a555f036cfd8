//! Independent pieces of work, on every core where there are threads.

use std::sync::Mutex;

use crate::learn::{LearnError, Watch};

/// Runs `job` for `0..count`, and returns the results in that order, so that threads never change them.
/// `watch` hears the mean progress of all the jobs, which never falls.
pub fn run_jobs<T: Send>(
    count: usize,
    watch: &dyn Watch,
    job: impl Fn(usize, &dyn Watch) -> Result<T, LearnError> + Sync,
) -> Result<Vec<T>, LearnError> {
    let progress = Mutex::new((vec![0.0; count], 0.0));
    let run = |index: usize| {
        let report = |done: f64| {
            let mut guard = progress.lock().expect("no job panics while it reports");
            let (each, total) = &mut *guard;
            let gain = f64::max(done - each[index], 0.0);
            each[index] += gain;
            *total += gain;
            watch.report(f64::min(*total / count as f64, 1.0))
        };
        report(0.0)?;
        let result = job(index, &report)?;
        report(1.0)?;
        Ok(result)
    };
    #[cfg(feature = "parallel")]
    {
        use rayon::prelude::*;
        // Collected whole first: otherwise the error returned would be that of whichever thread failed first.
        (0..count).into_par_iter().with_max_len(1).map(run).collect::<Vec<_>>().into_iter().collect()
    }
    #[cfg(not(feature = "parallel"))]
    (0..count).map(run).collect()
}

/// Watches the part of the work that runs from `start` to `end`.
pub fn stage(watch: &dyn Watch, start: f64, end: f64) -> impl Watch {
    move |done: f64| watch.report(start + (end - start) * done)
}
