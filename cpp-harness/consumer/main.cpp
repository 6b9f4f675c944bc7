// Prints where an axle stands on the first track of a scenery.

#include <maszyna_track.hpp>

#include <iostream>

int main(int count, char **arguments) try {
    const mzt::Scenery scenery = mzt::Scenery::read(count > 1 ? arguments[1] : "demo.scn");
    mzt::Network network;
    const mzt_track first = network.add(scenery).at(0);
    const mzt_pose pose = network.commit().pose({first, 50, 0, 0});
    std::cout << "50 m along, unevenness lifts the rail by " << 1000 * pose.displacement[1]
              << " mm\n";
    return pose.displacement[1] != 0 ? 0 : 1;
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
