#pragma once

#include "stdafx.h"

struct TTrackShape {
    double R = 0, Len = 1, dHtrack = 0, dHrail = 0;
};

class TTrackFollower {
public:
    double GetTranslation() const { return s_m; }
    double GetDirection() const { return direction; }

    double s_m = 0, direction = 1;
    glm::dvec3 pPosition{};
    glm::vec3 vAngles{};
};

struct TMoverParameters {
    double BDist = 6, ADist = 2.5;
};

class TDynamicObject {
public:
    double GetVelocity() const { return speed_kmh; }
    void Move(double distance_m) { moved_m += distance_m; }

    TTrackFollower Axle0, Axle1;
    float fAxleDist = 6;
    std::unique_ptr<TMoverParameters> MoverParameters = std::make_unique<TMoverParameters>();
    double speed_kmh = 72, moved_m = 0;
};
