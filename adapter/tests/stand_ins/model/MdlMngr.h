#pragma once

#include <map>
#include <string>

class TModel3d {};

// The only models are "sleeper" and "timber".
struct TModelsManager {
    static TModel3d *GetModel(const std::string &name, bool /*is_vehicle*/) {
        static std::map<std::string, TModel3d> models{{"sleeper", {}}, {"timber", {}}};
        return models.contains(name) ? &models.at(name) : nullptr;
    }
};
