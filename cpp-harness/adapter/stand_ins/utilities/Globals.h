#pragma once

struct StandInSettings {
    float SplineFidelity = 1;
    bool bRollFix = true;
    bool CreateSwitchTrackbeds = true;
};

inline StandInSettings Global;
