#pragma once

#include "stdafx.h"

inline std::vector<std::string> logged_errors;

inline void ErrorLog(const std::string &message) {
    logged_errors.push_back(message);
}
