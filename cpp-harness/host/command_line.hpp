// The little that the demo's and the benchmark's command lines share.
#pragma once

#include "world.hpp"

#include <cstdio>
#include <exception>
#include <map>
#include <span>
#include <stdexcept>
#include <string>

namespace host {

struct CommandLine {
    std::string scenery = demo_scenery;
    /// The options, each of which takes a value, with their defaults.
    std::map<std::string, std::string> options;

    /// An option's value as a whole number of at most six digits.
    [[nodiscard]] unsigned number(const std::string &option) const {
        const std::string &text = options.at(option);
        if (text.empty() || text.size() > 6 ||
            text.find_first_not_of("0123456789") != std::string::npos) {
            throw std::runtime_error(option + " takes a whole number, not '" + text + "'");
        }
        return static_cast<unsigned>(std::stoul(text));
    }
};

/// A program's `main`: reads its arguments, runs it, and turns an exception into a message.
inline int run(std::span<char *> arguments, const char *usage, CommandLine line,
               void (*program)(const CommandLine &)) {
    try {
        for (std::size_t i = 1; i < arguments.size(); ++i) {
            const std::string word = arguments[i];
            if (word == "--help") {
                std::fputs(usage, stdout);
                return 0;
            }
            if (!word.starts_with("--")) {
                line.scenery = word;
            } else if (!line.options.contains(word)) {
                throw std::runtime_error("unknown option " + word + "; try --help");
            } else if (++i == arguments.size()) {
                throw std::runtime_error(word + " needs a value");
            } else {
                line.options[word] = arguments[i];
            }
        }
        program(line);
        return 0;
    } catch (const std::exception &error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}

} // namespace host
