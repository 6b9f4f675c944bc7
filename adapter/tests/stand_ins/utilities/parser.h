#pragma once

#include "stdafx.h"

class cParser {
public:
    explicit cParser(std::string text) : rest_(std::move(text)) {}

    template <class Token>
    Token getToken(bool /*to_lower*/ = true, const char *separators = " \t\r\n;") {
        rest_.erase(0, rest_.find_first_not_of(separators));
        Token token = rest_.substr(0, rest_.find_first_of(separators));
        rest_.erase(0, token.size());
        return token;
    }
    void injectString(const std::string &text) { rest_.insert(0, text + ' '); }

private:
    std::string rest_;
};
