// Bakes a level with Recast as one mesh, and finds paths on it with Detour.
//
// usage: recast FILE REPEATS
//
// FILE holds the numbers of vertices, triangles and queries, and then each of
// them. The output is the nanoseconds of a bake and of a path, and the length of
// each path seen from above, or -1. Times are of this thread's processor.
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <vector>

namespace {

// The agent is that of navmesh.Options' defaults. The rest are RecastDemo's.
constexpr float cell = 0.3f, layer = 0.2f, radius = 0.6f, height = 2, climb = 0.8f, slope = 45;
constexpr int radiusCells = 2, heightLayers = 10, climbLayers = 4, mostPolygons = 2048;

void require(bool ok, const char* step) {
  if (!ok) {
    std::fprintf(stderr, "%s failed\n", step);
    std::exit(1);
  }
}

double now() {
  timespec t;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
  return 1e9 * t.tv_sec + t.tv_nsec;
}

dtNavMesh* bake(const std::vector<float>& vertices, const std::vector<int>& triangles) {
  rcContext context(false);
  const int vertexCount = vertices.size() / 3, triangleCount = triangles.size() / 3;
  float low[3], high[3];
  int width, depth;
  rcCalcBounds(vertices.data(), vertexCount, low, high);
  rcCalcGridSize(low, high, cell, &width, &depth);

  rcHeightfield* solid = rcAllocHeightfield();
  std::vector<unsigned char> areas(triangleCount);
  require(rcCreateHeightfield(&context, *solid, width, depth, low, high, cell, layer), "the height field");
  rcMarkWalkableTriangles(&context, slope, vertices.data(), vertexCount, triangles.data(), triangleCount, areas.data());
  require(rcRasterizeTriangles(&context, vertices.data(), vertexCount, triangles.data(), areas.data(), triangleCount, *solid, climbLayers), "rasterizing");
  rcFilterLowHangingWalkableObstacles(&context, climbLayers, *solid);
  rcFilterLedgeSpans(&context, heightLayers, climbLayers, *solid);
  rcFilterWalkableLowHeightSpans(&context, heightLayers, *solid);

  rcCompactHeightfield* open = rcAllocCompactHeightfield();
  require(rcBuildCompactHeightfield(&context, heightLayers, climbLayers, *solid, *open), "compacting");
  require(rcErodeWalkableArea(&context, radiusCells, *open), "eroding");
  require(rcBuildDistanceField(&context, *open) && rcBuildRegions(&context, *open, 0, 8 * 8, 20 * 20), "the regions");

  rcContourSet* contours = rcAllocContourSet();
  rcPolyMesh* polygons = rcAllocPolyMesh();
  rcPolyMeshDetail* detail = rcAllocPolyMeshDetail();
  require(rcBuildContours(&context, *open, 1.3f, 40, *contours), "the contours");
  require(rcBuildPolyMesh(&context, *contours, 6, *polygons), "the polygons");
  require(rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * cell, layer, *detail), "the heights");
  std::fill_n(polygons->flags, polygons->npolys, 1);

  dtNavMeshCreateParams p{};
  p.verts = polygons->verts, p.vertCount = polygons->nverts;
  p.polys = polygons->polys, p.polyCount = polygons->npolys, p.nvp = polygons->nvp;
  p.polyAreas = polygons->areas, p.polyFlags = polygons->flags;
  p.detailMeshes = detail->meshes;
  p.detailVerts = detail->verts, p.detailVertsCount = detail->nverts;
  p.detailTris = detail->tris, p.detailTriCount = detail->ntris;
  p.walkableHeight = height, p.walkableRadius = radius, p.walkableClimb = climb;
  p.cs = cell, p.ch = layer, p.buildBvTree = true;
  rcVcopy(p.bmin, polygons->bmin);
  rcVcopy(p.bmax, polygons->bmax);
  unsigned char* data;
  int size;
  dtNavMesh* mesh = dtAllocNavMesh();
  require(dtCreateNavMeshData(&p, &data, &size) && dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)), "the mesh");

  rcFreeHeightField(solid);
  rcFreeCompactHeightfield(open);
  rcFreeContourSet(contours);
  rcFreePolyMesh(polygons);
  rcFreePolyMeshDetail(detail);
  return mesh;
}

struct Query {
  float points[2][3];
  dtPolyRef polygons[2];
};

// Returns the number of corners, or 0 if the goal was not reached.
int findPath(const dtNavMeshQuery& finder, const dtQueryFilter& filter, const Query& q, float* corners) {
  dtPolyRef corridor[mostPolygons];
  int crossed = 0, count = 0;
  finder.findPath(q.polygons[0], q.polygons[1], q.points[0], q.points[1], &filter, corridor, &crossed, mostPolygons);
  if (crossed == 0) return 0;
  finder.findStraightPath(q.points[0], q.points[1], corridor, crossed, corners, nullptr, nullptr, &count, mostPolygons);
  return corridor[crossed - 1] == q.polygons[1] ? count : 0;
}

}  // namespace

int main(int argc, char** argv) {
  require(argc == 3, "reading the arguments");
  std::ifstream file(argv[1]);
  const int repeats = std::atoi(argv[2]);
  size_t vertexCount = 0, triangleCount = 0, queryCount = 0;
  file >> vertexCount >> triangleCount >> queryCount;
  std::vector<float> vertices(3 * vertexCount), ends(6 * queryCount);
  std::vector<int> triangles(3 * triangleCount);
  for (float& value : vertices) file >> value;
  for (int& value : triangles) file >> value;
  for (float& value : ends) file >> value;
  require(!file.fail(), "reading the level");

  dtFreeNavMesh(bake(vertices, triangles));
  double start = now();
  dtNavMesh* mesh = bake(vertices, triangles);
  const double bakeTime = now() - start;

  dtNavMeshQuery finder;
  dtQueryFilter filter;
  require(dtStatusSucceed(finder.init(mesh, 16384)), "the finder");
  const float reach[3] = {2, 4, 2};
  std::vector<Query> queries(queryCount);
  for (size_t i = 0; i < 2 * queryCount; i++) {
    finder.findNearestPoly(&ends[3 * i], reach, &filter, &queries[i / 2].polygons[i % 2], queries[i / 2].points[i % 2]);
  }
  std::vector<float> corners(3 * mostPolygons);
  start = now();
  for (int repeat = 0; repeat < repeats; repeat++) {
    for (const Query& q : queries) findPath(finder, filter, q, corners.data());
  }
  std::printf("%f %f\n", bakeTime, (now() - start) / repeats / queryCount);

  for (const Query& q : queries) {
    const int count = findPath(finder, filter, q, corners.data());
    double length = count == 0 ? -1 : 0;
    for (int i = 1; i < count; i++) length += std::hypot(corners[3 * i] - corners[3 * i - 3], corners[3 * i + 2] - corners[3 * i - 1]);
    std::printf("%f\n", length);
  }
  dtFreeNavMesh(mesh);
}
