#pragma once

#include "rendering/renderer.h"
#include "world/Segment.h"

class TDynamicObject;
struct StandInCell;
class TModel3d;

enum TTrackType { tt_Normal, tt_Switch, tt_Table, tt_Cross, tt_Tributary };

struct TSwitchExtension {
    std::array<std::shared_ptr<TSegment>, 6> Segments;
    float fOffset = -0.05F, fDesiredOffset = -0.05F;
    int CurrentIndex = 0;
    StandInCell *pOwner = nullptr;
    TTrack *pNextAnim = nullptr;
    int iRoads = 4;
    material_handle m_material3 = 0;
    gfx::geometry_handle Geometry3;
};

enum TEnvironmentType { e_unknown = -1, e_flat, e_mountains, e_canyon, e_tunnel, e_bridge };

namespace scene {

struct node_data {};

class basic_node {
public:
    virtual ~basic_node() = default;
    bool visible() const { return visible_; }
    void visible(bool is_visible) { visible_ = is_visible; }

private:
    bool visible_ = true;
};

} // namespace scene

class TTrack : public scene::basic_node {
public:
    explicit TTrack(const scene::node_data & /*data*/) {}

    const std::string &name() const { return name_; }
    const glm::dvec3 &location() const { return location_; }
    void location(const glm::dvec3 &point) { location_ = point; }
    std::vector<glm::dvec3> endpoints() const {
        return {Segment->FastGetPoint_0(), Segment->FastGetPoint_1()};
    }

    struct {
        float radius = -1;
    } m_area;
    TTrackType eType = tt_Normal;
    TEnvironmentType eEnvironment = e_flat;
    int iCategoryFlag = 1;
    std::vector<segment_data> m_paths;
    float fTrackWidth = 1.435F, fSoundDistance = 25, fTexLength = 6;
    float fTexHeight1 = 0.2F, fTexHeightOffset = 0, fTexWidth = 0.5F, fTexSlope = 1.1F;
    material_handle m_material1 = 1, m_material2 = 2;
    bool m_sleeper_enabled = false;
    float m_sleeper_frequency = 0.6F, m_sleeper_ballast_z = 0;
    glm::vec3 m_sleeper_offset;
    std::string m_sleeper_model_name = "sleeper", m_sleeper_skin_name = "none";
    TModel3d *m_sleeper_model = nullptr;
    material_handle m_sleeper_skin = 0;
    std::pair<std::string, int> m_profile1;

    std::shared_ptr<TSegment> Segment;
    std::shared_ptr<TSwitchExtension> SwitchExtension;
    std::deque<TDynamicObject *> Dynamics;
    TTrack *trPrev = nullptr, *trNext = nullptr;
    int iPrevDirection = 0, iNextDirection = 0;

    glm::dvec3 m_origin;
    std::vector<gfx::geometry_handle> Geometry1, Geometry2;
    std::vector<glm::mat4> m_sleeper_local_transforms;

private:
    std::string name_ = "stand_in";
    glm::dvec3 location_;
};
