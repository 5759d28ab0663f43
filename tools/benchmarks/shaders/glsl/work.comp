#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#include "scene.glsl"

layout(local_size_x = 16, local_size_y = 16) in;
layout(set = 1, binding = 0, rgba16f) uniform image2D picture;
layout(set = 1, binding = 1) buffer Points { vec4 points[]; };
layout(set = 1, binding = 2) buffer Counts { uint counts[]; };
shared vec4 tile[256];
shared uint bins[256];

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    uint own = gl_LocalInvocationIndex, item = gl_WorkGroupID.x * 256 + own;
#ifdef HISTOGRAM
    bins[own] = 0;
    barrier();
    atomicAdd(bins[uint(clamp(log2(imageLoad(picture, pixel).g) * 16.0 + 128.0, 0.0, 255.0))], 1);
    barrier();
    atomicAdd(counts[own], bins[own]);
#endif
#ifdef SCAN
    uint before = subgroupExclusiveAdd(counts[item]), total = subgroupAdd(counts[item]);
    if (subgroupElect()) {
        bins[gl_SubgroupID] = total;
    }
    barrier();
    for (uint group = 0; group < gl_SubgroupID; group++) {
        before += bins[group];
    }
    counts[item] = before;
#endif
#ifdef CULL
    vec4 place = scene.viewProjection * vec4(points[item].xyz, 1);
    if (all(lessThan(abs(place.xyz), vec3(place.w + points[item].w)))) {
        uvec4 seen = subgroupBallot(true);
        uint first = subgroupElect() ? atomicAdd(counts[0], subgroupBallotBitCount(seen)) : 0;
        counts[1 + subgroupBroadcastFirst(first) + subgroupBallotExclusiveBitCount(seen)] = item;
    }
#endif
#ifdef BODIES
    vec3 pull = vec3(0);
    for (uint start = 0; start < draw.material; start += 256) {
        tile[own] = points[start + own];
        barrier();
        for (uint other = 0; other < 256; other++) {
            vec3 apart = tile[other].xyz - points[item].xyz;
            pull += apart * tile[other].w * pow(dot(apart, apart) + 0.01, -1.5);
        }
        barrier();
    }
    points[draw.material + item].xyz += pull * draw.factors.x;
#endif
#ifdef SHRINK
    tile[own] = imageLoad(picture, pixel);
    barrier();
    if ((own & 0x11) == 0) {
        imageStore(picture, pixel / 2, (tile[own] + tile[own + 1] + tile[own + 16] + tile[own + 17]) / 4.0);
    }
#endif
}
