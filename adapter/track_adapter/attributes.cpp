// From the simulator's tokenizer, or from plain text, to a track's attributes and back. MPL-2.0.
#include "scene.hpp"

#include "utilities/parser.h"
#include "world/Track.h"

#include <charconv>

namespace track_adapter {
namespace {

// Reads the values of one attribute, and never the entry's last word.
class Values {
public:
    Values(cParser &parser, bool keeps_semicolons)
        : parser_(parser), separators_(keeps_semicolons ? " \t\r\n" : " \t\r\n;") {}

    // False if the entry or the file ended first.
    bool read(std::size_t count) {
        for (; count > 0 && !has_ended_; --count) {
            last_ = parser_.getToken<std::string>(false, separators_);
            put_back_last_word();
            if (last_.empty()) {
                has_ended_ = true;
                break;
            }
            text += ' ' + last_;
        }
        return count == 0;
    }

    // The last value as a count; 0 if it is none.
    std::size_t count() const {
        std::uint32_t result = 0;
        std::from_chars(last_.data(), last_.data() + last_.size(), result);
        return result;
    }

    std::string text;

private:
    // With a value missing, or with `18;endtrack`, the entry's last word has been read too.
    void put_back_last_word() {
        const std::string last_word = "endtrack";
        const std::size_t at = last_.rfind(';') + 1; // 0 without a semicolon.
        const auto lower = [](unsigned char letter) { return std::tolower(letter); };
        if (std::ranges::equal(last_.substr(at), last_word, {}, lower)) {
            last_.erase(at);
            parser_.injectString(last_word);
            has_ended_ = true;
        }
    }

    cParser &parser_;
    const char *separators_;
    std::string last_;
    bool has_ended_ = false;
};

} // namespace

bool read_attribute(TTrack &track, const std::string &keyword, cParser &parser,
                    const glm::dvec3 &origin) {
    if (keyword == "railprofile") {
        track.m_profile1.first = parser.getToken<std::string>();
        return true;
    }
    const mzt_syntax syntax = mzt::attribute_syntax(keyword);
    if (syntax.known == 0) {
        return false;
    }
    Values values(parser, syntax.keeps_semicolons != 0);
    if (values.read(syntax.values) && values.read(values.count() * syntax.values_per_count)) {
        read_attributes(track, keyword + values.text, origin);
    } else {
        complain(track, "`" + keyword + "` lacks a value");
    }
    return true;
}

void read_attributes(TTrack &track, std::string_view text, const glm::dvec3 &origin) {
    try {
        std::string &attributes = scene().entries[&track].attributes;
        mzt_track_desc desc = mzt::track_desc(kind_of(track));
        const auto earlier = mzt::Attributes::parse(attributes, desc);
        std::string warnings;
        const auto later = mzt::Attributes::parse(text, desc, to_mzt(origin), &warnings);
        attributes = mzt::format_attributes(desc);
        if (!warnings.empty()) {
            complain(track, warnings);
        }
    } catch (const mzt::Error &error) {
        complain(track, error.what());
    }
}

void read_uneven(TTrack &track, std::string_view value) {
    read_attributes(track, "uneven " + std::string(value));
}

std::string attributes_text(const TTrack &track) {
    const std::string &profile = track.m_profile1.first;
    return (profile.empty() ? "" : "railprofile " + profile + " ") +
           scene().entries[&track].attributes;
}

} // namespace track_adapter
