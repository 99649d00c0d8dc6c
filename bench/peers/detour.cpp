// Times DetourCrowd on one thread, with separation only. The agents stand two to
// the square unit, which gives each about six neighbours, and cross one polygon.
// The scene is as cheap for it as we could make it: agents are added in order of
// place, which suits the cache, and are given a velocity, so they plan no paths.
//
// Usage: detour AGENTS TICKS [avoid] [cross]. Prints the median nanoseconds per agent
// and tick, then the mean number of neighbours. "avoid" turns on its obstacle
// avoidance, as it comes. With "cross" the agents stand twice as far apart, and
// every other column walks the other way.

#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <random>
#include <string>
#include <vector>

static void require(bool ok, const char* what) {
    if (!ok) {
        std::fprintf(stderr, "detour: could not %s\n", what);
        std::exit(1);
    }
}

// Nanoseconds of this thread's processor.
static double now() {
    timespec t;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
    return 1e9 * t.tv_sec + t.tv_nsec;
}

static dtNavMesh* openSquare(unsigned short side) {
    const unsigned short corners[] = {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
    const unsigned short wall = 0x800f;
    const unsigned short polygon[] = {0, 1, 2, 3, wall, wall, wall, wall};
    const unsigned short flags = 1;
    const unsigned char area = 0;

    dtNavMeshCreateParams params{};
    params.verts = corners;
    params.vertCount = params.nvp = 4;
    params.polys = polygon;
    params.polyFlags = &flags;
    params.polyAreas = &area;
    params.polyCount = 1;
    params.bmax[0] = params.bmax[2] = side;
    params.bmax[1] = params.cs = params.ch = params.walkableClimb = 1;
    params.walkableHeight = 2;

    unsigned char* data;
    int size;
    require(dtCreateNavMeshData(&params, &data, &size), "build the mesh");
    dtNavMesh* mesh = dtAllocNavMesh();
    require(dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)), "load the mesh");
    return mesh;
}

int main(int argc, char** argv) {
    require(argc >= 3, "read the arguments AGENTS TICKS");
    const int agents = std::atoi(argv[1]), ticks = std::atoi(argv[2]);
    const int across = std::ceil(std::sqrt(agents));
    const auto given = [&](const std::string& word) { return std::find(argv + 3, argv + argc, word) != argv + argc; };
    const bool cross = given("cross");
    const float spacing = std::sqrt(cross ? 2 : 0.5f), margin = cross ? 20 : 10, journey = 200;

    dtCrowdAgentParams params{};
    params.radius = 0.3f;
    params.height = 2;
    params.maxAcceleration = 20;
    params.maxSpeed = 3;
    params.collisionQueryRange = 1;
    params.separationWeight = 2;
    params.updateFlags = DT_CROWD_SEPARATION | (given("avoid") ? DT_CROWD_OBSTACLE_AVOIDANCE : 0);

    dtCrowd* crowd = dtAllocCrowd();
    require(crowd->init(agents, params.radius, openSquare(across * spacing + 2 * margin + journey)), "make the crowd");
    std::mt19937 dice(1);
    std::uniform_real_distribution<float> jitter(0, spacing);
    for (int i = 0; i < agents; i++) {
        const float start[] = {margin + i % across * spacing + jitter(dice), 0, margin + i / across * spacing + jitter(dice)};
        const float velocity[] = {cross && i % 2 ? -params.maxSpeed : params.maxSpeed, 0, 0};
        const int agent = crowd->addAgent(start, &params);
        require(agent >= 0, "add an agent");
        require(crowd->requestMoveVelocity(agent, velocity), "set a velocity");
    }

    std::vector<double> samples;
    for (int tick = 0; tick < ticks; tick++) {
        const double start = now();
        crowd->update(1.0f / 30, nullptr);
        samples.push_back(now() - start);
    }
    double neighbours = 0;
    for (int i = 0; i < agents; i++) {
        neighbours += crowd->getAgent(i)->nneis;
    }
    std::sort(samples.begin(), samples.end());
    std::printf("%f %f\n", samples[samples.size() / 2] / agents, neighbours / agents);
}
