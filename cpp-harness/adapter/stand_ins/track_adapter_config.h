#pragma once

#define WITH_MASZYNA_TRACK 1
