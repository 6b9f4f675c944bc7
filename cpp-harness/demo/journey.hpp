#pragma once

#include "host/world.hpp"

/// Drives a train along the scenery's longest route at its speed limits, and prints what the
/// driver felt on each stretch and what the library's calls cost.
void run_train(const host::World &world);
