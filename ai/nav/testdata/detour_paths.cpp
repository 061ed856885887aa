// Finds paths with Recast and Detour, as a peer for BenchmarkBesideDetour.
//
// Usage: detour_paths RADIUS < work
//
// The work is lines of "box X0 Y0 X1 Y1" and "trip X0 Y0 X1 Y1", all within a square from the origin that a first line,
// "side METRES", gives. Each further line "go" finds every trip's path once, and answers with a line for each: the
// nanoseconds that it took, and then X and Y of each point. A path that does not get there has no points.
//
// The mesh is tiled, with voxels of 0.1 m and otherwise the settings of Recast's demo. A path is findNearestPoly for
// each end, findPath and findStraightPath.
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace {

const float voxel = 0.1f;
const int tileVoxels = 512, maxPath = 65535;

struct Quad {
    float x0, y0, x1, y1;
};

void check(bool ok, const char *what) {
    if (!ok) {
        fprintf(stderr, "detour_paths: %s failed\n", what);
        exit(1);
    }
}

void addTile(dtNavMesh &mesh, int tileX, int tileY, const std::vector<Quad> &boxes, float radius) {
    const int erosion = lroundf(radius / voxel), border = erosion + 3, size = tileVoxels + 2 * border;
    const int left = tileX * tileVoxels - border, bottom = tileY * tileVoxels - border;
    const float low[3] = {left * voxel, 0, bottom * voxel}, high[3] = {(left + size) * voxel, 4, (bottom + size) * voxel};

    std::vector<unsigned char> areas(size * size, RC_WALKABLE_AREA);
    auto index = [&](float at, int origin) { return std::min(std::max((int)lroundf(at / voxel) - origin, 0), size); };
    for (const Quad &b : boxes)
        for (int y = index(b.y0, bottom); y < index(b.y1, bottom); y++)
            for (int x = index(b.x0, left); x < index(b.x1, left); x++) areas[y * size + x] = RC_NULL_AREA;

    rcContext context(false);
    rcHeightfield *field = rcAllocHeightfield();
    check(rcCreateHeightfield(&context, *field, size, size, low, high, voxel, voxel), "the heightfield");
    for (int i = 0; i < size * size; i++) rcAddSpan(&context, *field, i % size, i / size, 0, 1, areas[i], 1);
    rcCompactHeightfield *compact = rcAllocCompactHeightfield();
    rcContourSet *contours = rcAllocContourSet();
    rcPolyMesh *polys = rcAllocPolyMesh();
    check(rcBuildCompactHeightfield(&context, 20, 4, *field, *compact) && rcErodeWalkableArea(&context, erosion, *compact) &&
              rcBuildDistanceField(&context, *compact) && rcBuildRegions(&context, *compact, border, 8 * 8, 20 * 20) &&
              rcBuildContours(&context, *compact, 1.3f, 12 / voxel, *contours) && rcBuildPolyMesh(&context, *contours, 6, *polys),
          "Recast");
    std::fill_n(polys->flags, polys->npolys, 1);

    dtNavMeshCreateParams p = {};
    p.verts = polys->verts, p.vertCount = polys->nverts;
    p.polys = polys->polys, p.polyCount = polys->npolys, p.nvp = polys->nvp;
    p.polyAreas = polys->areas, p.polyFlags = polys->flags;
    p.walkableHeight = 2, p.walkableRadius = radius, p.walkableClimb = 0.4f;
    p.tileX = tileX, p.tileY = tileY, p.cs = p.ch = voxel, p.buildBvTree = true;
    rcVcopy(p.bmin, polys->bmin);
    rcVcopy(p.bmax, polys->bmax);
    unsigned char *data;
    int length;
    check(dtCreateNavMeshData(&p, &data, &length) && dtStatusSucceed(mesh.addTile(data, length, DT_TILE_FREE_DATA, 0, nullptr)), "a tile");
    rcFreePolyMesh(polys);
    rcFreeContourSet(contours);
    rcFreeCompactHeightfield(compact);
    rcFreeHeightField(field);
}

void build(dtNavMesh &mesh, float side, const std::vector<Quad> &boxes, float radius) {
    dtNavMeshParams p = {};
    p.tileWidth = p.tileHeight = tileVoxels * voxel, p.maxTiles = 256, p.maxPolys = 1 << 14;
    check(dtStatusSucceed(mesh.init(&p)), "the mesh");
    const int tiles = ceilf(side / p.tileWidth);
    for (int i = 0; i < tiles * tiles; i++) addTile(mesh, i % tiles, i / tiles, boxes, radius);
}

void travel(dtNavMeshQuery &query, const Quad &trip) {
    static dtPolyRef corridor[maxPath];
    static float points[3 * maxPath];
    const float from[3] = {trip.x0, voxel, trip.y0}, to[3] = {trip.x1, voxel, trip.y1}, near[3] = {0.5f, 1, 0.5f};
    dtQueryFilter filter;
    dtPolyRef first, last;
    int polys = 0, count = 0;
    auto began = std::chrono::steady_clock::now();
    query.findNearestPoly(from, near, &filter, &first, nullptr);
    query.findNearestPoly(to, near, &filter, &last, nullptr);
    query.findPath(first, last, from, to, &filter, corridor, &polys, maxPath);
    if (polys > 0 && corridor[polys - 1] == last) query.findStraightPath(from, to, corridor, polys, points, nullptr, nullptr, &count, maxPath);
    printf("%.0f", std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - began).count());
    for (int i = 0; i < count; i++) printf(" %.4f %.4f", points[3 * i], points[3 * i + 2]);
    printf("\n");
}

}  // namespace

int main(int argc, char **argv) {
    check(argc == 2, "reading the radius");
    std::vector<Quad> boxes, trips;
    dtNavMesh mesh;
    dtNavMeshQuery query;
    bool built = false;
    float side = 0;
    for (char word[8]; scanf("%7s", word) == 1;) {
        if (!strcmp(word, "side")) {
            check(scanf("%f", &side) == 1, "reading the side");
        } else if (strcmp(word, "go")) {
            Quad q;
            check(scanf("%f %f %f %f", &q.x0, &q.y0, &q.x1, &q.y1) == 4, "reading the work");
            (strcmp(word, "box") ? trips : boxes).push_back(q);
        } else {
            if (!built) {
                build(mesh, side, boxes, atof(argv[1]));
                check(built = dtStatusSucceed(query.init(&mesh, maxPath)), "the query");
            }
            for (const Quad &trip : trips) travel(query, trip);
            fflush(stdout);
        }
    }
}
