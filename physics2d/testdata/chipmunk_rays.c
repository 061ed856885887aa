// Casts rays with C Chipmunk, as a peer for BenchmarkRay.
//
// Usage: chipmunk_rays COUNT < work
//
// The work is lines of "circle X Y RADIUS LAYER", "box X Y WIDTH HEIGHT RADIANS LAYER" and "ray X0 Y0 X1 Y1 MASK".
// The output is the nanoseconds a ray over COUNT rays, the same with each slice of the rays at its quickest, and then
// each ray's hit as a share of its length, or -1.
#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define MAX_RAYS 65536
#define SLICES 16 // the number of rays is a multiple of this

static struct {
    cpVect from, to;
    unsigned mask;
} rays[MAX_RAYS];

static double cast(cpSpace *space, int i) {
    cpSegmentQueryInfo info;
    cpShapeFilter filter = cpShapeFilterNew(CP_NO_GROUP, CP_ALL_CATEGORIES, rays[i].mask);
    return cpSpaceSegmentQueryFirst(space, rays[i].from, rays[i].to, 0, filter, &info) ? info.alpha : -1;
}

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1e9 + t.tv_nsec;
}

int main(int argc, char **argv) {
    cpSpace *space = cpSpaceNew();
    cpBody *ground = cpSpaceGetStaticBody(space);
    long count = argc == 2 ? atol(argv[1]) : 0;
    int n = 0;
    char word[16];
    while (scanf("%15s", word) == 1) {
        double x, y, a, b, angle;
        unsigned layer;
        cpShape *shape;
        if (!strcmp(word, "circle") && scanf("%lf %lf %lf %u", &x, &y, &a, &layer) == 4) {
            shape = cpCircleShapeNew(ground, a, cpv(x, y));
        } else if (!strcmp(word, "box") && scanf("%lf %lf %lf %lf %lf %u", &x, &y, &a, &b, &angle, &layer) == 6) {
            cpVect corners[] = {{-a / 2, -b / 2}, {a / 2, -b / 2}, {a / 2, b / 2}, {-a / 2, b / 2}};
            shape = cpPolyShapeNew(ground, 4, corners, cpTransformRigid(cpv(x, y), angle), 0);
        } else if (!strcmp(word, "ray") && n < MAX_RAYS &&
                   scanf("%lf %lf %lf %lf %u", &rays[n].from.x, &rays[n].from.y, &rays[n].to.x, &rays[n].to.y, &rays[n].mask) == 5) {
            n++;
            continue;
        } else {
            fprintf(stderr, "bad line starting %s\n", word);
            return 2;
        }
        cpShapeSetFilter(shape, cpShapeFilterNew(CP_NO_GROUP, 1u << layer, CP_ALL_CATEGORIES));
        cpSpaceAddShape(space, shape);
    }
    if (n == 0 || n % SLICES != 0 || count < 1) {
        fprintf(stderr, "usage: chipmunk_rays COUNT < work\n");
        return 2;
    }

    double start = now();
    double quickest[SLICES], best = 0;
    long done = 0;
    while (done < count || done < n) {
        int slice = done % n / (n / SLICES);
        double before = now();
        for (int i = 0; i < n / SLICES; i++) cast(space, done++ % n);
        double taken = now() - before;
        if (done <= n || taken < quickest[slice]) quickest[slice] = taken;
    }
    for (int i = 0; i < SLICES; i++) best += quickest[i];
    printf("%f %f\n", (now() - start) / done, best / n);
    for (int i = 0; i < n; i++) printf("%.17g\n", cast(space, i));
    return 0;
}
