#pragma once

#include "stdafx.h"

// It looks along -z, or with `is_turned` along +z.
struct TCamera {
    glm::dvec3 Pos;
    bool is_turned = false;

    void SetMatrix(glm::dmat4 &view) const { view[0][0] = view[2][2] = is_turned ? -1 : 1; }
};

struct StandInSettings {
    float SplineFidelity = 1;
    bool bRollFix = true;
    bool CreateSwitchTrackbeds = true;
    float ShakingMultiplierRL = 1, ShakingMultiplierUD = 1;

    bool NvRenderer = false, LegacyRenderer = false;
    TCamera pCamera, pDebugCamera;
    float FieldOfView = 45, ZoomFactor = 1;
    float BaseDrawRange = 2500, fDistanceFactor = 1, SleeperDistance = 250;
    glm::ivec2 fb_size{1920, 1080};
    int gfx_framebuffer_width = -1, gfx_framebuffer_height = -1;
};

inline StandInSettings Global;
