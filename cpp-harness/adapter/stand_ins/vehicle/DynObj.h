#pragma once

struct TTrackShape {
    double R = 0, Len = 1, dHtrack = 0, dHrail = 0;
};

class TTrackFollower {
public:
    double GetTranslation() const { return s_m; }
    double GetDirection() const { return direction; }

    double s_m = 0, direction = 1;
};

class TDynamicObject {
public:
    double GetVelocity() const { return speed_kmh; }

    TTrackFollower Axle0, Axle1;
    float fAxleDist = 6;
    double speed_kmh = 72;
};
