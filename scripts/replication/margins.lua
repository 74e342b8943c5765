-- How small an effect must be, in each measure, to count as negligible. These were fixed before any
-- technique was scored on the corpora `defects4j` and `java-regressions`.
return {
  -- One fiftieth of the suite. It serves for the median and the spread of APFD too.
  apfd = 0.02,
  -- Vargha and Delaney's band of no effect, which AST'18 uses. AUC is the same statistic.
  a12 = 0.06,
  -- Cohen's threshold for a small correlation.
  correlation = 0.1,
  -- Precision, recall and overlap. QTEP treats a difference of 0.03 as real, so this is below it.
  share = 0.02,
  -- The number of tests that detect a fault.
  triggers = 1,
}
