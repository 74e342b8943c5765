---The weight of each of `soonest`'s signals. `ordo scripts/fitting/soonest.lua --write FILE` makes
---this file, and lists in `fitted_on` the checksum of each corpus that it read.
return {
  -- These were fitted on 13 CI histories and the four corpora of releases, with no checksums kept.
  fitted_on = {},
  weights = {
    any = 0.034,
    broke = 0.039,
    broke_lately = 1.7,
    changed_code = 0.22,
    changed_file = 0.2,
    changed_paths = 0.23,
    covers_change = 0.2,
    edited = 0.094,
    edited_with = 0.17,
    failed = 0.019,
    failed_with = 0.14,
    failing = 3.6,
    missed = 0.039,
    named = 0.072,
    named_lately = 0.024,
    new = 0.26,
    own_file = 0.17,
    package = 0.074,
    paths = 0.21,
    reaches_change = 0.2,
    stands_for = 0.039,
    suspects = 0.19,
    words = 0.17,
    young = 0.081,
  },
}
