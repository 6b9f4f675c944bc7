#pragma once

#include <string>

struct TModel3d {};

// The only model is "sleeper".
struct TModelsManager {
    static TModel3d *GetModel(const std::string &name, bool /*is_vehicle*/) {
        static TModel3d sleeper;
        return name == "sleeper" ? &sleeper : nullptr;
    }
};
