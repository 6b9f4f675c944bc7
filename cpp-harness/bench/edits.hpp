// An edit that reaches far: the first of 400 jointed tracks grows by 1 m, which moves the dips of
// them all.
#pragma once

#include "workloads.hpp"

namespace bench {

struct Edit {
    /// The commit, and mzt_changes_create for the snapshots before and after it.
    double commit_ms = 0, changes_ms = 0;
};

/// Each time is the best of ten edits for each round.
Edit measure_edit(unsigned rounds);

/// Moves one of 64 tracks that cross in one place, with turnouts, and commits.
Work edit_crossing();

} // namespace bench
