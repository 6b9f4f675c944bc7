#pragma once

namespace paths {
inline const char *models = "models/";
}
