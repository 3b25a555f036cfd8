# MARS by R's earth. Speaks the protocol of ours.rs. Only the fit is timed.

suppressMessages(library(earth))

input <- file("stdin", "r")
while (length(line <- readLines(input, 1)) > 0) {
  request <- jsonlite::fromJSON(line, simplifyDataFrame = FALSE)
  values <- numeric()
  if (!is.null(request$prepare)) {
    fits <- request$prepare$fits
  } else if (!is.null(request$run)) {
    for (time in seq_len(request$run)) {
      models <- lapply(fits, function(fit) earth(fit$features, fit$targets, degree = fit$learner$mars$degree))
    }
  } else {
    values <- unlist(Map(function(model, fit) predict(model, fit$heldOut), models, fits))
  }
  cat(jsonlite::toJSON(list(Ok = list(values = values)), digits = NA), "\n")
}
