#pragma once

/// Rolls a wagon over a scenery of its own, buckles the track under it and repairs it again. It
/// prints what the wagon meets, what the edits cost, and which meshes they change.
void run_hot_day();
