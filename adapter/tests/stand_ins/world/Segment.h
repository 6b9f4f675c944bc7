#pragma once

#include "rendering/geometrybank.h"

class TTrack;

struct segment_data {
    std::array<glm::dvec3, 4> points{};
    std::array<float, 2> rolls{};
    float radius = 0;
};

class TSegment {
public:
    TSegment(TTrack *owner);
    bool Init(glm::dvec3 start, glm::dvec3 end, double step_m, double start_roll_deg = 0,
              double end_roll_deg = 0);
    bool Init(glm::dvec3 &start, glm::dvec3 start_control, glm::dvec3 end_control, glm::dvec3 &end,
              double step_m, double start_roll_deg = 0, double end_roll_deg = 0,
              bool is_curve = true);

    double GetLength() const { return fLength; }
    glm::dvec3 FastGetPoint_0() const { return Point1; }
    glm::dvec3 FastGetPoint_1() const { return Point2; }

    glm::dvec3 FastGetPoint(double share) const;
    double find_nearest_point(const glm::dvec3 &point) const;
    glm::vec3 get_nearest_point(const glm::dvec3 &point, float quality = 1) const;
    void render_lines(gfx::vertex_array &lines, float quality) const;
    void RaPositionGet(double s_m, glm::dvec3 &position, glm::vec3 &angles) const;

    bool bCurve = false;
    TTrack *pOwner;

private:
    glm::dvec3 Point1, CPointOut, CPointIn, Point2;
    double fLength = -1;
};
