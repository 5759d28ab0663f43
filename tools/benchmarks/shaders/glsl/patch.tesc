#include "scene.glsl"
#include "surface.glsl"

layout(vertices = 3) out;
layout(location = 0) in SURFACE corners[];
layout(location = 0) out SURFACE controls[];

float level(int from, int to) {
    vec3 middle = (corners[from].position + corners[to].position) / 2.0;
    return clamp(distance(corners[from].position, corners[to].position) * draw.factors.y / distance(middle, scene.eye.xyz), 1.0, 32.0);
}

void main() {
    controls[gl_InvocationID].position = corners[gl_InvocationID].position;
    controls[gl_InvocationID].normal = corners[gl_InvocationID].normal;
    controls[gl_InvocationID].uv = corners[gl_InvocationID].uv;
    if (gl_InvocationID == 0) {
        gl_TessLevelOuter[0] = level(1, 2);
        gl_TessLevelOuter[1] = level(2, 0);
        gl_TessLevelOuter[2] = level(0, 1);
        gl_TessLevelInner[0] = (gl_TessLevelOuter[0] + gl_TessLevelOuter[1] + gl_TessLevelOuter[2]) / 3.0;
    }
}
