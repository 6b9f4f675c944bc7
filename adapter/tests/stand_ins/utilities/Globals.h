#pragma once

#include "stdafx.h"

struct StandInSettings {
    float SplineFidelity = 1;
    bool bRollFix = true;
    bool CreateSwitchTrackbeds = true;
    float ShakingMultiplierRL = 1, ShakingMultiplierUD = 1;

    bool NvRenderer = false, LegacyRenderer = false;
    float SleeperDistance = 250;
    glm::ivec2 window_size{1920, 1080};
    glm::dvec2 cursor_pos;
};

inline StandInSettings Global;
