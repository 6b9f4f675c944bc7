#pragma once

#include <algorithm>
#include <string>

namespace paths {
inline const char *models = "models/";
}

inline bool DebugCameraFlag = false;

inline void replace_slashes(std::string &path) {
    std::ranges::replace(path, '\\', '/');
}
